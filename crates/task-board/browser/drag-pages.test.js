// Dragging on pages that are not plain: snapping panes, long columns, tables, canvases and nested drags.

import assert from 'node:assert/strict';
import {
  assertOnScreen, box, carry, center, colorsAt, eventually, everywhere, focused, keys, logs, scenarioPage, settle,
  start, test,
} from './harness/index.js';

const ITEM = '<p class="item" id="a" tabindex="0">Apple</p>';

async function dragPage(t, options, name = 'plain') {
  const page = await scenarioPage(t, options);
  await start(page, `drag ${name}`);
  return page;
}

everywhere('a snapping pane scrolls by degrees, and snaps again after the drag', async (t) => {
  const page = await dragPage(t, {
    html: `<div id="pane"><div class="bin">${ITEM}</div>${'<div class="bin"></div>'.repeat(30)}</div>`,
    css: `#pane { display: flex; width: 500px; margin: 50px; overflow: auto; scroll-snap-type: x mandatory }
      .bin { flex: 0 0 300px; height: 200px; scroll-snap-align: start }`,
  });
  await page.evaluate(() => ((window.stops = [0]), pane.addEventListener('scroll', () => stops.push(pane.scrollLeft))));
  const { right, y } = await box(page, '#pane');
  await carry(page, '#a', [right - 20, y]);
  await page.waitForFunction(() => stops.at(-1) > 400);
  const stops = await page.evaluate(() => stops);
  const longest = Math.max(...stops.slice(1).map((stop, index) => stop - stops[index]));
  assert.ok(longest < 150, `it leapt ${longest} px`);
  await page.mouse.up();
  await page.waitForFunction(() => getComputedStyle(pane).scrollSnapType === 'x mandatory');
});

everywhere('a pane goes on scrolling while the pointer is past its edge', async (t) => {
  const page = await dragPage(t, {
    html: `<div id="pane" class="bin">${ITEM}</div>`,
    css: '#pane { width: 300px; height: 200px; margin: 50px; overflow: auto } #a { margin-bottom: 900px }',
  });
  const { x, bottom } = await box(page, '#pane');
  await carry(page, '#a', [x, bottom + 80]);
  await page.waitForFunction(() => pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1);
});

const LONG = {
  html: `<div id="board"><div class="bin" id="home">${'<p>Filler</p>'.repeat(40)}${ITEM}${'<p>Filler</p>'.repeat(40)}</div>
    <div class="bin" id="near">${'<p>Filler</p>'.repeat(90)}</div></div><div class="bin" id="far">Far</div>`,
  css: '#board { display: flex } .bin { width: 300px } #far { margin-top: 900px }',
};

everywhere('the documented example keeps the focus on a card that the keyboard has moved', async (t) => {
  const page = await dragPage(t, LONG, 'documented');
  await page.focus('#a');
  for (const [arrow, bin] of [['ArrowRight', 'near'], ['ArrowLeft', 'home']]) {
    await keys(page, 'Space', arrow, 'Space');
    await eventually(async () => assert.deepEqual([await page.evaluate(() => a.parentNode.id), await focused(page)], [bin, 'a']));
    await assertOnScreen(page, '#a');
  }
});

test('the focus also goes to a card that a framework renders anew', async (t) => {
  const page = await dragPage(t, { ...LONG, fakeClock: true });
  await page.focus('#a');
  await keys(page, 'Space', 'ArrowRight', 'Space');
  await page.evaluate(() => ((twin) => (a.remove(), near.append(twin)))(a.cloneNode(true)));
  await eventually(async () => assert.equal(await focused(page), 'a'));
});

everywhere('the page stays still between long columns, and Escape brings the card back into view', async (t) => {
  const page = await dragPage(t, LONG);
  await page.focus('#a');
  await settle(page);
  const scrolled = () => page.evaluate(() => scrollY);
  const before = await scrolled();
  await keys(page, 'Space', 'ArrowRight');
  await page.locator('#near[data-drop-target]').waitFor();
  assert.equal(await scrolled(), before);
  await keys(page, 'ArrowRight');
  await eventually(() => assertOnScreen(page, '#far'));
  await keys(page, 'Escape');
  await eventually(() => assertOnScreen(page, '#a'));
  assert.equal(await focused(page), 'a');
});

for (const collapse of ['separate', 'collapse']) {
  everywhere(`a row's ghost keeps its columns, in a table whose borders ${collapse}`, async (t) => {
    const page = await dragPage(t, {
      html: `<table><tbody class="bin"><tr><td>A much longer first cell than that<td>B<td>And a long last one
        <tr class="item" id="a"><td>x<td>y<td>z</table>`,
      css: `table { width: 700px; border-spacing: 7px; border-collapse: ${collapse} } table td { padding: 9px; border: 1px solid }`,
    });
    const [x, y] = (await center(page, '#a')).map(Math.round);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 100);
    for (const cell of [1, 2, 3]) {
      const [copy, original] = [await box(page, `[data-drag-ghost] > :nth-child(${cell})`), await box(page, `#a > :nth-child(${cell})`)];
      const errors = [copy.left - 30 - original.left, copy.right - 30 - original.right, copy.top - 100 - original.top];
      assert.ok(errors.every((error) => Math.abs(error) <= 2), `cell ${cell} is off by ${errors}`);
    }
  });
}

test("the ghost of a list's item has no bullet if the item has none", async (t) => {
  const page = await dragPage(t, { html: '<ul><li class="item" id="a">Apple</ul>', css: 'ul { list-style: none }' });
  await carry(page, '#a', [400, 400]);
  const bullet = () => page.evaluate(() => getComputedStyle(document.querySelector('[data-drag-ghost]')).listStyleType);
  await eventually(async () => assert.equal(await bullet(), 'none'));
});

everywhere("a ghost shows its item's canvas and choices, and leaves its radio button checked", async (t) => {
  const page = await dragPage(t, {
    html: `<div class="item" id="a"><canvas id="chart" width="80" height="80"></canvas>
      <select id="size"><option>S<option>L</select><input type="radio" name="pick" id="pick" checked></div>`,
  });
  await page.evaluate(() => {
    Object.assign(chart.getContext('2d'), { fillStyle: '#f00' }).fillRect(0, 0, 80, 80);
    size.value = 'L';
  });
  await carry(page, '#chart', [400, 400]);
  await eventually(async () => assert.deepEqual(await colorsAt(page, [[400, 400]]), ['#ff0000']));
  assert.deepEqual(await page.evaluate(() => [document.querySelector('[data-drag-ghost] select').value, pick.checked]), ['L', true]);
});

for (const names of [['plain', 'bins'], ['bins', 'plain']]) {
  everywhere(`one press starts one drag among cards in draggable columns, with ${names[0]} started first`, async (t) => {
    const page = await dragPage(t, {
      html: `<div class="shelf" id="shelf"><div class="bin" id="home" tabindex="0"><h2>Home</h2>${ITEM}</div><p class="bin" id="near">Near</p></div>`,
    }, names[0]);
    await page.evaluate((name) => void (window.second = scenarios.start(`drag ${name}`)), names[1]);
    const lines = [];
    for (const [grip, line] of [['#a', 'a on near'], ['h2', 'home on shelf']]) {
      await carry(page, grip, '#near');
      await page.locator('[data-drag-ghost]').first().waitFor();
      assert.equal(await page.locator('[data-drag-ghost]').count(), 1);
      await page.mouse.up();
      await logs(page, (lines.push(line), lines));
    }
    await page.focus('#a');
    await keys(page, 'Space', 'ArrowRight', 'Space');
    await settle(page);
    await logs(page, [...lines, 'a on near']);
    assert.equal(await page.locator('[data-dragging]').count(), 0);
  });
}

test('a column is named by its label, heading or own text, and never by its cards', async (t) => {
  const card = '<div class="item"><h3>Some card</h3></div>';
  const page = await dragPage(t, {
    html: `${ITEM}<p id="label">Labelled</p><div class="bin" aria-labelledby="label">${card}</div>
      <div class="bin">${card}<header><h2>Headed</h2><button>Add</button></header></div>
      <div class="bin"><b>Plain</b> <i hidden>secret</i>${card}</div>
      <div class="bin">${card}${card}</div>
      <div class="bin">${'word '.repeat(99)}</div>`,
  });
  await page.focus('#a');
  await keys(page, 'Space');
  for (const name of ['Labelled', 'Headed', 'Plain', 'number 4 of 5', Array(12).fill('word').join(' ')]) {
    await keys(page, 'ArrowDown');
    assert.equal(await page.textContent('[aria-live]'), `Apple is over ${name}.`);
  }
});
