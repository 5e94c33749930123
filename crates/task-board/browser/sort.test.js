// Sorting lists, rows, grids and boards.

import assert from 'node:assert/strict';
import { buildSync } from 'esbuild';
import {
  DESKTOP, PHONE, assertAccessible, box, carry, center, eventually, everywhere, focused, keys, logs, photograph,
  scenarioPage, settle, start, test, touchScreen,
} from './harness/index.js';

const item = (id) => `<li class="item" id="${id}" tabindex="0">${id}</li>`;
const list = (id, ids) => `<ul class="bin" id="${id}" aria-label="${id}">${[...ids].map(item).join('')}</ul>`;
const BOARD = `<div id="board">${list('left', 'abcd')}${list('right', 'ef')}${list('empty', '')}</div>`;
const CSS = `#board { display: flex; align-items: start; gap: 10px; padding: 10px }
  .bin { display: grid; align-content: start; gap: 10px; width: 100px; min-height: 40px; margin: 0; padding: 5px; background: #eee }
  .item { display: block; height: 40px; background: #ccf; user-select: none; -webkit-user-select: none } #b { height: 70px }`;
const ROW = '.bin { display: flex; width: 400px } .item, #b { width: 60px; height: 40px } #b { width: 90px }';
const GRID = '.bin { width: 200px; grid-template-columns: repeat(3, 1fr) } #b { height: 40px }';
const MARKER = '[data-drop-marker]';

async function sortPage(t, { name = 'sort', html = BOARD, css = '', ...options } = {}) {
  const page = await scenarioPage(t, { html, css: CSS + css, ...options });
  await start(page, `drag ${name}`);
  return page;
}

const order = (page) =>
  page.evaluate(() => [...document.querySelectorAll('.bin')].map((bin) => [...bin.children].map(({ id }) => id).join('')).join(' '));
const says = (page, words) => eventually(async () => assert.equal(await page.textContent('[aria-live]'), words));
const corners = (page, selector) => page.evaluate((selector) => Object.fromEntries([...document.querySelectorAll(selector)].map((element) => {
  const { left, top } = element.getBoundingClientRect();
  return [element.id, [Math.round(left), Math.round(top)]];
})), selector);

/** Drops, and checks that the marker and the other items had shown just what came of it. */
async function dropAsShown(page, id, container, drop) {
  await settle(page);
  const others = `#${container} > .item:not(#${id})`;
  const [marker, shown] = [await box(page, MARKER), await corners(page, others)];
  await drop();
  await eventually(async () => assert.equal(await page.locator(MARKER).count(), 0));
  const landed = await box(page, `#${id}`);
  for (const edge of ['left', 'top', 'right', 'bottom']) {
    assert.ok(Math.abs(marker[edge] - landed[edge]) <= 1, `${edge}: ${marker[edge]} and ${landed[edge]}`);
  }
  assert.deepEqual(await corners(page, others), shown);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
}

const TWO_ROWS = `${list('left', 'abcd')}<br>${list('right', 'ef')}`;
const TWO_GRIDS = `<div id="board">${list('left', 'abcde')}${list('right', 'fgh')}</div>`;

for (const [what, options, id, [over, dx, dy], [container, index, count], expected, declare = test] of [
  ['down a list', {}, 'a', ['#c', 0, 9], ['left', 2, 4], 'bcad ef ', everywhere],
  ['up a list', {}, 'd', ['#b', 0, -9], ['left', 1, 4], 'adbc ef '],
  ['into another list', {}, 'b', ['#e', 0, 9], ['right', 1, 3], 'acd ebf ', everywhere],
  ['to the end of another list', {}, 'b', ['#f', 0, 9], ['right', 2, 3], 'acd efb '],
  ['into an empty list', {}, 'b', ['#empty', 0, 0], ['empty', 0, 1], 'acd ef b'],
  ['along a row', { html: TWO_ROWS, css: ROW }, 'b', ['#d', 9, 0], ['left', 3, 4], 'acdb ef'],
  ['into a right-to-left row', { html: TWO_ROWS, css: ROW, dir: 'rtl' }, 'b', ['#e', -9, 0], ['right', 1, 3], 'acd ebf', everywhere],
  ['about a grid', { html: TWO_GRIDS, css: GRID }, 'a', ['#e', 0, 0], ['left', 4, 5], 'bcdea fgh', everywhere],
  ['into a full row of another grid', { html: TWO_GRIDS, css: GRID }, 'a', ['#g', 0, 0], ['right', 1, 4], 'bcde fagh'],
  ['down a zoomed list', { css: 'main { zoom: 1.5 }' }, 'a', ['#c', 0, 9], ['left', 2, 4], 'bcad ef '],
]) {
  declare(`the mouse sorts an item ${what}, and the page shows beforehand where all will be`, async (t) => {
    const page = await sortPage(t, options);
    const [x, y] = await center(page, over);
    await carry(page, `#${id}`, [x + dx, y + dy]);
    await says(page, `${id} is over position ${index + 1} of ${count} in ${container}.`);
    await photograph(page, `sort-${what.replaceAll(' ', '-')}`);
    await dropAsShown(page, id, container, () => page.mouse.up());
    await logs(page, [`${id} left:${'abcd'.indexOf(id)} ${container}:${index}`]);
    assert.equal(await order(page), expected);
  });
}

test('a finger sorts', async (t) => {
  const page = await sortPage(t, { device: PHONE });
  const [touch, from, [x, y]] = [await touchScreen(page), await center(page, '#c'), await center(page, '#e')];
  await touch.down(from);
  await page.locator('[data-dragging]').waitFor();
  await touch.slide(from, [x, y - 9]);
  await says(page, 'c is over position 1 of 3 in right.');
  await assertAccessible(page);
  await dropAsShown(page, 'c', 'right', () => touch.up());
  assert.equal(await order(page), 'abd cef ');
});

for (const [what, options, moves, expected] of [
  ['a board', {}, [
    ['Up', '1 of 4 in left'], ['Up', '1 of 4 in left'], ['Down', '2 of 4 in left'], ['Down', '3 of 4 in left'], ['Down', '4 of 4 in left'],
    ['Down', '4 of 4 in left'], ['Right', '3 of 3 in right'], ['Right', '1 of 1 in empty'], ['Left', '1 of 3 in right'], ['Down', '2 of 3 in right'],
  ], 'acd ebf '],
  ['right-to-left rows', { html: TWO_ROWS, css: ROW, dir: 'rtl' }, [
    ['Left', '3 of 4 in left'], ['Down', '3 of 3 in right'], ['Right', '2 of 3 in right'],
  ], 'acd ebf'],
  ['grids', { html: TWO_GRIDS, css: GRID }, [
    ['Down', '5 of 5 in left'], ['Left', '4 of 5 in left'], ['Up', '1 of 5 in left'], ['Down', '4 of 5 in left'], ['Down', '4 of 4 in right'],
  ], 'acde fghb'],
]) {
  everywhere(`the keyboard chooses a place in ${what}, and each is announced`, async (t) => {
    const page = await sortPage(t, options);
    await page.focus('#b');
    await keys(page, 'Space');
    for (const [arrow, place] of moves) {
      await keys(page, `Arrow${arrow}`);
      await says(page, `b is over position ${place}.`);
    }
    await dropAsShown(page, 'b', 'right', () => keys(page, 'Space'));
    await says(page, `Dropped b on position ${moves.at(-1)[1]}.`);
    assert.equal(await order(page), expected);
    await eventually(async () => assert.equal(await focused(page), 'b'));
  });
}

test('with reduced motion nothing moves aside, and a line marks the place', async (t) => {
  const page = await sortPage(t, { device: { ...DESKTOP, reducedMotion: 'reduce' } });
  const [before, e, f] = [await corners(page, '.item[id]'), await box(page, '#e'), await box(page, '#f')];
  await carry(page, '#a', [e.x, e.bottom]);
  await says(page, 'a is over position 2 of 3 in right.');
  await settle(page);
  assert.deepEqual(await corners(page, '.item[id]'), before);
  assert.ok(Math.abs((await box(page, '[data-drop-marker=line]')).y - (e.bottom + f.top) / 2) <= 1);
});

test('Escape leaves every item and container as it was', async (t) => {
  const page = await sortPage(t);
  const look = async () => [await corners(page, '.item[id]'), await box(page, '#right'), await page.locator('main').innerHTML()];
  const before = await look();
  await carry(page, '#a', await center(page, '#e'));
  await settle(page);
  assert.equal((await box(page, '#right')).bottom, before[1].bottom + 50, 'the list has made room');
  await keys(page, 'Escape');
  assert.deepEqual([await look(), await page.locator(MARKER).count()], [before, 0]);
});

test('hidden items count for the index and not for the position, and a lone list needs no name', async (t) => {
  const page = await sortPage(t, { html: list('left', 'abcd').replace(' aria-label="left"', ''), css: '#a, #c { display: none }' });
  await page.focus('#b');
  await keys(page, 'Space', 'ArrowDown', 'Space');
  await says(page, 'Dropped b on position 2 of 2.');
  await logs(page, ['b left:1 left:3']);
});

test('an item can come from outside every container, into one that is a modal dialog', async (t) => {
  const page = await sortPage(t, { html: `${item('z')}<dialog id="left" class="bin">${item('a')}${item('b')}</dialog>`, css: '#left { top: 300px }' });
  await page.evaluate(() => left.show());
  await page.focus('#z');
  await keys(page, 'Space', 'ArrowDown', 'ArrowDown', 'Space');
  await page.evaluate(() => (left.close(), left.showModal()));
  await carry(page, '#b', await center(page, '#a').then(([x, y]) => [x, y - 9]));
  await page.mouse.up();
  await logs(page, ['z nowhere left:1', 'b left:2 left:0']);
});

test('the rows of a table are sorted', async (t) => {
  const rows = [...'abc'].map((id) => `<tr class="item" id="${id}"><td>${id}<td>Cell`).join('');
  const page = await scenarioPage(t, { html: `<table><tbody class="bin" id="left">${rows}</table>`, css: 'td { padding: 20px }' });
  await start(page, 'drag sort');
  await carry(page, '#a', await center(page, '#c').then(([x, y]) => [x, y + 9]));
  await dropAsShown(page, 'a', 'left', () => page.mouse.up());
  assert.equal(await order(page), 'bca');
});

test('items that come and go during a drag are taken into account', async (t) => {
  const page = await sortPage(t);
  await carry(page, '#a', await center(page, '#f').then(([x, y]) => [x, y - 9]));
  await says(page, 'a is over position 2 of 3 in right.');
  await page.evaluate(() => right.prepend(c, d));
  await says(page, 'a is over position 2 of 5 in right.');
  await dropAsShown(page, 'a', 'right', () => page.mouse.up());
  assert.equal(await order(page), 'b cadef ');
});

const LIT_BOARD = `
  import { html, render } from 'lit';
  import { repeat } from 'lit/directives/repeat.js';
  const lists = { left: [...'abcd'], right: [...'ef'] };
  const card = (id) => html\`<li class="item" id=\${id} tabindex="0">\${id}</li>\`;
  const column = ([name, ids]) => html\`<ul class="bin" id=\${name} aria-label=\${name}>\${repeat(ids, (id) => id, card)}</ul>\`;
  const draw = () => render(Object.entries(lists).map(column), board);
  draw();
  window.log = (line) => {
    const [, from, fromIndex, to, toIndex] = line.split(/[ :]/);
    lists[to].splice(toIndex, 0, ...lists[from].splice(fromIndex, 1));
    setTimeout(draw);
  };`;

everywhere("Lit's lists are sorted through their data, and a drag changes none of its nodes or styles", async (t) => {
  const [{ text }] = buildSync({ stdin: { contents: LIT_BOARD, resolveDir: import.meta.dirname }, bundle: true, write: false }).outputFiles;
  const page = await sortPage(t, { name: 'sort-data', html: '<div id="board"></div>', init: `() => addEventListener('DOMContentLoaded', () => { ${text} })` });
  await page.evaluate(() => {
    window.changes = new Set();
    const note = (records) => records.forEach((record) => changes.add(record.attributeName ?? record.type));
    new MutationObserver(note).observe(board, { subtree: true, childList: true, attributes: true });
  });
  await page.focus('#a');
  await keys(page, 'Space', 'ArrowDown', 'ArrowRight');
  await settle(page);
  assert.deepEqual(await page.evaluate(() => [...changes].sort()), ['data-dragging', 'data-drop-target']);
  await keys(page, 'Space');
  await eventually(async () => assert.deepEqual([await order(page), await focused(page)], ['bcd eaf', 'a']));
  await keys(page, 'Space', 'ArrowDown', 'Space');
  await eventually(async () => assert.equal(await order(page), 'bcd efa'));
});

/** An init script that counts in `looks` how often anything asks about an item, or moves one. */
function countLooks() {
  window.looks = 0;
  const count = (owner, name, element) => {
    const real = owner[name];
    owner[name] = function (...values) {
      if (element(this, values).classList.contains('item')) looks++;
      return real.apply(this, values);
    };
  };
  for (const name of ['getBoundingClientRect', 'matches', 'animate', 'checkVisibility']) count(Element.prototype, name, (it) => it);
  count(window, 'getComputedStyle', (_, [it]) => it);
}

const numbers = (count) => Array.from({ length: count }, (_, index) => `n${index}`);
const longBoard = (count) => ({
  html: `<div id="board">${list('left', 'ab')}${list('right', numbers(count))}</div>`,
  css: '#right { height: 400px; overflow: auto }',
  init: countLooks,
});

test('a pointer move costs the same among 1,000 items as among 20', async (t) => {
  const costs = [];
  for (const count of [20, 1000]) {
    const page = await sortPage(t, longBoard(count));
    const [x, y] = await center(page, '#n2');
    await carry(page, '#a', [x, y - 9]);
    await settle(page);
    await page.evaluate(() => void (looks = 0));
    for (const index of [3, 4, 5]) {
      await page.mouse.move(x, y + 50 * (index - 2) - 9);
      await says(page, `a is over position ${index + 1} of ${count + 1} in right.`);
    }
    await settle(page);
    costs.push(await page.evaluate(() => ({ looks, animations: document.getAnimations().length })));
  }
  assert.deepEqual(costs[1], costs[0]);
  assert.ok(costs[0].looks > 0 && costs[0].looks < 60, JSON.stringify(costs));
});

everywhere('the place follows a long list as it scrolls under the pointer', async (t) => {
  const page = await sortPage(t, longBoard(1000));
  await carry(page, '#a', await center(page, '#n3').then(([x, y]) => [x, y - 9]));
  await page.evaluate(() => void (right.scrollTop = 50 * 700));
  await says(page, 'a is over position 704 of 1001 in right.');
  await settle(page);
  const [marker, above, below] = [await box(page, MARKER), await box(page, '#n702'), await box(page, '#n703')];
  assert.deepEqual([marker.top - above.bottom, below.top - marker.bottom].map(Math.round), [10, 10]);
  await page.mouse.up();
  await logs(page, ['a left:0 right:703']);
});

test('the keyboard keeps its place in view in a long list', async (t) => {
  const page = await sortPage(t, longBoard(12));
  await page.focus('#a');
  await keys(page, 'Space', 'ArrowRight', ...Array(12).fill('ArrowDown'));
  await says(page, 'a is over position 13 of 13 in right.');
  await eventually(async () => {
    const [marker, pane] = [await box(page, MARKER), await box(page, '#right')];
    assert.ok(marker.bottom - marker.top >= 39 && marker.bottom <= pane.bottom + 1, JSON.stringify([marker, pane]));
  });
});

everywhere("a hook hears each move, and the user's own ghost is centred on the pointer", async (t) => {
  const page = await sortPage(t, { name: 'hooked', html: `${BOARD}<p id="badge"></p>` });
  const [x, y] = (await center(page, '#e')).map(Math.round);
  await carry(page, '#a', [x, y + 9]);
  await eventually(async () => assert.equal(await page.textContent('[data-drag-ghost]'), `right Some(1) Some((${x}.0, ${y + 9}.0))`));
  const badge = await box(page, '#badge');
  assert.ok(Math.hypot(badge.x - x, badge.y - y - 9) <= 1, JSON.stringify(badge));
  await page.mouse.up();
  await eventually(async () => assert.equal(await page.locator('#badge').count(), 0));
  await page.evaluate(() => void (lines.length = 0));
  await page.focus('#a');
  await keys(page, 'Space', 'ArrowUp', 'ArrowDown', 'ArrowRight');
  await logs(page, ['lifted a', 'left Some(1)', 'right Some(1)']);
});
