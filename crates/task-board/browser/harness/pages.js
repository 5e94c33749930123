// The pages that tests run on.

import assert from 'node:assert/strict';
import { open } from './engines.js';
import { answered } from './eventually.js';
import { serve } from './server.js';
import { engine } from './tests.js';

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
export const PHONE = phone(375, 667);
export const DESKTOP = { viewport: { width: 1100, height: 700 } };

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
/** What Bootstrap and Web Awesome need. */
export const LENIENT = "default-src 'self' data: 'unsafe-inline' 'wasm-unsafe-eval'";

function reportErrors() {
  const report = (text) => {
    (window.errors ??= []).push(text);
    // This outlives a reload.
    navigator.sendBeacon(`/error?${encodeURIComponent(text)}`);
  };
  addEventListener('error', ({ error, message }) => report(`${message}\n${error?.stack}`));
  addEventListener('unhandledrejection', ({ reason }) => report(`${reason}\n${reason?.stack}`));
  addEventListener('securitypolicyviolation', (breach) => report(`${breach.violatedDirective}: ${breach.blockedURI}`));
}

/** A fresh page. Its test fails on any uncaught error or breach of the content security policy. */
export async function newPage(t, { device = DESKTOP, files = {}, policy, scripts = [] } = {}) {
  const { origin, errors } = await serve({ files, policy, scripts: [reportErrors, ...scripts] });
  const [page, close] = await open(engine, origin, device);
  t.after(async () => {
    const latest = await answered(page.evaluate(() => window.errors ?? [])).finally(close);
    assert.deepEqual([...new Set([...errors, ...latest])], []);
  });
  return page;
}

function prepareScenarios() {
  window.lines = [];
  window.log = (line) => lines.push(line);
  window.chosen = () => document.querySelector('.chosen');
  window.startScenario = async (name) => {
    window.scenarios = await import('/scenarios.js');
    await scenarios.default();
    window.running = scenarios.start(name);
  };
}

/** A page of `html` and `css`, on which `start(name)` runs a scenario. `html` may have two pages, by their paths. */
export async function scenarioPage(t, { html, head = '', css = '', dir = 'ltr', device, policy = STRICT, init, fakeClock }) {
  const files = { '/test.css': `body { margin: 0 } ${css}` };
  for (const [name, content] of Object.entries(typeof html === 'string' ? { '/first': html } : html)) {
    files[name] = `<!doctype html><html lang="en" dir="${dir}"><title>Test</title>
      <meta name="viewport" content="width=device-width">${head}<link rel="stylesheet" href="/test.css">
      <main><h1>Test</h1>${content}</main>`;
  }
  const page = await newPage(t, { device, files, policy, scripts: [prepareScenarios, init ?? []].flat() });
  if (fakeClock) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
  }
  await page.goto('/first');
  return page;
}

export const start = (page, name) => page.evaluate((name) => window.startScenario(name), name);
