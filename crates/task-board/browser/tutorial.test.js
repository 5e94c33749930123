// The task board's tutorial. The steps of each way through it are checked by axe-core and photographed.

import assert from 'node:assert/strict';
import {
  DESKTOP, PHONE, assertAccessible, assertOnScreen, carry, center, eventually, everywhere, focused, keys, newPage,
  phone, photograph, press, reachable, settle, showing, test, touchScreen,
} from './harness/index.js';

/** The card that the user adds. */
const ADDED = '#card-6';
const title = (page) => page.textContent('.behaviors-tour-title');
const text = (page) => page.textContent('.behaviors-tour-text');
const hint = (page) => page.textContent('.behaviors-tour-hint');
const titled = (page, expected) => eventually(async () => assert.equal(await title(page), expected));

async function visit(t, name, device) {
  const page = await newPage(t, { device });
  await page.goto('/');
  let count = 0;
  const step = async (id, expected) => {
    await showing(page, id);
    await titled(page, expected);
    await assertAccessible(page);
    await assertOnScreen(page, '[role=dialog]');
    await photograph(page, `${name}-${++count}-${id}`);
  };
  return { page, step };
}

async function dropByMouse(page, to, card = ADDED) {
  await carry(page, card, to);
  await page.locator(`${to} [data-drop-target]`).waitFor();
  await page.mouse.up();
}

async function dropByTouch(page, to) {
  await settle(page);
  await reachable(page, ADDED);
  const [touch, from] = [await touchScreen(page), await center(page, ADDED)];
  await touch.down(from);
  await page.locator('[data-dragging]').waitFor();
  await touch.slide(from, [(await center(page, to))[0], from[1]]);
  await page.locator(`${to} [data-drop-target]`).waitFor();
  await touch.up();
}

const byPointer = (name, device, drop) => async (t) => {
  const { page, step } = await visit(t, name, device);
  await step('welcome', 'Welcome to Tack');
  await press(page, 'Show me');
  await step('columns', 'Work starts here');
  await press(page, 'Next');
  await step('add', 'Add a task');
  await page.keyboard.type('Book the party');
  await press(page, 'Add');
  await step('way', 'How do you like to move things?');
  await press(page, 'With a mouse or a finger');
  await step('move', 'Finish a task');
  await drop(page, '#doing');
  await step('move', 'Not quite: that is not Done');
  assert.equal(await page.textContent('.behaviors-tour-progress'), '5 of 6');
  await drop(page, '#done');
  await step('goodbye', 'That is all there is to it');
  await press(page, 'Done');
  assert.equal(await page.textContent(`#done ${ADDED}`), 'Book the party');
  await assertAccessible(page);
};

everywhere('the tutorial by mouse, with a wrong drop', byPointer('mouse', DESKTOP, dropByMouse));
test('the tutorial by touch, with a wrong drop', byPointer('touch', PHONE, dropByTouch));

async function byKeyboard(t, device) {
  const { page, step } = await visit(t, `keyboard-${device.colorScheme ?? 'light'}`, device);
  await step('welcome', 'Welcome to Tack');
  await keys(page, 'Enter', 'ArrowRight');
  await step('add', 'Add a task');
  await keys(page, 'O', 'K', 'Enter');
  await step('way', 'How do you like to move things?');
  await keys(page, 'Tab', 'Space');
  await step('move', 'Finish a task');
  assert.deepEqual([await focused(page), (await text(page)).split(':')[0]], ['card-6', 'Take “OK” to Done']);
  await keys(page, 'Space', 'ArrowRight', 'Escape', 'Space', 'ArrowRight', 'Space');
  await step('move', 'Not quite: that is not Done');
  await keys(page, 'Space', 'ArrowRight', 'Space');
  await step('goodbye', 'That is all there is to it');
  await keys(page, 'Enter');
  assert.deepEqual([await page.locator(`#done ${ADDED}`).count(), await page.getByRole('dialog').count()], [1, 0]);
}

everywhere('the tutorial by keyboard alone', (t) => byKeyboard(t, DESKTOP));
test('the tutorial by keyboard alone, in dark mode', (t) => byKeyboard(t, { ...DESKTOP, colorScheme: 'dark' }));

async function toTheMove(page, { task = 'Book the party', way = 'With a mouse or a finger' } = {}) {
  for (const name of ['Show me', 'Next']) await press(page, name);
  await page.keyboard.type(task);
  for (const name of ['Add', way]) await press(page, name);
  await showing(page, 'move');
}

async function atTheMove(t, { device, fakeClock, ...answers } = {}) {
  const page = await newPage(t, { device });
  if (fakeClock) await page.clock.install();
  await page.goto('/');
  await toTheMove(page, answers);
  return page;
}

for (const [width, height] of [[320, 568], [360, 640], [375, 553], [568, 320], [667, 375]]) {
  test(`after a wrong drop and a hint, a finger still reaches the card at ${width} by ${height}`, async (t) => {
    const page = await atTheMove(t, { device: phone(width, height), task: 'Book a room and a band for the summer party' });
    await dropByTouch(page, '#doing');
    await titled(page, 'Not quite: that is not Done');
    await settle(page);
    await reachable(page, ADDED);
    await page.touchscreen.tap(...(await center(page, ADDED)));
    await eventually(async () => assert.notEqual(await hint(page), ''));
    await photograph(page, `wrong-drop-${width}x${height}`);
    await dropByTouch(page, '#done');
    await showing(page, 'goodbye');
  });
}

test('a finger is told to hold, and a swipe without holding gets a hint at once and is no gesture of the browser', async (t) => {
  const page = await atTheMove(t, { device: PHONE, fakeClock: true });
  assert.match(await text(page), /^Hold “Book the party” until it lifts/);
  await settle(page);
  // That moment may have passed by the time that the page is told of it.
  await eventually(async () => page.clock.pauseAt(await page.evaluate(() => Date.now() + 500)));
  await page.evaluate(() => ['pointerup', 'pointercancel'].forEach((kind) => addEventListener(kind, () => (window.ending = kind))));
  const [touch, [x, y]] = [await touchScreen(page), await center(page, ADDED)];
  await touch.down([x, y]);
  await touch.slide([x, y], [x + 250, y]);
  await touch.up();
  await eventually(async () => assert.match(await hint(page), /^Keep your finger still/));
  // The browser cancels a pointer that it takes for a pan, which is what swipes back.
  assert.equal(await page.evaluate(() => ending), 'pointerup');
});

for (const [way, expected] of [['With a mouse or a finger', /^Done is the last column\./], ['With the keyboard', /press Right/]]) {
  test(`the hint comes although the mouse keeps moving: ${way}`, async (t) => {
    const page = await atTheMove(t, { way, fakeClock: true });
    for (let second = 0; second < 5; second++) {
      await page.mouse.move(20 + second, 20);
      await page.clock.fastForward(1000);
    }
    assert.match(await hint(page), expected);
  });
}

test('a hold with no move is no wrong drop', async (t) => {
  const page = await atTheMove(t, { device: PHONE });
  await dropByTouch(page, '#todo');
  await settle(page);
  assert.equal(await title(page), 'Finish a task');
});

test('Back does not say "Not quite", and never asks for a card that is in Done', async (t) => {
  const page = await atTheMove(t);
  await dropByMouse(page, '#doing');
  await titled(page, 'Not quite: that is not Done');
  await dropByMouse(page, '#done');
  await showing(page, 'goodbye');
  await press(page, 'Back');
  const asksForAnother = async () =>
    assert.deepEqual([await title(page), await text(page)], ['Finish a task', 'Drag “Write the release notes” to Done.']);
  await asksForAnother();
  while (await page.locator('[data-step=move]').count()) await press(page, 'Back');
  await press(page, 'With a mouse or a finger');
  await asksForAnother();
  await press(page, 'Later');
  await showing(page, 'goodbye');
});

test('with every card in Done, the move step says so and has Next', async (t) => {
  const page = await atTheMove(t);
  await page.evaluate(() => {
    const { todo, doing, done } = JSON.parse(localStorage['task-board']);
    localStorage['task-board'] = JSON.stringify({ version: 1, todo: [], doing: [], done: [...todo, ...doing, ...done] });
  });
  await page.reload();
  assert.equal(await text(page), 'Every card is in Done already.');
  await press(page, 'Next');
  await showing(page, 'goodbye');
});

test('the tutorial resumes with its board, stays away once left, and moves nothing when it is retaken', async (t) => {
  const page = await atTheMove(t);
  await page.reload();
  assert.equal(await text(page), 'Drag “Book the party” to Done.');
  await dropByMouse(page, '#done');
  await showing(page, 'goodbye');
  await press(page, 'Skip');
  await page.reload();
  await page.locator(`#done ${ADDED}`).waitFor();
  await settle(page);
  assert.equal(await page.getByRole('dialog').count(), 0);
  const before = await page.locator('.card').allTextContents();
  await press(page, 'Take the tour');
  await toTheMove(page, { task: 'Again' });
  assert.deepEqual(await page.locator('.card').allTextContents(), ['Again', ...before]);
});
