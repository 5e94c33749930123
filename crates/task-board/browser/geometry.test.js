// Small screens, targets that are hidden in less obvious ways, zoom, and beacons.

import assert from 'node:assert/strict';
import {
  assertAccessible, assertOnScreen, box, center, colorsAt, eventually, everywhere, hugs, keys, phone, photograph,
  press, reachable, scenarioPage, settle, showing, start, test,
} from './harness/index.js';

const CARD = '.behaviors-tour-card';
const save = '<button id="save">Save</button>';

for (const [width, height] of [[320, 568], [360, 640], [375, 553], [568, 320], [667, 375]]) {
  test(`a long text leaves its target reachable wherever that is, at ${width} by ${height}`, async (t) => {
    const css = '#save { position: fixed; width: 110px; height: 90px; left: var(--x); top: var(--y) }';
    const page = await scenarioPage(t, { html: save, css, device: phone(width, height) });
    await start(page, 'tour wordy later');
    for (const across of [0, 0.5, 1]) {
      for (const down of [0, 0.25, 0.5, 0.75, 1]) {
        await page.evaluate(([x, y]) => void (save.style.cssText = `--x: ${x}px; --y: ${y}px`), [across * (width - 110), down * (height - 90)]);
        await hugs(page, '#save');
        await reachable(page, '#save');
        await assertOnScreen(page, CARD);
        if (across === 0.5 && down === 0.5) await photograph(page, `cramped-${width}x${height}`);
        await reachable(page, '.behaviors-tour-next');
      }
    }
  });
}

const MOVE = '.behaviors-tour-move';

/** The points of a grid over `#save` that the pointer cannot reach. */
const covered = (page) => page.evaluate(() => {
  const { left, top, right, bottom } = save.getBoundingClientRect();
  const spread = (from, to) => Array.from({ length: 21 }, (_, part) => from + 8 + ((to - from - 16) * part) / 20);
  const grid = spread(left, right).flatMap((x) => spread(top, bottom).map((y) => [x, y]));
  return grid.filter((at) => document.elementFromPoint(...at) !== save).map(String);
});

async function assertNothingStaysCovered(page, moveAside) {
  await settle(page);
  const before = await covered(page);
  if (before.length === 0) return assert.equal(await page.locator(`${MOVE}:visible`).count(), 0);
  await reachable(page, MOVE);
  await moveAside();
  await settle(page);
  assert.deepEqual((await covered(page)).filter((point) => before.includes(point)), []);
  await assertOnScreen(page, CARD);
  await reachable(page, '.behaviors-tour-next');
}

for (const [width, height] of [[320, 568], [375, 553], [568, 320], [667, 375]]) {
  test(`every part of a large target can be reached at ${width} by ${height}`, async (t) => {
    const css = '#save { position: fixed; inset: 0; width: auto; height: auto }';
    const page = await scenarioPage(t, { html: save, css, device: phone(width, height) });
    await start(page, 'tour wordy later');
    await assertAccessible(page);
    await photograph(page, `covering-${width}x${height}`);
    for (const inset of ['0', '100px 40px', '0 0 110px', '110px 0 0', '60px 0 0 180px', '130px 0 0']) {
      await page.evaluate((inset) => void (save.style.inset = inset), inset);
      await assertNothingStaysCovered(page, async () => page.touchscreen.tap(...(await center(page, MOVE))));
    }
  });
}

everywhere('the keyboard moves a card that covers its target, and back', async (t) => {
  const page = await scenarioPage(t, { html: save, css: '#save { position: fixed; inset: 0; width: 100%; height: 100% }' });
  await start(page, 'tour later');
  await settle(page);
  const before = await box(page, CARD);
  await assertNothingStaysCovered(page, () => keys(page, 'Tab', 'Enter'));
  assert.equal(Math.round((await box(page, CARD)).top), 12);
  await keys(page, 'Enter');
  await eventually(async () => assert.deepEqual(await box(page, CARD), before));
});

for (const [how, css, dir] of [
  ['a negative margin', 'aside { width: 250px; margin-left: -250px }'],
  ['a transform', 'aside { position: fixed; top: 0; width: 250px; translate: -100% }'],
  ['a fixed drawer on the right', 'aside { position: fixed; top: 0; left: 100%; width: 250px }'],
  ['a page that hides its overflow', 'body { overflow-x: hidden } aside { position: absolute; left: 100%; width: 250px }'],
  ['a right-to-left page', 'aside { width: 250px; margin-right: -250px }', 'rtl'],
  ['a collapsed box', 'aside { height: 0; overflow: hidden }'],
]) {
  everywhere(`a target that is put away by ${how} counts as missing until it comes out`, async (t) => {
    const page = await scenarioPage(t, { html: `<aside id="drawer">${save}</aside>`, css: `${css} aside.out { all: revert }`, dir });
    await start(page, 'tour patient');
    await settle(page);
    assert.equal(await page.locator(CARD).count(), 0);
    await page.evaluate(() => void (drawer.className = 'out'));
    await hugs(page, '#save');
  });
}

for (const [how, css, dir] of [
  ['to the right', '#pane { white-space: nowrap } #save { margin-left: 2000px }'],
  ['to the left of a right-to-left pane', '#pane { white-space: nowrap } #save { margin-right: 2000px }', 'rtl'],
  ['at the top of a reversed column', '#pane { display: flex; flex-direction: column-reverse } #save { flex: none; width: 90px; margin-bottom: 2000px }'],
]) {
  everywhere(`a target far ${how} is scrolled to`, async (t) => {
    const page = await scenarioPage(t, { html: `<div id="pane">${save}</div>`, css: `#pane { margin: 40px; height: 200px; overflow: auto } ${css}`, dir });
    await start(page, 'tour save');
    await showing(page, 'save');
    await reachable(page, '#save');
  });
}

for (const [bar, css, scrolled] of [
  ['a fixed header', 'header { position: fixed; top: 0 }', 980],
  ['a sticky header', 'header { position: sticky; top: 0 }', 980],
  ['a fixed footer', 'header { position: fixed; bottom: 0 }', 370],
]) {
  everywhere(`a target comes out from behind ${bar}`, async (t) => {
    const layout = 'main { height: 3000px } header { z-index: 1; width: 100%; height: 90px; background: #ccc } #save { position: absolute; left: 400px; top: 1000px }';
    const page = await scenarioPage(t, { html: `<header></header>${save}`, css: layout + css });
    await page.evaluate((y) => scrollTo(0, y), scrolled);
    assert.equal(await page.evaluate((at) => document.elementFromPoint(...at).localName, await center(page, '#save')), 'header');
    await start(page, 'tour save');
    await reachable(page, '#save');
    await hugs(page, '#save');
  });
}

/** The id or the class of what the pointer hits. Unlike a box, this means the same under zoom in every engine. */
const hitAt = (page, point) => page.evaluate((at) => (({ id, className }) => id || className)(document.elementFromPoint(...at)), point);

for (const [zoomed, zoom] of [['html', 0.8], ['body', 0.8], ['main', 1.5]]) {
  const css = `${zoomed} { zoom: ${zoom} } #save, .item { position: absolute; left: 500px; top: 200px; width: 100px; height: 100px; margin: 0 }`;
  const [left, top, side] = [500 * zoom, 200 * zoom, 100 * zoom];

  everywhere(`the light and the card are in place when ${zoomed} has a zoom of ${zoom}`, async (t) => {
    const page = await scenarioPage(t, { html: save, css });
    await start(page, 'tour later');
    await eventually(async () => {
      const diagonal = [[-12, -12], [4, 4], [side - 4, side - 4], [side + 12, side + 12]].map(([x, y]) => [left + x, top + y]);
      const points = [...diagonal, [left + side / 2, top + side + 18 + 6]];
      const hits = [];
      for (const point of points) hits.push(await hitAt(page, point));
      assert.deepEqual(hits, ['behaviors-tour-shade', 'save', 'save', 'behaviors-tour-shade', 'behaviors-tour-card']);
    });
  });

  everywhere(`the ghost is under the pointer when ${zoomed} has a zoom of ${zoom}`, async (t) => {
    const page = await scenarioPage(t, { html: '<p class="item" id="a">Apple</p>', css: `${css} [data-drag-ghost] { background: #f00; color: #f00 }` });
    await start(page, 'drag plain');
    await page.mouse.move(left + 10, top + 10);
    await page.mouse.down();
    await page.mouse.move(210, 410);
    await eventually(async () => {
      const colors = await colorsAt(page, [[196, 396], [204, 404], [196 + side, 396 + side], [204 + side, 404 + side]]);
      assert.deepEqual(colors, ['#ffffff', '#ff0000', '#ff0000', '#ffffff']);
    });
  });
}

const TIPS = '<p><button id="one">One</button></p><p><button id="two">Two</button></p><dialog id="modal">Modal</dialog>';
const beacon = (id) => `[data-step=${id}] .behaviors-tour-beacon`;
const beacons = (page, expected) => eventually(async () => {
  const visible = () => [...document.querySelectorAll('.behaviors-tour-beacon')]
    .filter((dot) => dot.checkVisibility({ visibilityProperty: true })).map((dot) => dot.ariaLabel).sort();
  assert.deepEqual(await page.evaluate(visible), expected);
});

async function twoTips(t) {
  const page = await scenarioPage(t, { html: TIPS, css: 'main { height: 3000px } p { margin: 0 90px 300px }' });
  await start(page, 'tour tip-one');
  await page.evaluate(() => void (window.second = scenarios.start('tour tip-two')));
  await beacons(page, ['one', 'two']);
  return page;
}

everywhere('while one beacon is open, the others hide', async (t) => {
  const page = await twoTips(t);
  await page.click(beacon('two'));
  await beacons(page, []);
  await press(page, 'Next');
  await beacons(page, ['one']);
});

everywhere('a beacon goes out of view with its target', async (t) => {
  const page = await twoTips(t);
  await page.evaluate(() => scrollTo(0, 250));
  await beacons(page, ['two']);
  await page.evaluate(() => scrollTo(0, 0));
  await beacons(page, ['one', 'two']);
  await eventually(async () => {
    const [dot, target] = [await box(page, beacon('one')), await box(page, '#one')];
    assert.ok(Math.hypot(dot.x - target.right, dot.y - target.top) < 2);
  });
});

everywhere('beacons hide while a modal dialog is open', async (t) => {
  const page = await twoTips(t);
  await page.evaluate(() => modal.showModal());
  await beacons(page, []);
  await page.evaluate(() => modal.close());
  await page.click(beacon('one'));
  await showing(page, 'one');
});
