// Tours and drags in shadow trees.

import assert from 'node:assert/strict';
import {
  carry, everywhere, focused, hugs, keys, logs, scenarioPage, settle, showing, start, takeCensus, test,
} from './harness/index.js';

const component = (id, inside, slotted = '') =>
  `<div id="${id}"><template shadowrootmode="open"><link rel="stylesheet" href="/test.css">${inside}</template>${slotted}</div>`;
const chooseInside = () => (window.chosen = () => document.querySelector('#outer').shadowRoot?.querySelector('#save'));
const PANE = '#pane { margin: 50px; width: 300px; height: 300px; overflow: auto } #save { display: block; margin: 200px 50px 700px }';

everywhere('Tab goes through nested and slotted controls in their drawn order', async (t) => {
  const inside = `<input id="first"><slot></slot>${component('inner', '<input id="last">')}`;
  const page = await scenarioPage(t, { html: `${component('save', inside, '<input id="slotted">')}<input id="outside">` });
  await start(page, 'tour later');
  const stops = [];
  for (const key of [...Array(5).fill('Tab'), ...Array(5).fill('Shift+Tab')]) stops.push(await keys(page, key).then(() => focused(page)));
  assert.deepEqual(stops, ['first', 'slotted', 'last', 'Skip', 'Later', 'Skip', 'last', 'slotted', 'first', 'Later']);
});

everywhere('a step can give the focus to a control in a shadow tree', async (t) => {
  const page = await scenarioPage(t, { html: component('save', '<input id="field">') });
  await start(page, 'tour focused');
  assert.equal(await focused(page), 'field');
});

test('a late target in a shadow tree is seen with no time passing', async (t) => {
  const page = await scenarioPage(t, { html: component('outer', '<p>Soon</p>'), init: chooseInside, fakeClock: true });
  await start(page, 'tour element');
  await page.evaluate(() => void (outer.shadowRoot.querySelector('p').id = 'save'));
  await showing(page, 'save');
});

test('so is one in a component that is defined late', async (t) => {
  const page = await scenarioPage(t, { html: '<late-one id="outer"></late-one>', init: chooseInside, fakeClock: true });
  await start(page, 'tour element');
  await page.evaluate(() => customElements.define('late-one', class extends HTMLElement {
    root = this.attachShadow({ mode: 'open' });
  }));
  await page.evaluate(() => outer.root.append(Object.assign(document.createElement('p'), { id: 'save', textContent: 'Here' })));
  await showing(page, 'save');
});

for (const [where, html, words] of [
  ['inside', component('outer', '<div id="pane"><button id="save">Save</button></div>'), 'element'],
  ['slotted into', component('outer', '<div id="pane"><slot></slot></div>', '<button id="save">Save</button>'), 'save'],
]) {
  everywhere(`the light follows a target ${where} a shadow tree's pane, and then the page is idle`, async (t) => {
    const page = await scenarioPage(t, { html, css: PANE, init: [chooseInside, takeCensus] });
    await start(page, `tour ${words}`);
    await hugs(page, '#save');
    await settle(page);
    await page.locator('#pane').evaluate((pane) => pane.scrollBy(0, 90));
    await hugs(page, '#save');
    await page.waitForFunction(async () => (await callbacksOverFrames(10)) === 0);
  });
}

const ITEM = '<p class="item" id="a" tabindex="0">Apple</p>';
const bin = (id, inside = '') => `<div class="bin" id="${id}" aria-label="${id}">${inside}</div>`;

for (const [where, html] of [
  ['in one shadow tree', component('board', bin('home', ITEM) + bin('near'))],
  ['in a shadow tree each', component('left', bin('home', ITEM)) + component('right', bin('near'))],
  ['that the items are slotted into', component('left', bin('home', '<slot></slot>'), ITEM) + component('right', bin('near', '<slot></slot>'))],
]) {
  everywhere(`the mouse and the keyboard drag between columns ${where}`, async (t) => {
    const page = await scenarioPage(t, { html, css: '.bin { height: 100px; width: 200px } .item { color: rgb(1, 2, 3) }' });
    await start(page, 'drag plain');
    await carry(page, '#a', '#near');
    assert.equal(await page.locator('[data-drag-ghost]').evaluate((ghost) => getComputedStyle(ghost).color), 'rgb(1, 2, 3)');
    await page.mouse.up();
    await logs(page, ['a on near']);
    await page.focus('#a');
    await keys(page, 'Space', 'ArrowRight', 'Space');
    await logs(page, ['a on near', 'a on near']);
  });
}
