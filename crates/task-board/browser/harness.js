// Serves what `cargo xtask build` built, and opens it in the Chromium on PATH or in $CHROMIUM.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after, before } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

export const ROOT = path.resolve(import.meta.dirname, '../../..');
export const DESKTOP = { viewport: { width: 1100, height: 700 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

let server, browser, origin;

before(async () => {
  const xtask = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/xtask');
  server = spawn(xtask, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [greeting] = await once(server.stdout, 'data');
  [origin] = String(greeting).match(/http:[^ ]+\d/);
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, 'put chromium on PATH, or set CHROMIUM');
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** A fresh page. Its test fails on any uncaught error or breach of the content security policy. */
export async function newPage(t, options = DESKTOP) {
  const context = await browser.newContext({ baseURL: origin, ...options });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** A page of `html` and `css` under a strict policy, on which `start(name)` runs a scenario. */
export async function scenarioPage(t, { html, css = '', dir = 'ltr', device, init, fakeClock }) {
  const page = await newPage(t, device);
  const body = (url) => `<!doctype html><html lang="en" dir="${dir}"><title>Test</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/test.css">
    <main><h1>Test</h1>${typeof html === 'string' ? html : html[new URL(url).pathname]}</main>`;
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy':
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'",
  };
  await page.route(/\/(first|second)$/, (route) => route.fulfill({ headers, body: body(route.request().url()) }));
  await page.route('/test.css', (route) =>
    route.fulfill({ contentType: 'text/css', body: `body { margin: 0 } ${css}` }));
  if (fakeClock) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
  }
  await page.addInitScript(() => {
    window.lines = [];
    window.log = (line) => lines.push(line);
    window.chosen = () => document.querySelector('.chosen');
  });
  if (init) await page.addInitScript(init);
  await page.goto('/first');
  return page;
}

export async function start(page, name) {
  await page.evaluate(async (name) => {
    window.scenarios = await import('/scenarios.js');
    await scenarios.default();
    window.running = scenarios.start(name);
  }, name);
}

/** Retries `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + 20_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const logs = (page, expected) =>
  eventually(async () => assert.deepEqual(await page.evaluate(() => lines), expected));

export const showing = (page, id) => page.locator(`.behaviors-tour[data-step="${id}"] [role=dialog]`).waitFor();

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.role || document.activeElement.textContent);

/** Lets transitions end and the tour draw its last frame. */
export const settle = (page) =>
  page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const endsSomeDay = (animation) => animation.effect.getComputedTiming().endTime < Infinity;
    do await frame();
    while (document.getAnimations().some(endsSomeDay));
    for (let count = 0; count < 4; count++) await frame();
  });

export async function box(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return { left: x, top: y, right: x + width, bottom: y + height, x: x + width / 2, y: y + height / 2 };
}

export async function center(page, selector) {
  const { x, y } = await box(page, selector);
  return [x, y];
}

/** The spotlight hugs `selector`, the pointer reaches it, and the rest of the page is dimmed. */
export const spotlit = (page, selector) =>
  eventually(async () => {
    const [light, target] = [await box(page, '.behaviors-tour-spotlight'), await box(page, selector)];
    for (const edge of ['left', 'top', 'right', 'bottom']) {
      assert.ok(Math.abs(light[edge] - target[edge]) <= 7, `${edge}: ${light[edge]} and ${target[edge]}`);
    }
    const seen = await page.evaluate(([{ x, y }, selector]) => {
      const corner = document.elementFromPoint(innerWidth - 1, 1);
      return [document.elementFromPoint(x, y).closest(selector) !== null, corner.className, getComputedStyle(corner).opacity];
    }, [target, selector]);
    assert.deepEqual(seen, [true, 'behaviors-tour-shade', '1']);
  });

export async function assertOnScreen(page, selector) {
  const [found, { width, height }] = [await box(page, selector), page.viewportSize()];
  assert.ok(found.left >= 0 && found.top >= 0 && found.right <= width && found.bottom <= height, JSON.stringify(found));
}

export async function assertAccessible(page) {
  await settle(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.failureSummary + node.html)]), []);
  assert.ok(passes.length > 5);
}

/** Real touches, which scroll the page and cause clicks as a finger's do. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type) => (...fingers) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(([x, y, id = 0]) => ({ x, y, id })) });
  const move = send('touchMove');
  const slide = async ([x, y], [toX, toY]) => {
    for (let part = 1; part <= 8; part++) await move([x + ((toX - x) * part) / 8, y + ((toY - y) * part) / 8]);
  };
  return { down: send('touchStart'), up: send('touchEnd'), cancel: send('touchCancel'), slide };
}

/** An init script that misspells CSS anchor positioning, which is how a browser without it sees it. */
export function withoutAnchors() {
  for (const name of ['replaceSync', 'insertRule']) {
    const real = CSSStyleSheet.prototype[name];
    CSSStyleSheet.prototype[name] = function (css, ...rest) {
      return real.call(this, css.replace(/\banchor[-(]|\bposition-\w/g, 'unknown-$&'), ...rest);
    };
  }
}

/** An init script that gives the page `census()`: what is held now, and how often it was called back. */
export function takeCensus() {
  const [timers, frames, observers] = [new Set(), new Set(), new Set()];
  let callbacks = 0;
  for (const [ask, cancel, held] of [
    ['setTimeout', 'clearTimeout', timers],
    ['requestAnimationFrame', 'cancelAnimationFrame', frames],
  ]) {
    const [realAsk, realCancel] = [window[ask], window[cancel]];
    window[ask] = (callback, delay) => {
      const handle = realAsk((...values) => (held.delete(handle), callbacks++, callback(...values)), delay);
      held.add(handle);
      return handle;
    };
    window[cancel] = (handle) => (held.delete(handle), realCancel(handle));
    window[`uncounted_${ask}`] = realAsk.bind(window);
  }
  for (const name of ['MutationObserver', 'ResizeObserver']) {
    window[name] = class extends window[name] {
      constructor(callback) { super((...values) => (callbacks++, callback(...values))); }
      observe(...values) { observers.add(this); super.observe(...values); }
      disconnect() { observers.delete(this); super.disconnect(); }
    };
  }
  window.census = () => ({ timers: timers.size, frames: frames.size, observers: observers.size });
  window.callbacksOverFrames = async (count) => {
    const before = callbacks;
    while (count--) await new Promise(uncounted_requestAnimationFrame);
    return callbacks - before;
  };
}

/** What the page holds. The listeners are counted by the browser itself. */
export async function holdings(page) {
  const session = await page.context().newCDPSession(page);
  let listeners = 0;
  for (const expression of ['window', 'document']) {
    const { result } = await session.send('Runtime.evaluate', { expression });
    const found = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId, depth: -1 });
    listeners += found.listeners.length;
  }
  const rest = await page.evaluate(() => ({
    ...census(),
    elements: document.querySelectorAll('*').length,
    sheets: document.adoptedStyleSheets.length,
  }));
  return { listeners, ...rest };
}
