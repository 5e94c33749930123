// How steps end, and what the keyboard and the focus do.

import assert from 'node:assert/strict';
import {
  assertAccessible, center, everywhere, focused, holdings, keys, logs, press, scenarioPage, settle, showing, spotlit,
  start, takeCensus, test,
} from './harness/index.js';

const css = 'main > * { display: block; margin: 30px }';
const buttons = (...ids) => ids.map((id) => `<button id="${id}">${id}</button>`).join('');
const THREE = buttons('opener', 'one', 'two', 'three');

async function tour(t, name, options = {}) {
  const page = await scenarioPage(t, { html: THREE, css, ...options });
  await page.evaluate(() => document.getElementById('opener')?.focus());
  await start(page, `tour ${name}`);
  return page;
}

const words = (page) => page.locator('.behaviors-tour-progress, .behaviors-tour button').allTextContents();

async function tabs(page, key, count) {
  const stops = [];
  while (count--) {
    await page.keyboard.press(key);
    stops.push(await focused(page));
  }
  return stops;
}

everywhere('Next, Back and Done lead through a tour, and the focus returns', async (t) => {
  const page = await tour(t, 'three');
  assert.deepEqual(await words(page), ['1 of 3', 'Skip', 'Next']);
  assert.equal(await page.getByRole('dialog', { name: 'one' }).count(), 1);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowRight');
  assert.deepEqual(await words(page), ['3 of 3', 'Skip', 'Back', 'Done']);
  await page.keyboard.press('ArrowLeft');
  assert.deepEqual(await words(page), ['2 of 3', 'Skip', 'Back', 'Next']);
  await press(page, 'Next');
  await press(page, 'Done');
  await logs(page, ['ended Finished(())']);
  assert.equal(await focused(page), 'opener');
});

test('Left on the first step changes nothing', async (t) => {
  const page = await tour(t, 'three');
  await settle(page);
  const state = () => page.evaluate(() => [document.body.innerHTML, { ...localStorage }, document.activeElement.className]);
  const before = await state();
  await page.keyboard.press('ArrowLeft');
  await settle(page);
  assert.deepEqual(await state(), before);
});

everywhere('an absent step is passed over both ways, and the page stays dimmed', async (t) => {
  const page = await tour(t, 'three', { html: buttons('one', 'three') });
  await press(page, 'Next');
  await showing(page, 'three');
  await spotlit(page, '#three');
  await press(page, 'Back');
  await showing(page, 'one');
  await spotlit(page, '#one');
});

test('a step waits for a target that is 500 ms late', async (t) => {
  const page = await tour(t, 'late', { fakeClock: true });
  await page.clock.runFor(500);
  assert.equal(await page.getByRole('dialog').count(), 0);
  await page.evaluate(() => (two.id = 'late'));
  await showing(page, 'late');
  await page.clock.runFor(10_000);
  await spotlit(page, '#late');
});

test('a script branches on a target that never comes', async (t) => {
  const page = await tour(t, 'late', { fakeClock: true });
  await page.clock.runFor(2999);
  assert.equal(await page.getByRole('dialog').count(), 0);
  await page.clock.runFor(1);
  await showing(page, 'instead');
  assert.equal(await page.getAttribute('[role=dialog]', 'aria-modal'), 'true');
});

test('a target that goes for good ends its step', async (t) => {
  const page = await tour(t, 'save', { html: buttons('save'), fakeClock: true });
  await page.evaluate(() => save.remove());
  await page.clock.runFor(3000);
  await logs(page, ['TargetMissing { step: "save" }', 'Missing', 'ended Finished(())']);
});

for (const [name, reason, leave] of [
  ['three', 'Skip', (page) => press(page, 'Skip')],
  ['three', 'Escape', async (page) => (await page.focus('#two'), page.keyboard.press('Escape'))],
  ['backdrop-quits', 'Backdrop', (page) => page.mouse.click(900, 600)],
]) {
  test(`leaving by ${reason} says so, and the focus returns`, async (t) => {
    const page = await tour(t, name);
    await press(page, 'Next');
    await leave(page);
    await logs(page, [`ended Quit { reason: ${reason}, step: "two" }`]);
    assert.equal(await page.locator('.behaviors-tour').count(), 0);
    assert.equal(await focused(page), 'opener');
  });
}

test('a guide can refuse to be left', async (t) => {
  const page = await tour(t, 'stubborn');
  await page.keyboard.press('Escape');
  await press(page, 'Skip');
  await logs(page, ['ended Quit { reason: Skip, step: "one" }']);
});

test('a confirmation has the page to itself, and a refusal resumes the step', async (t) => {
  const page = await tour(t, 'confirming');
  await press(page, 'Next');
  await page.keyboard.press('Escape');
  await page.click('#one');
  await spotlit(page, '#two');
  await press(page, 'Skip');
  await page.click('#two');
  await logs(page, [
    'shown one', 'shown two', 'asked about Escape', 'shown two', 'asked about Skip', 'ended Quit { reason: Skip, step: "two" }',
  ]);
});

for (const [kind, html] of [
  ['a modal dialog', `<dialog id="question">${buttons('stay', 'leave')}</dialog>`],
  ['a plain element', `<p id="question" hidden>${buttons('stay', 'leave')}</p>`],
]) {
  for (const ending of [['Next', 'Next', 'Next'], ['Skip', 'leave']]) {
    test(`the focus comes back from a confirmation in ${kind}, and returns after ${ending.at(-1)}`, async (t) => {
      const page = await tour(t, 'confirming', { html: THREE + html });
      await page.evaluate(() => {
        const ask = () => (question.showModal ? question.showModal() : ((question.hidden = false), stay.focus()));
        window.log = (line) => line.startsWith('asked') && ask();
        question.onclick = () => (question.close ? question.close() : (question.hidden = true));
      });
      await page.keyboard.press('Escape');
      await page.keyboard.press('Enter');
      await settle(page);
      assert.equal(await focused(page), 'Next');
      for (const name of ending) await press(page, name);
      await settle(page);
      assert.equal(await focused(page), 'opener');
    });
  }
}

test('the backdrop can advance, and the arrows can be off', async (t) => {
  const page = await tour(t, 'backdrop-advances');
  await page.keyboard.press('ArrowRight');
  await page.mouse.click(900, 600);
  await showing(page, 'two');
});

everywhere('the page hears no click on the dimming or on the buttons of the tour', async (t) => {
  const page = await tour(t, 'three');
  await page.evaluate(() => ['mousedown', 'click'].forEach((kind) => document.addEventListener(kind, () => log(kind))));
  await settle(page);
  await page.mouse.click(...(await center(page, '#opener')));
  assert.equal(await focused(page), 'Next');
  await press(page, 'Next');
  await showing(page, 'two');
  await logs(page, []);
});

everywhere('Tab goes round the popover and the target, both ways', async (t) => {
  const page = await tour(t, 'three');
  assert.deepEqual(await tabs(page, 'Tab', 4), ['one', 'Skip', 'Next', 'one']);
  assert.deepEqual(await tabs(page, 'Shift+Tab', 3), ['Next', 'Skip', 'one']);
  await page.focus('#opener');
  assert.equal(await focused(page), 'Next');
});

everywhere('a lit form keeps its arrows and its own tab order', async (t) => {
  const html = `<form id="save"><input id="name" aria-label="Name"><button disabled>No</button>
    <input type="radio" name="r" id="r1" checked><input type="radio" name="r" id="r2"></form>${buttons('after')}`;
  const page = await tour(t, 'later', { html });
  assert.deepEqual(await tabs(page, 'Tab', 5), ['name', 'r1', 'Skip', 'Later', 'name']);
  await page.keyboard.press('ArrowRight');
  await settle(page);
  await logs(page, []);
});

everywhere('an inert target is out of reach of the pointer and of Tab', async (t) => {
  const page = await tour(t, 'inert later', { html: buttons('save') });
  await settle(page);
  await page.mouse.click(...(await center(page, '#save')));
  assert.deepEqual(await tabs(page, 'Tab', 2), ['Skip', 'Later']);
  await logs(page, []);
  await assertAccessible(page);
});

test('an undimmed step leaves the page usable', async (t) => {
  const page = await tour(t, 'undimmed', { html: buttons('other', 'save') });
  await page.click('#other');
  assert.equal(await focused(page), 'other');
  await assertAccessible(page);
});

test('labels are replaced, and Left leads on in a right-to-left page', async (t) => {
  const page = await tour(t, 'german', { dir: 'rtl' });
  await page.keyboard.press('ArrowLeft');
  assert.deepEqual(await words(page), ['2 von 3', 'Zurück', 'Weiter']);
  const [[back], [next]] = [await center(page, '.behaviors-tour-back'), await center(page, '.behaviors-tour-next')];
  assert.ok(next < back);
  await page.keyboard.press('ArrowRight');
  await showing(page, 'one');
});

test('a language sets every label, and an unknown one changes none', async (t) => {
  const page = await tour(t, 'japanese');
  await press(page, '次へ');
  assert.deepEqual(await words(page), ['2 / 3', 'スキップ', '戻る', '次へ']);
});

const usableBullets = (page) =>
  page.locator('.behaviors-tour-bullet').evaluateAll((all) => all.flatMap((dot, index) => (dot.disabled ? [] : index + 1)));

test('bullets jump both ways, but not past a choice or back past a step without Back', async (t) => {
  const page = await tour(t, 'bullets');
  assert.deepEqual([await focused(page), await usableBullets(page)], ['Next', [2, 3, 4, 5, 6]]);
  await assertAccessible(page);
  await press(page, '3 of 6');
  assert.equal(await page.getAttribute('[aria-current=step]', 'aria-label'), '3 of 6');
  await press(page, '1 of 6');
  await press(page, '6 of 6');
  assert.deepEqual(await usableBullets(page), [1, 2, 3]);
  await press(page, 'Go');
  assert.deepEqual(await usableBullets(page), [6]);
  await press(page, '6 of 6');
  assert.deepEqual(await usableBullets(page), [5]);
  await logs(page, ['shown a', 'seeded', 'shown c', 'shown a', 'shown d', 'shown e', 'shown f']);
});

test('a jump ahead stops at a step that comes round again', async (t) => {
  const page = await tour(t, 'bullets-loop');
  await press(page, '3 of 3');
  await logs(page, ['shown first', 'shown again']);
});

test('a step that typing ends waits for a pause, and a late Space presses nothing', async (t) => {
  const page = await tour(t, 'typing', { html: '<input id="name" required>', fakeClock: true });
  await page.focus('#name');
  for (const key of ['A', 'Space', 'Shift', 'L']) {
    await page.keyboard.press(key);
    await page.clock.runFor(900);
  }
  assert.equal(await page.inputValue('#name'), 'A L');
  await page.clock.runFor(200);
  await page.keyboard.press('Space');
  await showing(page, 'thanks');
  assert.equal(await focused(page), 'dialog');
});

everywhere("Escape in the page's modal dialog closes that and not the tour", async (t) => {
  const page = await scenarioPage(t, { html: `<dialog id="modal">${buttons('save')}</dialog>` });
  await page.evaluate(() => modal.showModal());
  await start(page, 'tour later');
  await page.focus('#save');
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => !modal.open);
  await press(page, 'Later');
  await logs(page, ['Next', 'ended Finished(())']);
});

test('two steps at once are an error that names the second', async (t) => {
  await logs(await tour(t, 'overlap'), ['failed: the step `b` began while another was showing']);
});

test('every hook of a step runs, in the order written', async (t) => {
  const page = await tour(t, 'hooks');
  await logs(page, ['first', 'second', 'shown']);
  await press(page, 'Next');
  await logs(page, ['first', 'second', 'shown', 'gone', 'ended Finished(())']);
});

test('beacons of several guides wait side by side', async (t) => {
  const page = await tour(t, 'tip-one');
  await page.evaluate(() => void (window.second = scenarios.start('tour tip-two')));
  await page.locator('[data-step=two] .behaviors-tour-beacon').click();
  await showing(page, 'two');
  await press(page, 'Next');
  await page.locator('[data-step=one] .behaviors-tour-beacon').click();
  await showing(page, 'one');
});

test('a bad selector ends the tour with an error that quotes it', async (t) => {
  const page = await tour(t, 'selector');
  await logs(page, ['failed: `#1st > >` is not a valid CSS selector']);
});

test('a hundred tours leave no listener, observer, timer, element or style sheet', async (t) => {
  const page = await scenarioPage(t, { html: THREE, css, init: takeCensus });
  const before = await holdings(page);
  await start(page, 'tour three');
  assert.notDeepEqual(await holdings(page), before);
  await page.evaluate(async () => {
    const click = (name) => document.querySelector(`.behaviors-tour-${name}`).click();
    running.free();
    for (let round = 0; round < 100; round++) {
      const running = scenarios.start('tour unstored');
      click('next');
      if (round % 10 === 0) for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
      [() => running.free(), () => click('skip'), () => (click('next'), click('next'))][round % 3]();
    }
  });
  assert.equal(await page.evaluate(() => lines.length), 66);
  assert.deepEqual(await holdings(page), before);
});

test('the keyboard reaches the popover over a dialog that has a focus trap of its own', async (t) => {
  const page = await scenarioPage(t, { html: `<div id="modal">${buttons('close', 'save')}</div>`, css });
  await page.evaluate(() => {
    const pullBack = () => document.getElementById('close').focus();
    document.addEventListener('focusin', ({ target }) => modal.contains(target) || pullBack(), true);
    document.addEventListener('keydown', (press) => (press.preventDefault(), pullBack()), true);
  });
  await start(page, 'tour later');
  assert.deepEqual([await focused(page), ...(await tabs(page, 'Tab', 3))], ['Later', 'save', 'Skip', 'Later']);
});

test('two tours at once do not fight over the focus', async (t) => {
  const page = await tour(t, 'unstored');
  await page.evaluate(() => void (window.second = scenarios.start('tour session')));
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await logs(page, Array(2).fill('ended Quit { reason: Escape, step: "one" }'));
});

everywhere('a page that clears its body does not clear the tour', async (t) => {
  const page = await tour(t, 'three');
  await page.evaluate(() => document.body.replaceChildren(document.querySelector('main').cloneNode(true)));
  await spotlit(page, '#one');
  await press(page, 'Next');
  await showing(page, 'two');
});

everywhere('the arrows reach the page on a step that has no Next or Back', async (t) => {
  const page = await tour(t, 'walking');
  await page.evaluate(() => document.addEventListener('keydown', (press) => log(`${press.key} ${press.defaultPrevented}`)));
  await keys(page, 'ArrowLeft', 'ArrowRight');
  await logs(page, ['ArrowLeft false', 'ArrowRight false', 'ended Finished(())']);
});
