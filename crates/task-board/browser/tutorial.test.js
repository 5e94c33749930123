// The task board's whole tutorial. Each step is checked by axe-core and saved in target/web/screenshots.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import {
  DESKTOP, PHONE, ROOT, assertAccessible, assertOnScreen, center, focused, newPage, press, settle, showing, touchScreen,
  withoutAnchors,
} from './harness.js';

async function visit(t, name, device, init) {
  const page = await newPage(t, device);
  if (init) await page.addInitScript(init);
  await page.clock.install();
  await page.goto('/');
  let count = 0;
  const photograph = (label) =>
    page.screenshot({ path: path.join(ROOT, 'target/web/screenshots', `${name}-${++count}-${label}.png`), caret: 'initial' });
  const step = async (id, title) => {
    await showing(page, id);
    await page.getByRole('dialog', { name: title }).waitFor();
    await assertAccessible(page);
    await assertOnScreen(page, '[role=dialog]');
    await photograph(id);
  };
  return { page, step, photograph };
}

const byMouse = {
  activate: (locator) => locator.click(),
  async carry(page, to) {
    await page.mouse.move(...(await center(page, '#notes')));
    await page.mouse.down();
    await page.mouse.move(...(await center(page, to)), { steps: 5 });
    return () => page.mouse.up();
  },
};

const byTouch = {
  activate: (locator) => locator.tap(),
  async carry(page, to) {
    const [touch, from] = [await touchScreen(page), await center(page, '#notes')];
    await touch.down(from);
    await page.locator('[data-dragging]').waitFor();
    await touch.slide(from, await center(page, to));
    return () => touch.up();
  },
};

for (const [name, device, { activate, carry }, init] of [
  ['mouse', DESKTOP, byMouse],
  ['touch', PHONE, byTouch],
  ['touch-without-anchors', PHONE, byTouch, withoutAnchors],
]) {
  test(`the tutorial by ${name}, with an idle spell and a wrong drop`, async (t) => {
    const { page, step, photograph } = await visit(t, name, device, init);
    const button = (name) => activate(page.getByRole('button', { name, exact: true }));
    await step('welcome', 'Welcome to Tack');
    await button('Show me');
    await step('columns', 'Work starts here');
    await button('Next');
    await step('add', 'Add a task');
    await activate(page.getByLabel('New task'));
    await page.keyboard.type('Book the party');
    await button('Add');
    await step('way', 'How do you like to move things?');
    await button('With a mouse or a finger');
    await showing(page, 'move');
    await page.clock.fastForward(5000);
    await page.getByRole('status').getByText('Done is the last column').waitFor();
    await step('move', 'Finish a task');

    await (await carry(page, '#doing'))();
    await step('move', 'Not quite');
    assert.equal(await page.textContent('.behaviors-tour-progress'), '5 of 6');
    const release = await carry(page, '#done');
    await assertAccessible(page);
    await photograph('dragging');
    await release();
    await step('goodbye', 'That is all there is to it');
    await button('Done');

    assert.equal(await page.locator('#done #notes').count(), 1);
    assert.equal(await page.locator('#todo .card').last().textContent(), 'Book the party');
    await assertAccessible(page);
    await photograph('board');
  });
}

test('the tutorial by keyboard alone, in dark mode', async (t) => {
  const { page, step } = await visit(t, 'keyboard', { ...DESKTOP, colorScheme: 'dark' });
  const keys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await step('welcome', 'Welcome to Tack');
  await keys('Enter');
  await step('columns', 'Work starts here');
  await keys('ArrowRight');
  await step('add', 'Add a task');
  await keys('Tab', 'Tab', 'Tab', 'O', 'K', 'Enter');
  await step('way', 'How do you like to move things?');
  await keys('Tab', 'Space');
  await step('keys', 'Three keys move a card');
  await keys('Enter');
  await step('move', 'Finish a task');
  await keys('Tab', 'Tab', 'Tab');
  assert.equal(await focused(page), 'notes');
  await keys('Space', 'ArrowRight', 'Escape');
  await step('move', 'Finish a task');
  await keys('Space', 'ArrowRight', 'ArrowRight', 'Space');
  await step('goodbye', 'That is all there is to it');
  assert.equal(await page.textContent('.behaviors-tour-progress'), '7 of 7');
  await keys('Enter');
  assert.equal(await page.locator('#done #notes').count(), 1);
  assert.equal(await page.getByRole('dialog').count(), 0);
});

test('the tutorial resumes after a reload, stays away once skipped, and comes when asked', async (t) => {
  const page = await newPage(t);
  await page.goto('/');
  await press(page, 'Show me');
  await page.reload();
  await showing(page, 'columns');
  await press(page, 'Skip');
  await page.reload();
  await page.locator('[aria-live]').waitFor({ state: 'attached' });
  await settle(page);
  assert.equal(await page.getByRole('dialog').count(), 0);
  await press(page, 'Take the tour');
  await showing(page, 'welcome');
});
