// Back, resuming, and the stored position.

import assert from 'node:assert/strict';
import { everywhere, logs, press, scenarioPage, settle, showing, start, test } from './harness/index.js';

const KEY = 'behaviors-tour:test';
const html = '<p id="one">1</p><p id="two">2</p><p id="three">3</p><input id="agree" type="checkbox">';
const stored = (...lines) => ['behaviors-tour\t1', ...lines, 'unfinished', ''].join('\n');

async function tour(t, name, options = {}) {
  const page = await scenarioPage(t, { html, ...options });
  if (options.stored) await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, options.stored]);
  await start(page, `tour ${name}`);
  return page;
}

async function reload(page, name) {
  await page.reload();
  await start(page, `tour ${name}`);
}

everywhere('Back shows no earlier step, repeats no effect, and lets the user choose again', async (t) => {
  const page = await tour(t, 'branching');
  for (const name of ['Next', 'Left', 'Back', 'Back', 'Next', 'Right', 'Next']) await press(page, name);
  assert.equal(await page.getByRole('button', { name: 'Back' }).count(), 0);
  await press(page, 'Again');
  await logs(page, [
    'shown hello', 'seeded', 'shown way', 'prepared', 'shown left', 'shown way', 'shown hello', 'shown way',
    'prepared', 'shown right', 'shown last', 'shown hello',
  ]);
});

everywhere('a reload resumes on the same branch, and Back still works', async (t) => {
  const page = await tour(t, 'branching');
  for (const name of ['Next', 'Right']) await press(page, name);
  await reload(page, 'branching');
  await press(page, 'Back');
  await logs(page, ['prepared', 'shown right', 'shown way']);
});

test('the history tells a finished tour from one that was left', async (t) => {
  const page = await tour(t, 'history');
  await logs(page, ['Unseen']);
  for (const [names, history] of [[['Next'], 'Unfinished'], [['Skip'], 'Quit'], [['Next', 'Next', 'Done'], 'Finished']]) {
    for (const name of names) await press(page, name);
    await reload(page, 'history');
    await logs(page, [history]);
  }
});

test('a stored position of version 1 resumes', async (t) => {
  const position = stored('once\tseed', 'next\thello', 'done\tway\tleft', 'next\tleft', 'open\tlast');
  await logs(await tour(t, 'branching', { stored: position }), ['shown last']);
});

test('a tour goes on after a link to another page, and comes back', async (t) => {
  const pages = { '/first': '<a class="chosen" href="/second">On</a>', '/second': '<p id="there">Here</p>' };
  const page = await tour(t, 'pages', { html: pages });
  await page.click('a');
  await page.waitForURL('/second');
  await start(page, 'tour pages');
  await logs(page, ['shown there']);
  await press(page, 'Back');
  await page.waitForURL('/first');
  await start(page, 'tour pages');
  await logs(page, ['shown link']);
  assert.equal(await page.getByRole('button', { name: 'Next' }).count(), 1);
});

test('a resumed step whose target is gone gives way to the step before it', async (t) => {
  const position = stored('next\tone', 'next\ttwo', 'open\tthree');
  const page = await tour(t, 'tabbed', { html: '<p id="one">1</p>', stored: position, fakeClock: true });
  await page.clock.runFor(6000);
  await logs(page, ['shown one']);
});

test('Back goes on past a step whose target has gone since', async (t) => {
  const page = await tour(t, 'three');
  for (const name of ['Next', 'Next']) await press(page, name);
  await page.evaluate(() => two.remove());
  await press(page, 'Back');
  await showing(page, 'one');
});

test('a tour that finds none of its targets says so, and is not used up', async (t) => {
  const page = await tour(t, 'tabbed', { html: '', fakeClock: true });
  await page.clock.runFor(9000);
  await logs(page, [...['one', 'two', 'three'].map((id) => `TargetMissing { step: "${id}" }`), 'ended Finished(())']);
  assert.equal(await page.evaluate((key) => localStorage[key], KEY), stored());
});

test('a replay that a wait between steps holds up says so', async (t) => {
  const page = await tour(t, 'waits', { stored: stored('next\ta', 'open\tb'), fakeClock: true });
  await page.clock.runFor(3000);
  await logs(page, ['ReplayWaits { before: "b" }']);
  await page.keyboard.press('x');
  await page.getByRole('button', { name: 'Next' }).waitFor();
});

everywhere('Back to a goal that is already met stays there, and offers Next', async (t) => {
  const page = await tour(t, 'condition');
  assert.equal(await page.getByRole('button', { name: 'Next' }).count(), 0);
  await page.click('#agree');
  await showing(page, 'thanks');
  await press(page, 'Back');
  await settle(page);
  await showing(page, 'tick');
  await press(page, 'Next');
  await showing(page, 'thanks');
});

test('a race against a step is replayed, and can be run again', async (t) => {
  const page = await tour(t, 'race');
  await page.keyboard.press('x');
  await reload(page, 'race');
  await press(page, 'Back');
  await press(page, 'Next');
  await logs(page, ['shown interrupted', 'shown raced', 'shown read']);
});

for (const [what, position, notice] of [
  ['is corrupt', '{"step": 2', 'Corrupt'],
  ['is from a later version', 'behaviors-tour\t2\n', 'UnknownVersion'],
  ['has another step', stored('open\twelcome'), 'ScriptChanged { at: Some("hello") }'],
  ['lacks an effect', stored('next\thello', 'open\tway'), 'ScriptChanged { at: Some("seed") }'],
  ['has a choice that is gone', stored('once\tseed', 'next\thello', 'done\tway\tup'), 'ScriptChanged { at: Some("way") }'],
  ['has another kind of step', stored('once\tseed', 'next\thello', 'next\tway'), 'ScriptChanged { at: Some("way") }'],
]) {
  test(`a position that ${what} is reported, and the tour starts afresh`, async (t) => {
    await logs(await tour(t, 'branching', { stored: position }), [notice, 'shown hello']);
  });
}

test('a position past the end of the script is reported', async (t) => {
  const page = await tour(t, 'three', { stored: stored('next\tone', 'next\ttwo', 'next\tthree', 'open\tfour') });
  await logs(page, ['ScriptChanged { at: None }']);
  await showing(page, 'one');
});

function fillStorage() {
  for (let size = 1 << 22, key = 0; size >= 1; ) {
    try {
      localStorage.setItem(key++, 'x'.repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

function disableStorage() {
  Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('denied', 'SecurityError'); } });
}

for (const [what, init] of [['full', fillStorage], ['disabled', disableStorage]]) {
  test(`storage that is ${what} is reported once, and the tour works`, async (t) => {
    const page = await tour(t, 'three', { init });
    for (const name of ['Next', 'Back', 'Next', 'Next', 'Done']) await press(page, name);
    await logs(page, ['StorageFailed', 'ended Finished(())']);
  });
}

for (const [name, step, counts] of [['session', 'two', [0, 1]], ['unstored', 'one', [0, 0]]]) {
  test(`the ${name} tour keeps out of localStorage`, async (t) => {
    const page = await tour(t, name);
    await press(page, 'Next');
    await reload(page, name);
    await showing(page, step);
    assert.deepEqual(await page.evaluate(() => [localStorage.length, sessionStorage.length]), counts);
  });
}
