// What tests do on a page, and what they check there.

import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PNG } from 'pngjs';
import { eventually } from './eventually.js';
import { ROOT } from './server.js';
import { engine } from './tests.js';

export const logs = (page, expected) =>
  eventually(async () => assert.deepEqual(await page.evaluate(() => lines), expected));

export const showing = (page, id) => page.locator(`.behaviors-tour[data-step="${id}"] [role=dialog]`).waitFor();

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

export const focused = (page) =>
  page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element.id || element.role || element.textContent || element.localName;
  });

export async function keys(page, ...chords) {
  for (const chord of chords) await page.keyboard.press(chord);
}

/** Lets transitions end and the tour draw its last frame. */
export const settle = (page) =>
  page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const isEnding = ({ playState, effect }) => playState === 'running' && effect.getComputedTiming().endTime < Infinity;
    do await frame();
    while (document.getAnimations().some(isEnding));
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

/** The spotlight is where `selector` is, in whatever tree. */
export const hugs = (page, selector) =>
  eventually(async () => {
    const [light, target] = [await box(page, '.behaviors-tour-spotlight'), await box(page, selector)];
    for (const edge of ['left', 'top', 'right', 'bottom']) {
      assert.ok(Math.abs(light[edge] - target[edge]) <= 7, `${edge}: ${light[edge]} and ${target[edge]}`);
    }
  });

/** The spotlight hugs `selector`, the pointer reaches it, and the rest of the page is dimmed. */
export async function spotlit(page, selector) {
  await hugs(page, selector);
  await eventually(async () => {
    const seen = await page.evaluate(([at, selector]) => {
      const corner = document.elementFromPoint(document.documentElement.clientWidth - 30, 1);
      return [document.elementFromPoint(...at).closest(selector) !== null, corner.className, getComputedStyle(corner).opacity];
    }, [await center(page, selector), selector]);
    assert.deepEqual(seen, [true, 'behaviors-tour-shade', '1']);
  });
}

/** The pointer reaches `selector` in its middle and near each edge. */
export const reachable = (page, selector) =>
  eventually(async () => {
    const covers = await page.locator(selector).first().evaluate((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const hits = [[x, y], [left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]].map((at) => element.getRootNode().elementFromPoint(...at));
      return hits.filter((hit) => !element.contains(hit)).map((hit) => hit?.cloneNode().outerHTML ?? 'the edge of the screen');
    });
    assert.deepEqual(covers, []);
  });

export async function assertOnScreen(page, selector) {
  const [found, { width, height }] = [await box(page, selector), page.viewportSize()];
  assert.ok(found.left > -1 && found.top > -1 && found.right < width + 1 && found.bottom < height + 1, JSON.stringify(found));
}

export async function assertAccessible(page) {
  await settle(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(() => import('/npm/axe-core/axe.min.js').then(() => {}));
  const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.failureSummary + node.html)]), []);
  assert.ok(passes.length > 5);
}

/** Presses the mouse on `from`, and moves it to `to`, which is a selector or a point. */
export async function carry(page, from, to) {
  const [x, y] = await center(page, from);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 8, y);
  await page.mouse.move(...(typeof to === 'string' ? await center(page, to) : to));
}

export async function photograph(page, name) {
  await settle(page);
  const file = path.join(ROOT, 'target/web/screenshots', engine, `${name}.png`);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, await page.screenshot({ caret: 'initial' }));
}

/** What is painted at `points` of a desktop's viewport. A hit test would pass over what is inert. */
export async function colorsAt(page, points) {
  const { width, data } = PNG.sync.read(await page.screenshot({ caret: 'initial' }));
  const offsets = points.map(([x, y]) => 4 * (Math.round(y) * width + Math.round(x)));
  return offsets.map((offset) => `#${data.toString('hex', offset, offset + 3)}`);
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
