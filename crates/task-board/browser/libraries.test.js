// Tours on real Bootstrap, and on Web Awesome's components, which are made with Lit.

import assert from 'node:assert/strict';
import {
  LENIENT, eventually, everywhere, focused, hugs, keys, logs, photograph, press, reachable, scenarioPage, settle,
  showing, start,
} from './harness/index.js';

const bootstrapPage = (t, html) => scenarioPage(t, {
  html,
  policy: LENIENT,
  head: `<link rel="stylesheet" href="/npm/bootstrap/dist/css/bootstrap.min.css">
    <script src="/npm/bootstrap/dist/js/bootstrap.bundle.min.js"></script>`,
});

const DROPDOWN = `<div class="dropdown m-5"><button id="open" class="btn btn-primary" data-bs-toggle="dropdown">File</button>
  <div class="dropdown-menu">${['one', 'two', 'three'].map((id) => `<button id="${id}" class="dropdown-item">${id}</button>`).join('')}</div></div>`;

const MODAL = `<div id="modal" class="modal fade" tabindex="-1"><div class="modal-dialog"><div class="modal-content p-3">
  <input id="save" class="form-control" aria-label="Name"><button id="other" class="btn">Other</button></div></div></div>`;

const showModal = (page) => page.evaluate(() => new Promise((shown) => {
  modal.addEventListener('shown.bs.modal', () => shown());
  new bootstrap.Modal(modal).show();
}));

everywhere("a Bootstrap dropdown stays open through clicks on the card's text and buttons", async (t) => {
  const page = await bootstrapPage(t, DROPDOWN);
  await page.click('#open');
  await start(page, 'tour three');
  await page.click('.behaviors-tour-title');
  await keys(page, 'Tab', 'Shift+Tab');
  await press(page, 'Next');
  await showing(page, 'two');
  await reachable(page, '#two');
  await photograph(page, 'bootstrap-dropdown');
  await press(page, 'Next');
  await press(page, 'Done');
  assert.equal(await page.locator('.dropdown-menu.show').count(), 1);
});

everywhere('Escape in a Bootstrap dropdown closes that and not the tour', async (t) => {
  const page = await bootstrapPage(t, DROPDOWN.replace('id="open"', 'id="save"'));
  await start(page, 'tour plain');
  await page.click('#save');
  await page.locator('.dropdown-menu.show').waitFor();
  await keys(page, 'Escape');
  await settle(page);
  assert.equal(await page.locator('.dropdown-menu.show').count(), 0);
  await logs(page, []);
});

everywhere('in a Bootstrap modal, Tab goes round the step and Escape closes the modal', async (t) => {
  const page = await bootstrapPage(t, MODAL);
  await showModal(page);
  await start(page, 'tour patient later');
  const stops = [await focused(page)];
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab']) stops.push(await keys(page, key).then(() => focused(page)));
  assert.deepEqual(stops, ['Later', 'save', 'Skip', 'Later', 'save']);
  await photograph(page, 'bootstrap-modal');
  await keys(page, 'Escape');
  await page.waitForFunction(() => modal.style.display === 'none');
  await press(page, 'Later');
  await logs(page, ['Next', 'ended Finished(())']);
});

everywhere('a beacon hides while a Bootstrap modal is open', async (t) => {
  const page = await bootstrapPage(t, `<button id="one" class="btn m-5">One</button>${MODAL}`);
  await start(page, 'tour tip-one');
  await page.locator('.behaviors-tour-beacon').waitFor();
  await showModal(page);
  await page.waitForFunction(() => document.querySelector('.behaviors-tour-beacon').hidden);
  await keys(page, 'Escape');
  await page.locator('.behaviors-tour-beacon').waitFor();
});

async function awesomePage(t, html, names) {
  const folder = '/npm/@awesome.me/webawesome/dist-cdn';
  const modules = names.map((name) => `<script type="module" src="${folder}/components/${name}/${name}.js"></script>`);
  const head = `<link rel="stylesheet" href="${folder}/styles/themes/default.css">${modules.join('')}`;
  const page = await scenarioPage(t, { html, head, policy: LENIENT, css: 'main { padding: 40px; width: 400px }' });
  await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
  return page;
}

everywhere("Tab reaches the input of a Web Awesome field, and the keyboard finishes the step", async (t) => {
  const page = await awesomePage(t, '<wa-input id="name" label="Name"></wa-input><button>After</button>', ['input']);
  await start(page, 'tour component');
  await keys(page, 'Tab', 'Tab', 'A', 'Tab');
  assert.equal(await focused(page), 'Skip');
  await keys(page, 'Shift+Tab', 'B', 'Enter');
  await logs(page, ['ended Finished(())']);
  assert.match(await page.locator('#name').evaluate((field) => field.value), /B/);
});

everywhere('a step can be finished in a Web Awesome dialog, which stays open', async (t) => {
  const html = '<wa-dialog id="modal" label="Settings" light-dismiss><wa-input id="save" label="Name"></wa-input></wa-dialog>';
  const page = await awesomePage(t, html, ['dialog', 'input']);
  await start(page, 'tour patient later');
  await page.evaluate(() => void (modal.open = true));
  await hugs(page, '#save');
  await reachable(page, '#save');
  await photograph(page, 'awesome-dialog');
  await page.click('.behaviors-tour-title');
  await press(page, 'Later');
  await logs(page, ['Next', 'ended Finished(())']);
  assert.ok(await page.evaluate(() => modal.open));
});

everywhere("the options of a Web Awesome select can be chosen during its step, and Escape closes them", async (t) => {
  const html = '<wa-select id="save" label="Size"><wa-option value="s">Small</wa-option><wa-option id="large" value="l">Large</wa-option></wa-select>';
  const page = await awesomePage(t, html, ['select', 'option']);
  await start(page, 'tour plain');
  await page.click('#save');
  await reachable(page, '#large');
  await photograph(page, 'awesome-select');
  await keys(page, 'Escape');
  await page.waitForFunction(() => !save.open);
  await settle(page);
  await page.click('#save');
  await page.click('#large');
  await eventually(async () => assert.equal(await page.evaluate(() => save.value), 'l'));
  await page.waitForFunction(() => !save.shadowRoot.querySelector('wa-popup').active);
  await settle(page);
  await press(page, 'Next');
  await logs(page, ['ended Finished(())']);
});
