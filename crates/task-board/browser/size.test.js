// What a three-step tour costs to download.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import { ROOT, press, scenarioPage, test } from './harness/index.js';

const built = (name) => readFileSync(path.join(ROOT, 'target/web/site', name));

const optimized = (wasm) => execFileSync('wasm-opt', ['-Oz', '-', '-o', '-'], { input: wasm });
const minified = (js) => transformSync(js, { minify: true, format: 'esm' }).code;

for (const [name, ceiling, files] of [
  ['as built', 61_000, () => [built('minimal_bg.wasm'), built('minimal.js')]],
  ['optimized', 60_000, () => [optimized(built('minimal_bg.wasm')), minified(built('minimal.js'))]],
]) {
  test(`the minimal tour works and is within its ceiling, ${name}`, async (t) => {
    const [wasm, js] = files();
    const page = await scenarioPage(t, { html: '<input id="search"><button id="save">Save</button>' });
    await page.route('/*.wasm', (route) => route.fulfill({ contentType: 'application/wasm', body: wasm }));
    await page.route('/tour.js', (route) => route.fulfill({ contentType: 'text/javascript', body: js }));
    await page.evaluate(async () => void (await (await import('/tour.js')).default()));
    for (const name of ['Next', 'Back', 'Next', 'Next', 'Done']) await press(page, name);
    assert.equal(await page.getByRole('dialog').count(), 0);

    const [wasmSize, jsSize] = [wasm, js].map((file) => gzipSync(file, { level: 9 }).length);
    t.diagnostic(`gzipped: ${wasmSize} bytes of wasm + ${jsSize} of JavaScript = ${wasmSize + jsSize}`);
    assert.ok(wasmSize + jsSize <= ceiling);
  });
}

test('the minimal tour has no code for the features that it does not use', () => {
  const [minimal, everything] = ['minimal_bg.wasm', 'scenarios_bg.wasm'].map(built);
  for (const trace of ['data-drop-marker', 'data-drag-ghost', 'behaviors-tour-pulse', 'behaviors-tour-bullets', 'Überspringen']) {
    assert.deepEqual([trace, minimal.includes(trace), everything.includes(trace)], [trace, false, true]);
  }
});
