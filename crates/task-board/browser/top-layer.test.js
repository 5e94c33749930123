// Tours and drags among the page's own dialogs, popovers and fullscreen elements.

import assert from 'node:assert/strict';
import {
  box, carry, center, colorsAt, eventually, everywhere, hugs, logs, press, reachable, scenarioPage, settle, showing,
  start, test,
} from './harness/index.js';

const CARD = '.behaviors-tour-card';
const FINISHED = ['Next', 'ended Finished(())'];
const save = '<button id="save">Save</button>';
const menu = `<button id="open" popovertarget="menu">Open</button>
  <div id="menu" popover><p id="one">1</p><p id="two">2</p><button id="three">3</button></div>`;
const component = (inside, slotted = '') => `<div id="component"><template shadowrootmode="open">${inside}</template>${slotted}</div>`;
const isOpen = (page, selector) => page.locator(selector).evaluate((element) => element.matches(':popover-open, :modal'));

const cardIsOnTop = (page) => eventually(async () => {
  const { x, top } = await box(page, CARD);
  assert.deepEqual(await colorsAt(page, [[x, top + 9]]), ['#ffffff']);
});

for (const [where, html, init] of [
  ['slotted into', component('<dialog><slot></slot></dialog>', save), undefined],
  ['inside', component(`<dialog>${save}</dialog>`), () => (window.chosen = () => component.shadowRoot.querySelector('#save'))],
]) {
  everywhere(`Next works at a target ${where} a web component's modal dialog`, async (t) => {
    const page = await scenarioPage(t, { html, init });
    await page.locator('dialog').evaluate((dialog) => dialog.showModal());
    await start(page, init ? 'tour element later' : 'tour later');
    await hugs(page, '#save');
    await reachable(page, '#save');
    await press(page, 'Later');
    await logs(page, FINISHED);
  });
}

everywhere('Next works in stacked dialogs whose upper one comes first, and when that closes', async (t) => {
  const html = '<dialog id="upper"><p id="one">1</p></dialog><dialog id="lower"><p id="two">2</p><p id="three">3</p></dialog>';
  const page = await scenarioPage(t, { html });
  await page.evaluate(() => (lower.showModal(), upper.showModal()));
  await start(page, 'tour three');
  await press(page, 'Next');
  await page.evaluate(() => upper.close());
  await reachable(page, '#two');
  await press(page, 'Next');
  await press(page, 'Done');
  await logs(page, ['ended Finished(())']);
});

/** A page whose `#stage` goes fullscreen on the key F. */
async function stagePage(t, html) {
  const page = await scenarioPage(t, { html, css: '#stage { background: #246 } #save { margin: 90px }' });
  await page.evaluate(() => addEventListener('keydown', ({ key }) => key === 'f' && stage.requestFullscreen()));
  const goFullscreen = async () => {
    await page.keyboard.press('f');
    await page.waitForFunction(() => document.fullscreenElement === stage);
  };
  return [page, goFullscreen];
}

for (const when of ['before', 'during']) {
  everywhere(`Next works when an element goes fullscreen ${when} the tour`, async (t) => {
    const [page, goFullscreen] = await stagePage(t, `<div id="stage">${save}</div>`);
    if (when === 'before') await goFullscreen();
    await start(page, 'tour later');
    if (when === 'during') await goFullscreen();
    await hugs(page, '#save');
    await cardIsOnTop(page);
    await press(page, 'Later');
    await logs(page, FINISHED);
  });
}

everywhere('Next works over a fullscreen canvas, which takes no children', async (t) => {
  const [page, goFullscreen] = await stagePage(t, '<canvas id="stage"></canvas>');
  await page.evaluate(() => void (window.chosen = () => stage));
  await start(page, 'tour element later');
  await goFullscreen();
  await cardIsOnTop(page);
  await page.mouse.click(...(await center(page, '.behaviors-tour-next')));
  await logs(page, FINISHED);
});

for (const [kind, html] of [
  ['a manual popover', '<div id="cover" popover="manual">Cover</div>'],
  ['an auto popover', '<div id="cover" popover>Cover</div>'],
  ['a popover in a shadow tree', component('<link rel="stylesheet" href="/test.css"><div id="cover" popover="manual">Cover</div>')],
  ['a modal dialog', '<dialog id="cover">Cover</dialog>'],
]) {
  everywhere(`${kind} that opens in mid-step does not cover the card`, async (t) => {
    const css = '#cover { width: 100vw; height: 100vh; max-width: none; max-height: none; background: #246 }';
    const page = await scenarioPage(t, { html: save + html, css });
    await start(page, 'tour later');
    await settle(page);
    await page.locator('#cover').evaluate((cover) => (cover.showModal ? cover.showModal() : cover.showPopover()));
    await cardIsOnTop(page);
    await press(page, 'Later');
    await logs(page, FINISHED);
  });
}

everywhere("a popover menu stays open through Next, Back, and clicks on the card's text and on the dimming", async (t) => {
  const page = await scenarioPage(t, { html: menu });
  await page.click('#open');
  await start(page, 'tour three');
  await page.click('.behaviors-tour-title');
  await page.mouse.click(20, 600);
  for (const name of ['Next', 'Back', 'Next', 'Next']) await press(page, name);
  await showing(page, 'three');
  await reachable(page, '#three');
  await press(page, 'Done');
  await logs(page, ['ended Finished(())']);
  assert.ok(await isOpen(page, '#menu'));
});

everywhere("the menu that a step's target opens is lit, and the tour outlives it", async (t) => {
  const page = await scenarioPage(t, { html: menu.replace('id="open"', 'id="save"') });
  await start(page, 'tour plain');
  await page.click('#save');
  await reachable(page, '#three');
  await page.evaluate(() => menu.remove());
  await press(page, 'Next');
  await logs(page, ['ended Finished(())']);
});

everywhere('Escape closes an open popover first, and only then ends the tour', async (t) => {
  const page = await scenarioPage(t, { html: menu.replace('id="open"', 'id="save"') });
  await start(page, 'tour plain');
  await page.click('#save');
  await reachable(page, '#three');
  await page.keyboard.press('Escape');
  await eventually(async () => assert.ok(!(await isOpen(page, '#menu'))));
  await settle(page);
  await logs(page, []);
  await page.keyboard.press('Escape');
  await logs(page, ['ended Quit { reason: Escape, step: "save" }']);
});

test('the Escape that ends a text composition is not for the tour', async (t) => {
  const page = await scenarioPage(t, { html: '<input id="save">' });
  await start(page, 'tour later');
  await page.focus('#save');
  // Safari has ended the composition by then, and says so only by this code.
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Escape', windowsVirtualKeyCode: 229 });
  await settle(page);
  await logs(page, []);
  await page.keyboard.press('Escape');
  await logs(page, ['ended Quit { reason: Escape, step: "save" }']);
});

everywhere("a page's bare ::backdrop rule dims nothing during a drag or a tour", async (t) => {
  const html = `<div class="bin"><p class="item" id="a">Apple</p></div>${save}`;
  const page = await scenarioPage(t, { html, css: '::backdrop { display: block; background: #000 }' });
  const backdrops = () => page.evaluate(() =>
    [...document.querySelectorAll(':popover-open')].map((layer) => getComputedStyle(layer, '::backdrop').display));
  await start(page, 'drag plain');
  await carry(page, '#a', [300, 300]);
  await page.locator('[data-drag-ghost]').waitFor();
  await page.evaluate(() => void (window.second = scenarios.start('tour undimmed')));
  assert.deepEqual(await backdrops(), ['none', 'none']);
});

for (const [kind, html, open] of [
  ['a modal dialog', `<dialog id="upper">${save}</dialog>`, () => upper.showModal()],
  ['a popover', `<div id="upper" popover>${save}</div>`, () => upper.showPopover()],
  ['a fixed bar', `<div id="bar">${save}</div>`, () => {}],
]) {
  everywhere(`a target in ${kind} is not clipped by the overflow around that`, async (t) => {
    const css = '#clip { width: 50px; height: 50px; overflow: hidden } #bar { position: fixed; top: 300px; left: 300px }';
    const page = await scenarioPage(t, { html: `<div id="clip">${html}</div>`, css });
    await page.evaluate(open);
    await start(page, 'tour later');
    await hugs(page, '#save');
    await reachable(page, '#save');
  });
}

everywhere('a drag inside a modal dialog has its ghost and its announcements there', async (t) => {
  const html = '<dialog id="modal"><div class="bin"><p class="item" id="a">Apple</p></div><p class="bin" id="near">Near</p></dialog>';
  const page = await scenarioPage(t, { html });
  await start(page, 'drag plain');
  await page.evaluate(() => modal.showModal());
  await carry(page, '#a', '#near');
  await page.locator('dialog [data-drag-ghost]').waitFor();
  await page.mouse.up();
  await logs(page, ['a on near']);
  assert.equal(await page.textContent('dialog [aria-live]'), 'Dropped Apple on Near.');
});
