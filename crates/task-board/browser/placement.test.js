// Where the spotlight and the popover go, and how they look.

import assert from 'node:assert/strict';
import {
  DESKTOP, PHONE, assertAccessible, assertOnScreen, box, center, eventually, everywhere, logs, press, scenarioPage,
  settle, showing, spotlit, start, takeCensus, test,
} from './harness/index.js';

const CARD = '.behaviors-tour-card';
const save = '<button id="save">Save</button>';
const at = (place) => `#save { position: absolute; width: 80px; height: 40px; ${place} }`;
const MIDDLE = at('left: 500px; top: 330px');
const LOW = at('left: 500px; bottom: 90px');
const fallbacks = (list) => `.behaviors-tour ${CARD} { position-try-fallbacks: ${list} }`;

async function oneStep(t, options, words = 'save') {
  const page = await scenarioPage(t, { html: save, css: MIDDLE, ...options });
  await start(page, `tour ${words}`);
  if (!options.fakeClock) await settle(page);
  return page;
}

const style = (page, selector, property) =>
  page.locator(selector).evaluate((element, property) => getComputedStyle(element)[property], property);

for (const [name, words, options, side] of [
  ["takes a theme's first fallback", 'save', { css: LOW + fallbacks('left, top') }, 'left'],
  ["takes a theme's own @position-try", 'save', { css: `${LOW} ${fallbacks('--mine')} @position-try --mine { position-area: right }` }, 'right'],
  ['takes a fallback by its name', 'save', { css: LOW + fallbacks('--tour-start !important') }, 'left'],
  ["keeps its side before a theme's fallbacks", 'top align-start', { css: MIDDLE + fallbacks('left') }, 'above'],
  ["stays off its target when a theme's fallbacks do not fit", 'save', { css: at('left: 500px; bottom: 10px') + fallbacks('flip-inline') }, 'above'],
  ['sits below', 'save', {}, 'below'],
  ['sits above', 'top', {}, 'above'],
  ['sits at the start', 'start', {}, 'left'],
  ['sits at the start of a right-to-left page', 'start', { dir: 'rtl' }, 'right'],
  ['flips up', 'save', { css: at('left: 500px; bottom: 10px') }, 'above'],
  ['flips across', 'end', { css: at('right: 10px; top: 330px') }, 'left'],
  ['shifts off the left edge', 'save', { css: at('left: 0; top: 90px') }, 'below'],
  ['shifts off the right edge', 'align-start', { css: at('right: 0; top: 90px') }, 'below'],
  ['goes beside a tall target', 'save', { css: at('left: 20px; top: 10px; height: 680px') }, 'right'],
  ['goes below on a phone', 'end', { css: at('left: 150px; top: 90px'), device: PHONE }, 'below'],
  ['flips down', 'top', { css: at('right: 0; top: 90px') }, 'below'],
  ['goes below on a right-to-left phone', 'start', { css: at('left: 150px; top: 90px'), device: PHONE, dir: 'rtl' }, 'below'],
]) {
  (options.device ? test : everywhere)(`the popover ${name}`, async (t) => {
    const page = await oneStep(t, options, words);
    const [card, target] = [await box(page, CARD), await box(page, '#save')];
    const [gap, edge] = {
      below: [card.top - target.bottom, 'top'],
      above: [target.top - card.bottom, 'bottom'],
      left: [target.left - card.right, 'right'],
      right: [card.left - target.right, 'left'],
    }[side];
    assert.equal(Math.round(gap), 18);
    assert.equal(await page.getAttribute(CARD, 'data-arrow'), edge);
    await assertOnScreen(page, CARD);
  });
}

everywhere("a theme's fallback holds while a modal dialog opens and closes around the tour", async (t) => {
  const page = await oneStep(t, { html: `${save}<dialog id="modal">Modal</dialog>`, css: LOW + fallbacks('left') });
  const before = await box(page, CARD);
  for (const change of ['showModal', 'close']) {
    await page.evaluate((change) => modal[change](), change);
    await settle(page);
    assert.deepEqual(await box(page, CARD), before);
  }
  assert.equal(await page.getAttribute(CARD, 'data-arrow'), 'right');
});

test('the popover lines up with the start of its target', async (t) => {
  for (const [words, dir, edge] of [['align-start', 'ltr', 'left'], ['align-start', 'rtl', 'right'], ['end align-start', 'ltr', 'top']]) {
    const page = await oneStep(t, { dir }, words);
    assert.equal((await box(page, CARD))[edge], (await box(page, '.behaviors-tour-spotlight'))[edge]);
  }
});

test('the popover docks when no side has room', async (t) => {
  const page = await oneStep(t, { css: at('left: 0; top: 0; width: 100%; height: 3000px'), device: PHONE });
  await assertOnScreen(page, CARD);
  assert.equal(Math.round((await box(page, CARD)).bottom), 667 - 12);
});

test("a target is scrolled out from under the page's scroll padding", async (t) => {
  const css = `html { scroll-padding-top: 100px } main { height: 3000px } ${at('left: 500px; top: 1000px')}`;
  const page = await scenarioPage(t, { html: save, css });
  await page.evaluate(() => scrollTo(0, 980));
  await start(page, 'tour save');
  assert.equal((await box(page, '#save')).top, 100);
});

test('a re-rendered target is followed through a scroll, and a click on it advances', async (t) => {
  const page = await oneStep(t, { css: `${MIDDLE} main { height: 2000px } #save.new { left: 200px }` });
  await page.evaluate(() => {
    const [old, twin] = [save, save.cloneNode(true)];
    twin.className = 'new';
    twin.onclick = () => log('saved');
    old.replaceWith(twin);
  });
  await spotlit(page, '#save');
  await page.mouse.wheel(0, 150);
  await page.waitForFunction(() => scrollY === 150);
  await spotlit(page, '#save');
  await page.mouse.click(...(await center(page, '#save')));
  await logs(page, ['saved', 'Done(())', 'ended Finished(())']);
});

test('a target 700 px down a 300 px pane, far down the page, is scrolled to and tracked', async (t) => {
  const css = `#pane { margin: 1500px 100px; width: 300px; height: 300px; overflow: auto }
    #save { display: block; margin: 700px 50px; height: 40px }`;
  const page = await oneStep(t, { html: `<div id="pane">${save}</div>`, css });
  await spotlit(page, '#save');
  const scrolled = await page.evaluate(() => pane.scrollTop);
  assert.ok(scrolled > 400);
  await page.mouse.move(...(await center(page, '#save')));
  await page.mouse.wheel(0, 60);
  await page.waitForFunction((top) => pane.scrollTop === top, scrolled + 60);
  await spotlit(page, '#save');

  await page.evaluate(() => (pane.scrollTop = 0));
  await settle(page);
  const light = await box(page, '.behaviors-tour-spotlight');
  assert.equal(light.top, light.bottom, 'nothing is lit while the pane hides the target');
  await assertOnScreen(page, CARD);
});

test('a step can leave the scrolling to the user', async (t) => {
  const page = await oneStep(t, { css: at('left: 500px; top: 3000px') }, 'still');
  assert.equal(await page.evaluate(() => scrollY), 0);
  await assertOnScreen(page, CARD);
});

test('the spotlight follows a resize and a transition, and then the page is idle', async (t) => {
  const css = `${at('right: 30%; top: 200px; transition: top 0.3s')} #save.low { top: 400px }`;
  const page = await oneStep(t, { css, init: takeCensus });
  await page.setViewportSize({ width: 600, height: 500 });
  await spotlit(page, '#save');
  await page.evaluate(() => (save.className = 'low'));
  await settle(page);
  await spotlit(page, '#save');
  await assertOnScreen(page, CARD);
  assert.equal(await page.evaluate(() => callbacksOverFrames(20)), 0);
  const { timers, frames } = await page.evaluate(() => census());
  assert.deepEqual([timers, frames], [0, 0]);
});

everywhere('a target inside a modal dialog can be shown and used', async (t) => {
  const page = await scenarioPage(t, { html: `<dialog id="modal" aria-label="Modal">${save}</dialog>` });
  await page.evaluate(() => modal.showModal());
  await start(page, 'tour later');
  await spotlit(page, '#save');
  await press(page, 'Later');
  await logs(page, ['Next', 'ended Finished(())']);
});

everywhere('a target inside a shadow tree is given as an element', async (t) => {
  const page = await scenarioPage(t, { html: '<p id="outer"></p>' });
  await page.evaluate(() => {
    const inner = outer.attachShadow({ mode: 'open' }).appendChild(document.createElement('button'));
    inner.textContent = 'Inner';
    window.chosen = () => inner;
  });
  await start(page, 'tour element');
  await showing(page, 'save');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await logs(page, ['Done(())', 'ended Finished(())']);
});

test('of two matches, the visible one is the target', async (t) => {
  const page = await oneStep(t, { html: '<a id="save" hidden>Old</a>' + save });
  await spotlit(page, 'button#save');
});

everywhere('further elements are lit, also where they overlap, and nothing between them', async (t) => {
  const html = `<div class="also" id="around">${save}</div><p id="dark">Dark</p><p class="also" id="apart">Lit</p>`;
  const page = await oneStep(t, { html, css: 'p, div { padding: 20px }' }, 'also');
  const hit = async (selector) =>
    page.evaluate((at) => document.elementFromPoint(...at).id, await center(page, selector));
  assert.deepEqual([await hit('#save'), await hit('#around'), await hit('#apart'), await hit('#dark')],
    ['save', 'around', 'apart', '']);
});

test('CSS variables theme a step', async (t) => {
  const theme = '.themed { --tour-background: #ffe; --tour-spotlight-padding: 1rem; --tour-width: 200px }';
  const page = await oneStep(t, { css: MIDDLE + theme }, 'themed');
  assert.equal(await style(page, CARD, 'backgroundColor'), 'rgb(255, 255, 238)');
  assert.equal(await style(page, CARD, 'width'), '200px');
  assert.equal((await box(page, '.behaviors-tour-spotlight')).left, 500 - 16);
});

test('dark mode and reduced motion are followed', async (t) => {
  const page = await oneStep(t, { device: DESKTOP }, 'later');
  const look = async () => [await style(page, CARD, 'backgroundColor'), await style(page, CARD, 'transitionDuration')];
  assert.deepEqual(await look(), ['rgb(255, 255, 255)', '0.25s']);
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  assert.deepEqual(await look(), ['rgb(38, 42, 56)', '0s']);
  await assertAccessible(page);
});

test('a smooth page scrolls smoothly, unless motion is reduced', async (t) => {
  const css = `html { scroll-behavior: smooth } ${at('left: 500px; top: 3000px')} main { height: 4000px }`;
  for (const [reducedMotion, hasJumped] of [['no-preference', false], ['reduce', true]]) {
    const page = await scenarioPage(t, { html: save, css, device: { ...DESKTOP, reducedMotion } });
    await start(page, 'host link');
    assert.equal(await page.evaluate(() => ((window.tour = scenarios.start('tour save')), scrollY > 0)), hasJumped);
    await eventually(() => assertOnScreen(page, '#save'));
    await spotlit(page, '#save');
  }
});

test('strings are text, and markup comes as an element', async (t) => {
  const page = await oneStep(t, { html: `${save}<em class="chosen">Real</em>` }, 'markup');
  assert.match(await page.textContent(CARD), /^<b>x<\/b><img src=x>Real/);
  assert.equal(await page.locator(`${CARD} :is(b, img)`).count(), 0);
  assert.equal(await page.locator(`${CARD} em`).count(), 1);
});

everywhere('a beacon leaves the page alone until it is pressed', async (t) => {
  const page = await oneStep(t, {}, 'beacon');
  assert.equal(await page.locator(CARD).count(), 0);
  const [dot, target] = [await box(page, '.behaviors-tour-beacon'), await box(page, '#save')];
  assert.deepEqual([dot.x, dot.y], [target.right, target.top]);
  await page.click('h1');
  await assertAccessible(page);
  await page.click('.behaviors-tour-beacon');
  await showing(page, 'save');
  await spotlit(page, '#save');
});

everywhere('the spotlight takes a padding for each side and a radius for each corner', async (t) => {
  const css = `${MIDDLE} :root { --tour-spotlight-padding: 10px 30px 20px -8px; --tour-spotlight-radius: 0 25px }`;
  const page = await oneStep(t, { css });
  const { left, top, right, bottom } = await box(page, '.behaviors-tour-spotlight');
  assert.deepEqual([left, top, right, bottom], [508, 320, 610, 390]);
  const corners = [[left + 2, top + 2], [right - 2, top + 2], [right - 2, bottom - 2], [left + 2, bottom - 2]];
  const isDimmed = (points) => points.map(([x, y]) => document.elementFromPoint(x, y).matches('.behaviors-tour-shade'));
  assert.deepEqual(await page.evaluate(isDimmed, corners), [false, true, false, true]);
});

test('a target in an iframe is scrolled to, followed and clicked', async (t) => {
  const inside = "<link rel=stylesheet href=/test.css><p></p><button id=inner>Inner</button><p></p>";
  const page = await oneStep(t, {
    html: `<iframe title="Frame" srcdoc="${inside}"></iframe>`,
    css: 'iframe { margin: 40px 200px; border: 9px solid; padding: 11px 13px; height: 250px } p { height: 600px }',
    init: () => (window.chosen = () => frames[0].document.querySelector('#inner')),
  }, 'element');
  const inner = page.frameLocator('iframe').locator('#inner');
  const hugs = () => eventually(async () => {
    const [light, { x, y }] = [await box(page, '.behaviors-tour-spotlight'), await inner.boundingBox()];
    assert.ok(Math.abs(light.left + 6 - x) <= 1 && Math.abs(light.top + 6 - y) <= 1, JSON.stringify([light, x, y]));
  });
  await hugs();
  await page.evaluate(() => frames[0].scrollBy(0, 50));
  await hugs();
  await inner.click();
  await logs(page, ['Done(())', 'ended Finished(())']);
});

/** A step at a button in an iframe. */
async function framedStep(t) {
  const page = await oneStep(t, {
    html: '<iframe title="Frame" srcdoc="<button>Inner</button>"></iframe>',
    init: () => (window.chosen = () => document.querySelector('iframe').contentDocument?.querySelector('button')),
  }, 'element');
  await showing(page, 'save');
  return page;
}

for (const [how, change] of [
  ['reloaded', (frame) => new Promise((done) => ((frame.onload = done), frame.contentWindow.location.reload()))],
  ['replaced', (frame) => new Promise((done) => frame.replaceWith(Object.assign(frame.cloneNode(), { onload: done })))],
]) {
  test(`a click counts in an iframe that was ${how}`, async (t) => {
    const page = await framedStep(t);
    await page.locator('iframe').evaluate(change);
    await settle(page);
    await page.frameLocator('iframe').locator('button').click();
    await logs(page, ['Done(())', 'ended Finished(())']);
  });
}

test('the tour goes on when its iframe leaves for another origin', async (t) => {
  const page = await framedStep(t);
  await page.locator('iframe').evaluate((frame) => ((frame.sandbox = ''), frame.contentWindow.location.reload()));
  await logs(page, ['TargetMissing { step: "save" }', 'Missing', 'ended Finished(())']);
});

test('a target that comes late in an iframe is seen at once', async (t) => {
  const page = await framedStep(t);
  for (const isHidden of [true, false]) {
    await page.evaluate((isHidden) => (chosen().hidden = isHidden), isHidden);
    await settle(page);
    await settle(page);
    assert.equal(await page.locator('.behaviors-tour[data-anchored]').count(), isHidden ? 0 : 1);
  }
});
