// Tours over a canvas, and the game whose tutorial is one.

import assert from 'node:assert/strict';
import {
  PHONE, assertAccessible, box, center, eventually, everywhere, focused, keys, logs, newPage, photograph, scenarioPage,
  settle, showing, start, test,
} from './harness/index.js';

const LIGHT = '.behaviors-tour-spotlight';

async function overCanvas(t, words, area = [50, 60, 40, 30], fakeClock = false) {
  const page = await scenarioPage(t, {
    html: '<canvas id="save" tabindex="0" width="600" height="300"></canvas><input id="chat" aria-label="Chat">',
    css: '#save { position: absolute; left: 100px; top: 150px }',
    fakeClock,
    init: `() => { window.area = ${JSON.stringify(area)}; window.state = () => area; }`,
  });
  await start(page, `tour area ${words}`);
  return page;
}

const lightIsAt = (page, expected) => eventually(async () => {
  const { left, top, right, bottom } = await box(page, LIGHT);
  assert.deepEqual([left, top, right, bottom], expected);
});

everywhere('the light follows an area that moves, and only a click inside it ends the step', async (t) => {
  const page = await overCanvas(t, 'undimmed');
  await lightIsAt(page, [144, 204, 196, 246]);
  await page.evaluate(() => void (area[0] = 500));
  await lightIsAt(page, [594, 204, 646, 246]);
  await page.mouse.click(170, 225);
  await settle(page);
  await logs(page, []);
  await page.mouse.click(620, 225);
  await logs(page, ['Done(())', 'ended Finished(())']);
});

test('an area of a canvas in an iframe is clicked', async (t) => {
  const page = await scenarioPage(t, {
    html: '<iframe title="Frame" srcdoc="<canvas></canvas>"></iframe>',
    css: 'iframe { margin: 100px 200px }',
    init: () => ((window.chosen = () => frames[0].document.querySelector('canvas')), (window.state = () => [20, 20, 30, 30])),
  });
  await start(page, 'tour element area');
  await settle(page);
  await page.mouse.click(...(await center(page, LIGHT)));
  await logs(page, ['Done(())', 'ended Finished(())']);
});

test('a step waits for an area that is not there yet, and ends when that goes for good', async (t) => {
  const page = await overCanvas(t, 'save', [], true);
  assert.equal(await page.getByRole('dialog').count(), 0);
  await page.evaluate(() => void (area = [0, 0, 10, 10]));
  await page.clock.runFor(200);
  await lightIsAt(page, [94, 144, 116, 166]);
  await page.evaluate(() => void (area = []));
  await page.clock.runFor(3200);
  await logs(page, ['TargetMissing { step: "save" }', 'Missing', 'ended Finished(())']);
});

everywhere('a step without the focus leaves every key to the app, even after a click on its text', async (t) => {
  const page = await overCanvas(t, 'unfocused later');
  await page.evaluate(() => save.addEventListener('keydown', (press) => log(`${press.key} ${press.defaultPrevented}`)));
  await page.click('.behaviors-tour-title');
  await keys(page, 'ArrowRight', 'Escape', 'Enter', 'Tab');
  await settle(page);
  await logs(page, ['ArrowRight false', 'Escape false', 'Enter false', 'Tab false']);
  assert.deepEqual([await focused(page), await page.textContent('[role=alert]')], ['chat', 'Press it.']);
  await keys(page, 'Tab', 'Tab', 'Enter');
  await page.waitForFunction(() => lines.includes('Next'));
});

async function game(t, name, device) {
  const page = await newPage(t, { device });
  await page.goto('/game.html');
  const step = async (id) => {
    await showing(page, id);
    await assertAccessible(page);
    await photograph(page, `game-${name}-${id}`);
  };
  return { page, step };
}

/** Repeats `act` until the step `id` shows. */
const until = (page, id, act) => eventually(async () => {
  await act();
  assert.equal(await page.locator(`[data-step=${id}]`).count(), 1);
});

test("the game's tutorial by keyboard", async (t) => {
  const { page, step } = await game(t, 'keys');
  await step('hero');
  await keys(page, 'Enter');
  await step('walk');
  const { left } = await box(page, LIGHT);
  await page.keyboard.down('ArrowRight');
  await showing(page, 'jump');
  await page.keyboard.up('ArrowRight');
  await step('jump');
  assert.ok((await box(page, LIGHT)).left > left + 50, 'the light has followed the hero');
  await keys(page, 'Space');
  await step('gem');
  // The gem is above 404 of the game's 480 units. A click walks there without any timing.
  const canvas = await box(page, '#game');
  await page.mouse.click(canvas.left + ((canvas.right - canvas.left) * 404) / 480, canvas.top + 20);
  await until(page, 'goodbye', () => keys(page, 'Space'));
});

test("the game's tutorial by touch", async (t) => {
  const { page, step } = await game(t, 'touch', PHONE);
  await step('hero');
  await page.touchscreen.tap(...(await center(page, LIGHT)));
  await step('walk');
  const { left, right, top } = await box(page, '#game');
  const at = (x, y) => [x, y].map((units, axis) => [left, top][axis] + (units * (right - left)) / 480);
  await page.touchscreen.tap(...at(404, 20));
  await step('jump');
  await eventually(async () => assert.ok((await box(page, LIGHT)).x > at(394, 0)[0]));
  await until(page, 'goodbye', () => page.touchscreen.tap(...at(404, 206)));
  await step('goodbye');
});
