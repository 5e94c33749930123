// Which tests run in which engine.

import { readdirSync } from 'node:fs';
import { test as declare } from 'node:test';
import { PATIENCE } from './eventually.js';

export let engine = process.env.ENGINE ?? 'chromium';

/** A test for all three engines. */
export const everywhere = (name, run) => declare(`${name} [${engine}]`, { timeout: 6 * PATIENCE }, run);

/** A test for Chromium alone, which can use all of Playwright. */
export const test = (name, run) => engine === 'chromium' && declare(name, { timeout: 6 * PATIENCE }, run);

export async function runAllIn(name) {
  engine = name;
  const folder = new URL('..', import.meta.url);
  const files = readdirSync(folder).filter((file) => file.endsWith('.test.js') && !file.startsWith('all-in-'));
  await Promise.all(files.map((file) => import(new URL(file, folder))));
}
