// The snippets of the web manual, which `crates/frameworks` compiles, and those for Leptos on a page.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import {
  DESKTOP, PHONE, ROOT, assertAccessible, carry, center, eventually, everywhere, focused, hugs, keys, newPage,
  photograph, press, settle, showing, test, touchScreen,
} from './harness/index.js';

test('every snippet of the web manual that no doctest compiles is a file of the crate `frameworks`', () => {
  const read = (...names) => readFileSync(path.join(ROOT, ...names), 'utf8');
  const files = readdirSync(path.join(ROOT, 'crates/frameworks/src'), { recursive: true });
  const compiled = files.filter((file) => file.endsWith('.rs')).map((file) => read('crates/frameworks/src', file));
  const manual = ['web', 'tours', 'dragging', 'frameworks'].map((name) => read('docs', `${name}.md`)).join('');
  const snippets = [...manual.matchAll(/^```rust,ignore\n(.*?)^```/gms)].map(([, code]) => code);
  assert.deepEqual(snippets.sort(), compiled.filter((code) => !code.startsWith('//!')).sort());
  assert.ok(snippets.length >= 6);
});

const song = (number) => `#songs li:nth-child(${number})`;
const plays = (page, order) => eventually(async () => {
  assert.equal(await page.textContent('#order'), order);
  assert.equal((await page.locator('#songs li').allTextContents()).join(', '), order);
});
const hasNoTour = (page) => eventually(async () => assert.equal(await page.locator('.behaviors-tour').count(), 0));
/** The dimming may be over the switch. */
const toggle = (page, name) => page.locator(`#show-${name}`).evaluate((box) => box.click());

async function leptosPage(t, name, device = DESKTOP) {
  const page = await newPage(t, { device });
  await page.goto('/leptos.html');
  await page.click(`#show-${name}`);
  return page;
}

everywhere('a Leptos tour goes with its component, resumes with it, and stays away once finished', async (t) => {
  const page = await leptosPage(t, 'editor');
  await showing(page, 'save');
  await toggle(page, 'editor');
  await hasNoTour(page);
  await toggle(page, 'editor');
  await showing(page, 'save');
  await press(page, 'Save');
  await hasNoTour(page);
  for (const count of [0, 1]) {
    await toggle(page, 'editor');
    await settle(page);
    assert.equal(await page.locator('#save').count(), count);
  }
  await hasNoTour(page);
});

everywhere('a signal that nothing renders ends a step', async (t) => {
  const page = await leptosPage(t, 'playlist');
  await showing(page, 'keep');
  await settle(page);
  await toggle(page, 'playlist');
  await hasNoTour(page);
  await toggle(page, 'playlist');
  await hugs(page, '#keep');
  await assertAccessible(page);
  await photograph(page, 'leptos-desktop-tour');
  // A real click would also move the focus and start transitions, which may make the host look.
  await page.locator('#keep').evaluate((button) => button.click());
  await hasNoTour(page);
});

test('a signal may change just as its component goes', async (t) => {
  const page = await leptosPage(t, 'playlist');
  await showing(page, 'keep');
  await settle(page);
  await page.locator('#close').evaluate((button) => button.click());
  await hasNoTour(page);
  await page.click('#show-editor');
  await showing(page, 'save');
});

everywhere("the mouse and the keyboard sort Leptos's list through its signal", async (t) => {
  const page = await leptosPage(t, 'playlist');
  await press(page, 'Skip');
  const [x, y] = await center(page, song(3));
  await carry(page, song(1), [x, y + 9]);
  await assertAccessible(page);
  await photograph(page, 'leptos-desktop-sort');
  await page.mouse.up();
  await plays(page, 'Noon, Dusk, Dawn, Midnight');
  await page.focus(song(4));
  await keys(page, 'Space', 'ArrowUp', 'ArrowUp', 'Space');
  await plays(page, 'Noon, Midnight, Dusk, Dawn');
  await eventually(async () => assert.equal(await focused(page), 'Midnight'));
  await keys(page, 'Space', 'ArrowDown', 'ArrowDown', 'Space');
  await plays(page, 'Noon, Dusk, Dawn, Midnight');
  await eventually(async () => assert.equal(await focused(page), 'Midnight'));
});

test("a finger finishes the Leptos page's tour and sorts its list", async (t) => {
  const page = await leptosPage(t, 'playlist', PHONE);
  await showing(page, 'keep');
  await assertAccessible(page);
  await photograph(page, 'leptos-phone-tour');
  await page.touchscreen.tap(...(await center(page, '#keep')));
  await hasNoTour(page);
  const [touch, from, [x, y]] = [await touchScreen(page), await center(page, song(4)), await center(page, song(1))];
  await touch.down(from);
  await page.locator('[data-dragging]').waitFor();
  await touch.slide(from, [x, y - 9]);
  await photograph(page, 'leptos-phone-sort');
  await touch.up();
  await plays(page, 'Midnight, Dawn, Noon, Dusk');
});
