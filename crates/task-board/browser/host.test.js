import assert from 'node:assert/strict';
import { eventually, holdings, logs, scenarioPage, start, takeCensus, test } from './harness/index.js';

const html = '<a href="/second">Away</a> <button id="save">Save</button>';

test('a behavior prevents a default', async (t) => {
  const page = await scenarioPage(t, { html: { '/first': html, '/second': '' } });
  await page.evaluate(() => addEventListener('click', (click) => log(`prevented ${click.defaultPrevented}`)));
  await start(page, 'host link');
  await page.click('a');
  await logs(page, ['ended ()', 'prevented true']);
});

test('a behavior awaits a promise, and its next sleep starts from then', async (t) => {
  const init = () => (window.download = () => new Promise((resolve) => (window.arrive = resolve)));
  const page = await scenarioPage(t, { html, init, fakeClock: true });
  await start(page, 'host promise');
  await page.clock.runFor(5000);
  await page.evaluate(() => arrive('arrived'));
  await page.clock.runFor(999);
  await logs(page, ['arrived']);
  await page.clock.runFor(1);
  await logs(page, ['arrived', 'ended ()']);
});

test('the events that a behavior causes wait until its step is over', async (t) => {
  const page = await scenarioPage(t, { html });
  await start(page, 'host echo');
  await page.keyboard.press('x');
  await logs(page, ['step over', 'focusin', 'click']);
});

test('a behavior that answers its own events for ever fails, and the page lives', async (t) => {
  const page = await scenarioPage(t, { html });
  await start(page, 'host runaway');
  await logs(page, ['failed: a behavior set itself off 100000 times in a row']);
});

test('frames are asked for only while something animates', async (t) => {
  const page = await scenarioPage(t, { html, init: takeCensus });
  const idle = { timers: 0, frames: 0, observers: 0 };
  await start(page, 'host frames');
  assert.deepEqual(await page.evaluate(() => census()), idle);
  await page.keyboard.press('x');
  await logs(page, ['three frames']);
  assert.deepEqual(await page.evaluate(() => census()), idle);
});

for (const [how, end, lines] of [
  ['dropping', () => running.free(), ['exit']],
  ['ending', () => dispatchEvent(new Event('finish')), ['exit', 'ended ()']],
]) {
  test(`${how} a host runs its exits and lets go of everything`, async (t) => {
    const page = await scenarioPage(t, { html, init: takeCensus });
    const before = await holdings(page);
    await start(page, 'host everything');
    const during = await holdings(page);
    assert.deepEqual([during.timers, during.frames, during.observers], [1, 1, 2]);
    assert.ok(during.listeners > before.listeners);
    await page.evaluate(end);
    await logs(page, lines);
    assert.deepEqual(await holdings(page), before);
  });
}

test('a host can be dropped from inside its own step', async (t) => {
  const page = await scenarioPage(t, { html, init: takeCensus });
  await page.evaluate(() => save.addEventListener('click', () => running.free()));
  const before = await holdings(page);
  await start(page, 'host echo');
  await page.keyboard.press('x');
  await logs(page, ['step over']);
  assert.deepEqual(await holdings(page), before);
});

test('events come once each, from elements and from things outside the page', async (t) => {
  const init = () => {
    const target = new EventTarget();
    window.socket = () => target;
  };
  const page = await scenarioPage(t, { html, init });
  await start(page, 'host targets');
  await page.click('#save');
  await page.click('h1');
  await page.evaluate(() => [window, socket()].forEach((target) => target.dispatchEvent(new Event('message'))));
  await logs(page, ['click', 'message']);
});

test('a bad selector is an error that quotes it', async (t) => {
  const page = await scenarioPage(t, { html });
  const console = [];
  page.on('console', (message) => console.push(message.text()));
  await start(page, 'host selector');
  await logs(page, ['exit', 'failed: `a[1]` is not a valid CSS selector']);
  await eventually(async () => {
    await page.title();
    assert.ok(console.includes('behaviors-web: `a[1]` is not a valid CSS selector'));
  });
});

test("a host lets go of an iframe's window that has left for another origin", async (t) => {
  const init = () => (window.socket = () => frames[0]);
  const page = await scenarioPage(t, { html: `${html}<iframe title="Frame" srcdoc="Inside"></iframe>`, init });
  await start(page, 'host targets');
  await page.locator('iframe').evaluate((frame) => new Promise((done) => {
    Object.assign(frame, { sandbox: '', onload: done }).contentWindow.location.reload();
  }));
  await page.evaluate(() => running.free());
});
