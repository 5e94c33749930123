// The task board itself: what it stores, and what it says when something goes wrong.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  PHONE, assertAccessible, carry, eventually, everywhere, keys, newPage, photograph, reachable, test,
} from './harness/index.js';

const GOLDEN = readFileSync(new URL('../tests/golden/board-v1.json', import.meta.url), 'utf8');

const columns = (page) =>
  page.evaluate(() => [...document.querySelectorAll('.cards')].map((list) => [...list.children].map((card) => card.textContent)));
const warns = (page, expected) => eventually(async () => assert.match(await page.textContent('#trouble'), expected));

async function board(t, { stored, device, init = () => {} } = {}) {
  const entries = { 'behaviors-tour:task-board': 'behaviors-tour\t1\nquit\n', ...(stored && { 'task-board': stored }) };
  const seed = `() => localStorage.length || Object.assign(localStorage, ${JSON.stringify(entries)})`;
  const page = await newPage(t, { device, scripts: [seed, init] });
  await page.goto('/');
  await page.locator('.card').first().waitFor();
  return page;
}

async function add(page, task) {
  await page.focus('#new-card input');
  await page.keyboard.type(task);
  await keys(page, 'Enter');
}

everywhere('added and moved cards outlast a reload, and their text stays text', async (t) => {
  const page = await board(t);
  await add(page, '<b>Bold</b>');
  await carry(page, '#card-2', '#done');
  await page.locator('#done [data-drop-target]').waitFor();
  await page.mouse.up();
  await page.locator('#done #card-2').waitFor();
  await page.reload();
  await eventually(async () => assert.deepEqual(await columns(page), [
    ['<b>Bold</b>', 'Write the release notes'], ['Fix the double login', 'Try a dark theme'], ['Speed up search', 'Draw the empty states'],
  ]));
});

test('a stored board of version 1 opens', async (t) => {
  const page = await board(t, { stored: GOLDEN });
  assert.deepEqual(await columns(page), [['Say "hi" to <b>Zoë</b>', 'Draw the empty states'], [], ['Write the release notes']]);
  assert.equal(await page.getAttribute('#card-2', 'data-tag'), 'Design');
});

test("two tabs keep each other's cards", async (t) => {
  const page = await board(t);
  const other = await page.context().newPage();
  await other.goto('/');
  await other.locator('.card').first().waitFor();
  await add(other, 'There');
  await page.getByText('There').waitFor();
  await add(page, 'Here');
  await eventually(async () => assert.deepEqual((await columns(other))[0].slice(0, 2), ['Here', 'There']));
});

test('a damaged board is reported and kept aside', async (t) => {
  const stored = GOLDEN.slice(0, 60);
  const page = await board(t, { stored });
  await warns(page, /damaged \(EOF while parsing.*“task-board:damaged”/);
  await assertAccessible(page);
  await photograph(page, 'damaged');
  await add(page, 'New');
  assert.equal(await page.evaluate(() => localStorage['task-board:damaged']), stored);
});

test('a board of a later version is reported and never overwritten', async (t) => {
  const stored = '{"version":2}';
  const page = await board(t, { stored });
  await add(page, 'New');
  await warns(page, /unknown version 2, so your changes will not be saved/);
  assert.equal(await page.evaluate(() => localStorage['task-board']), stored);
});

test('full storage is reported, and the board works on', async (t) => {
  const init = () => (Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); });
  const page = await board(t, { init });
  await add(page, 'New');
  await warns(page, /storage is full/);
  assert.equal((await columns(page))[0][0], 'New');
});

test('a card that is added to a long column is in sight', async (t) => {
  const todo = Array.from({ length: 40 }, (_, index) => ({ id: index + 1, text: 'Old' }));
  const page = await board(t, { device: PHONE, stored: JSON.stringify({ version: 1, todo, doing: [], done: [] }) });
  await add(page, 'New');
  await reachable(page, '#card-41');
});

for (const file of ['task-board_bg.wasm', 'task-board.js']) {
  test(`the page says so when ${file} fails to load`, async (t) => {
    const page = await newPage(t);
    await page.route(`/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.goto('/');
    await warns(page, /^This page could not be loaded \(.+\)/);
    assert.ok(await page.getByRole('button', { name: 'Add' }).isDisabled());
  });
}
