import assert from 'node:assert/strict';
import {
  PHONE, assertAccessible, box, carry, center, eventually, everywhere, holdings, logs, scenarioPage, settle, start,
  takeCensus, test, touchScreen,
} from './harness/index.js';

const html = `
  <div class="bin" id="home" role="group" aria-label="Home">
    <div class="item" id="a" tabindex="0">Apple <span class="grip" tabindex="0">::</span></div>
  </div>
  <div class="bin" id="near" role="group" aria-label="Near"></div>
  <div id="pane" tabindex="0"><div class="bin" id="far">Far</div></div>`;
const css = `main { padding: 0 60px; height: 2000px } .bin { height: 100px; width: 250px; border: 1px solid }
  .item { padding: 30px } #pane { height: 200px; width: 260px; overflow: auto } #far { margin-top: 500px }`;

async function board(t, { name = 'plain', ...options } = {}) {
  const page = await scenarioPage(t, { html, css, ...options });
  await page.evaluate(() => document.addEventListener('click', () => log('click')));
  await start(page, `drag ${name}`);
  return page;
}

const grab = (page, to) => carry(page, '#a', to);

async function hold(page) {
  const [touch, from] = [await touchScreen(page), await center(page, '#a')];
  await touch.down(from);
  await page.locator('[data-dragging]').waitFor();
  return [touch, from];
}

const traces = (page) => page.locator('[data-dragging], [data-drop-target], [data-drag-ghost]').count();
const said = (page) => page.locator('[aria-live]').textContent();

everywhere('the ghost follows the mouse, and the target under it is marked', async (t) => {
  const page = await board(t);
  await grab(page, '#near');
  await eventually(async () => {
    const [ghost, near] = [await box(page, '[data-drag-ghost]'), await box(page, '#near')];
    assert.ok(Math.hypot(ghost.x - near.x, ghost.y - near.y) <= 2, JSON.stringify([ghost, near]));
  });
  assert.equal(await page.locator('[data-drop-target]').getAttribute('id'), 'near');
  await assertAccessible(page);
  await page.mouse.up();
  await logs(page, ['a on near']);
  assert.equal(await traces(page), 0);
  assert.equal(await page.evaluate(() => String(getSelection())), '');
});

everywhere('40 px is a drop and no click; 2 px is a click and no drop', async (t) => {
  const page = await board(t);
  const [x, y] = await center(page, '#a');
  for (const [distance, lines] of [[40, ['a on home']], [2, ['a on home', 'click']]]) {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + distance, y);
    await page.mouse.up();
    await settle(page);
    await logs(page, lines);
  }
});

everywhere('letting go outside every target cancels', async (t) => {
  const page = await board(t);
  await grab(page, 'h1');
  await page.mouse.up();
  await logs(page, ['a NoTarget']);
});

test('the right button drags nothing', async (t) => {
  const page = await board(t);
  await page.mouse.move(...(await center(page, '#a')));
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(...(await center(page, '#near')));
  assert.equal(await traces(page), 0);
});

everywhere('Escape puts the item back at once, and the release is no click', async (t) => {
  const page = await board(t);
  await grab(page, '#near');
  await page.keyboard.press('Escape');
  assert.equal(await traces(page), 0);
  await page.mouse.up();
  await settle(page);
  await logs(page, ['a Escape']);
});

test('a drag whose source is removed ends exactly once', async (t) => {
  const page = await board(t);
  await grab(page, '#near');
  await page.evaluate(() => a.remove());
  assert.equal(await traces(page), 0);
  await page.mouse.up();
  await settle(page);
  await logs(page, ['a Removed']);
});

test('pointercancel is one cancellation and no drop, and the next drag works', async (t) => {
  const page = await board(t, { device: PHONE });
  const to = await center(page, '#near');
  let [touch, from] = await hold(page);
  await touch.slide(from, to);
  await touch.cancel();
  await logs(page, ['a Interrupted']);
  [touch, from] = await hold(page);
  await touch.slide(from, to);
  await touch.up();
  await logs(page, ['a Interrupted', 'a on near']);
});

test('a second finger that taps during a drag changes nothing', async (t) => {
  const page = await board(t, { device: PHONE });
  const [touch, from] = await hold(page);
  const [to, second] = [await center(page, '#near'), [...from, 1]];
  await touch.slide(from, to);
  await page.evaluate(() => addEventListener('pointerup', (up) => log(`up ${up.isPrimary}`)));
  await touch.down(to, second);
  await touch.up(second);
  await logs(page, ['up false']);
  await touch.up();
  await settle(page);
  assert.deepEqual((await page.evaluate(() => lines)).sort(), ['a on near', 'up false', 'up true']);
});

test('a finger that does not hold scrolls or taps', async (t) => {
  const page = await board(t, { device: PHONE, fakeClock: true });
  const [touch, from] = [await touchScreen(page), await center(page, '#a')];
  await page.touchscreen.tap(...from);
  await logs(page, ['click']);
  await touch.down(from);
  await touch.slide(from, [from[0], 10]);
  await page.clock.runFor(1000);
  assert.equal(await traces(page), 0);
  await touch.up();
  await eventually(async () => assert.ok((await page.evaluate(() => scrollY)) > 0));
  await logs(page, ['click']);
});

test('a finger that holds and lets go drops, and is no click', async (t) => {
  const page = await board(t, { device: PHONE });
  const [touch] = await hold(page);
  await touch.up();
  await settle(page);
  await logs(page, ['a on home']);
});

test('a pane scrolls while the drag is near its edge, and then takes no frames', async (t) => {
  const page = await board(t, { init: takeCensus });
  await grab(page, '#pane');
  const pane = await box(page, '#pane');
  await page.mouse.move(pane.x, pane.bottom - 6);
  await page.locator('#far[data-drop-target]').waitFor();
  await eventually(async () => assert.equal(await page.evaluate(() => callbacksOverFrames(5)), 0));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.mouse.up();
  await logs(page, ['a on far']);
});

everywhere('the page scrolls while the drag is near its edge', async (t) => {
  const page = await board(t);
  await grab(page, '#near');
  await page.mouse.move(600, 695);
  await page.waitForFunction(() => scrollY > 300);
});

everywhere('the keyboard drags, and a live region tells each move', async (t) => {
  const page = await board(t);
  await page.focus('#a');
  for (const [key, words] of [
    ['Space', 'Picked up Apple ::. Arrow keys move it, Space drops it, Escape cancels.'],
    ['ArrowDown', 'Apple :: is over Near.'],
    ['ArrowRight', 'Apple :: is over Far.'],
    ['ArrowRight', 'Apple :: is over Far.'],
    ['ArrowLeft', 'Apple :: is over Near.'],
    ['Enter', 'Dropped Apple :: on Near.'],
    ['Space', 'Picked up Apple ::. Arrow keys move it, Space drops it, Escape cancels.'],
    ['Escape', 'Put Apple :: back.'],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await said(page), words);
  }
  await page.keyboard.press('Space');
  await page.keyboard.press('Tab');
  await logs(page, ['a on near', 'a Escape', 'a Interrupted']);
  assert.ok((await page.evaluate(() => pane.scrollTop)) > 0);
});

test('Left leads on in a right-to-left page', async (t) => {
  const page = await board(t, { dir: 'rtl' });
  await page.focus('#a');
  for (const key of ['Space', 'ArrowLeft', 'Space']) await page.keyboard.press(key);
  await logs(page, ['a on near']);
});

test('a handle, a threshold and announcements can be set', async (t) => {
  const page = await board(t, { name: 'handle' });
  await grab(page, '#near');
  assert.equal(await traces(page), 0);
  await page.mouse.up();
  await page.evaluate(() => getSelection().empty());
  const [x, y] = await center(page, '.grip');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 29, y);
  assert.equal(await traces(page), 0);
  await page.mouse.move(...(await center(page, '#near')));
  await page.mouse.up();
  await logs(page, ['click', 'a on near']);
  assert.equal(await said(page), 'Apple :: liegt in Near');
});

test('dropping the host in the middle of a drag leaves nothing behind', async (t) => {
  const page = await scenarioPage(t, { html, css, init: takeCensus });
  // Playwright adds listeners and an observer of its own as it first looks at a page.
  await Promise.all([traces(page), center(page, '#a')]);
  const before = await holdings(page);
  await start(page, 'drag plain');
  await grab(page, '#near');
  assert.equal(await traces(page), 3);
  await page.evaluate(() => running.free());
  assert.equal(await traces(page), 0);
  assert.deepEqual(await holdings(page), before);
});

test('a bad selector is an error before anything is dragged', async (t) => {
  await logs(await board(t, { name: 'selector' }), ['failed: `..bin` is not a valid CSS selector']);
});
