// The browser's Back button, and a tour in two tabs.

import assert from 'node:assert/strict';
import { eventually, everywhere, logs, press, scenarioPage, settle, showing, start, test } from './harness/index.js';

const PAGES = { '/first': '<a href="/second">On</a>', '/second': '<p id="there">Here</p>' };
const status = (page) => page.evaluate(() => localStorage['behaviors-tour:test'].trim().split('\n').at(-1));

/** Playwright's own `goBack` waits for a load, which a cached page does not have. */
async function traverse(page, delta, path) {
  await page.evaluate((delta) => void setTimeout(() => history.go(delta)), delta);
  await arrived(page, path);
}

const arrived = (page, path) =>
  eventually(async () => assert.equal(await page.evaluate(() => document.readyState + location.pathname), `complete${path}`));

async function onSecondPage(t, init = () => {}) {
  const tell = () => addEventListener('pageshow', ({ persisted }) => persisted && log('from the cache'));
  const page = await scenarioPage(t, { html: PAGES, init: [tell, init] });
  await start(page, 'tour onward');
  await page.click('a');
  await arrived(page, '/second');
  return page;
}

everywhere('Back from the cache returns to the step of that page, and the tour can go on', async (t) => {
  const page = await onSecondPage(t);
  await start(page, 'tour onward');
  await showing(page, 'there');
  await traverse(page, -1, '/first');
  await logs(page, ['shown link', 'from the cache', 'shown link']);
  assert.equal(await status(page), 'unfinished');
  await page.click('a');
  await arrived(page, '/second');
  await start(page, 'tour onward');
  await press(page, 'Next');
  assert.equal(await status(page), 'finished');
});

everywhere('so it does if the next page never got to start the tour', async (t) => {
  const page = await onSecondPage(t);
  await traverse(page, -1, '/first');
  await logs(page, ['shown link', 'from the cache', 'shown link']);
  assert.equal(await status(page), 'unfinished');
});

test('and so it does if the page was not cached', async (t) => {
  const page = await onSecondPage(t, () => ((window.channel = new BroadcastChannel('evict')).onmessage = () => {}));
  // A cached page that is sent a message leaves the cache.
  await page.evaluate(() => new Promise((heard) => {
    new BroadcastChannel('evict').onmessage = () => heard();
    channel.postMessage('');
  }));
  await traverse(page, -1, '/first');
  await start(page, 'tour onward');
  await logs(page, ['shown link']);
  assert.equal(await status(page), 'unfinished');
});

everywhere('a cached page ends a tour that was finished on a later one', async (t) => {
  const page = await onSecondPage(t);
  await start(page, 'tour onward');
  await press(page, 'Next');
  await traverse(page, -1, '/first');
  // Some browsers tell of the storage before they tell of the return.
  await eventually(async () =>
    assert.deepEqual((await page.evaluate(() => lines)).sort(), ['ended Elsewhere', 'from the cache', 'shown link']));
  assert.equal(await status(page), 'finished');
});

test('a slow next page does not use the tour up', async (t) => {
  const page = await scenarioPage(t, { html: PAGES, fakeClock: true });
  // A navigation that is answered with no content begins, and never replaces the page.
  await page.route('/second', (route) => route.fulfill({ status: 204 }));
  await start(page, 'tour onward');
  await page.click('a');
  await page.clock.runFor(4000);
  await logs(page, ['shown link', 'TargetMissing { step: "there" }', 'ended Finished(())']);
  assert.equal(await status(page), 'unfinished');
});

async function twoTabs(t, init) {
  const stale = await scenarioPage(t, { html: '<p id="one">1</p><p id="two">2</p><p id="three">3</p>', init });
  await start(stale, 'tour three');
  const other = await stale.context().newPage();
  await other.goto('/first');
  await start(other, 'tour three');
  for (const name of ['Next', 'Next', 'Done']) await press(other, name);
  await stale.bringToFront();
  return stale;
}

test('a tour that is finished in another tab ends here too', async (t) => {
  const stale = await twoTabs(t);
  await logs(stale, ['ended Elsewhere']);
  assert.deepEqual([await status(stale), await stale.getByRole('dialog').count()], ['finished', 0]);
});

test('a tab that missed that news does not overwrite the finish', async (t) => {
  const stale = await twoTabs(t, () => addEventListener('storage', (news) => news.stopImmediatePropagation(), true));
  await eventually(async () => assert.equal(await status(stale), 'finished'));
  for (const name of ['Next', 'Skip']) {
    await press(stale, name);
    await settle(stale);
    assert.equal(await status(stale), 'finished');
  }
});
