import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { ROOT, press, scenarioPage } from './harness.js';

/** Above today's size, to catch a slip such as a formatted float. */
const CEILING = 60_000;

test('the minimal tour works, and has not grown', async (t) => {
  const page = await scenarioPage(t, { html: '<input id="search"><button id="save">Save</button>' });
  await page.evaluate(async () => void (await (await import('/minimal.js')).default()));
  for (const name of ['Next', 'Next', 'Done']) await press(page, name);
  assert.equal(await page.getByRole('dialog').count(), 0);

  const gzipped = (name) => gzipSync(readFileSync(path.join(ROOT, 'target/web/site', name)), { level: 9 }).length;
  const [wasm, js] = [gzipped('minimal_bg.wasm'), gzipped('minimal.js')];
  t.diagnostic(`gzipped: ${wasm} bytes of wasm + ${js} of JavaScript = ${wasm + js}`);
  assert.ok(wasm + js <= CEILING);
});
