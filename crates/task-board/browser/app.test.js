// What a tour hears from its app, and what it tells analytics.

import assert from 'node:assert/strict';
import { eventually, logs, press, scenarioPage, settle, start, takeCensus, test } from './harness/index.js';

test('state that the page does not show ends a step once the host is told of it', async (t) => {
  const page = await scenarioPage(t, { html: '', init: [() => (window.state = () => []), takeCensus] });
  await start(page, 'tour stateful');
  await settle(page);
  await page.waitForFunction(async () => (await callbacksOverFrames(10)) === 0);
  await page.evaluate(async () => ((window.state = () => [1]), callbacksOverFrames(10)));
  await logs(page, []);
  await page.evaluate(() => scenarios.look_again());
  await logs(page, ['ended Finished(())']);
});

test('a condition that keeps asking for looks is an error and no hang', async (t) => {
  const page = await scenarioPage(t, { html: '' });
  await start(page, 'tour restless');
  await logs(page, ['failed: a behavior set itself off 100000 times in a row']);
});

const shown = (step) => `Shown { step: "${step}" }`;
const ended = (step, outcome = 'Next') => `Ended { step: "${step}", outcome: ${outcome} }`;
const told = (page, expected) =>
  eventually(async () => assert.deepEqual(await page.evaluate(() => lines.filter((line) => /^[A-Z]/.test(line))), expected));

async function tracked(t, name, options = {}) {
  const page = await scenarioPage(t, { html: '', ...options });
  await start(page, `tour ${name}`);
  return page;
}

test('each showing, outcome, Back and the ending are told once, and a replay tells nothing', async (t) => {
  const page = await tracked(t, 'tracked');
  for (const name of ['Next', 'Left', 'Back', 'Right']) await press(page, name);
  await told(page, [
    shown('hello'), ended('hello'), shown('way'), ended('way', 'Done("left")'), shown('left'), 'Back { to: "way" }', shown('way'),
    ended('way', 'Done("right")'), shown('right'),
  ]);
  await page.reload();
  await start(page, 'tour tracked');
  await press(page, 'Skip');
  await told(page, [shown('right'), 'Quit { step: "right", reason: Skip }']);
});

test("a click on a link is told before the page goes, and not again on the next", async (t) => {
  const init = () => (window.log = (line) => (sessionStorage.told = `${sessionStorage.told ?? ''}${line}\n`));
  const page = await tracked(t, 'tracked-pages', { html: { '/first': '<a href="/second">On</a>', '/second': '<p id="there">Here</p>' }, init });
  await page.click('a');
  await page.waitForURL('/second');
  await start(page, 'tour tracked-pages');
  await press(page, 'Next');
  await eventually(async () => assert.deepEqual((await page.evaluate(() => sessionStorage.told)).trim().split('\n'), [
    shown('link'), ended('link', 'Done("")'), shown('there'), ended('there'), 'Finished', 'ended Finished(())',
  ]));
});

test('steps that a bullet jumps over are not told', async (t) => {
  const page = await tracked(t, 'tracked-bullets');
  await press(page, '3 of 6');
  await told(page, [shown('a'), ended('a'), shown('c')]);
});

test('missing targets are told, but a tour that found none has not finished', async (t) => {
  await told(await tracked(t, 'tracked-three'), ['one', 'two', 'three'].map((id) => ended(id, 'Missing')));
});
