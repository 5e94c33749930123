// Starts each browser when a test first needs it. Programs are found on PATH, or by a variable.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { Builder } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DrivenPage } from './driven-page.js';
import { PATIENCE, answered, eventually } from './eventually.js';

const running = {};
const stops = [];

after(async () => {
  for (const stop of stops.reverse()) await stop();
});

function program(variable, ...names) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(found, `put ${names[0]} on PATH, or set ${variable}`);
  return found;
}

function background(command, args, options) {
  const child = spawn(command, args, { stdio: 'ignore', ...options });
  stops.push(() => child.kill());
  return child;
}

/** Only the last `--disable-features` counts, so this repeats those of Playwright's that matter here. */
const DISABLED_FEATURES = [
  'AimEnabled', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades', 'LensOverlay', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PaintHolding',
  'PreconnectToSearch', 'SuppressFullscreenFromUnfocusedView', 'ThirdPartyStoragePartitioning',
  // The toolbar's own pages, which would load for each test.
  'InitialWebUI', 'PreloadTopChromeWebUI', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'WebUIOmniboxPopup', 'WebUIReloadButton',
];

async function launchChromium() {
  const browser = await chromium.launch({
    executablePath: program('CHROMIUM', 'chromium'),
    args: ['--disable-gpu', '--disable-quic', `--disable-features=${DISABLED_FEATURES}`],
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });
  stops.push(() => browser.close());
  return browser;
}

async function session(command, capabilities, env) {
  const port = await findFreePort('127.0.0.1');
  background(command, ['--host=127.0.0.1', `--port=${port}`], { env: { ...process.env, ...env } });
  const url = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${url}/status`));
  const driver = await new Builder().disableEnvironmentOverrides().usingServer(url).withCapabilities(capabilities).build();
  stops.push(() => answered(driver.quit()).catch(console.error));
  return driver;
}

const DRIVERS = {
  firefox: () => session(program('GECKODRIVER', 'geckodriver'), {
    browserName: 'firefox',
    'moz:firefoxOptions': { binary: program('FIREFOX', 'firefox-esr', 'firefox'), args: ['-headless'] },
  }),
  async webkit() {
    // WebKitGTK has no headless mode.
    const args = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24'];
    const [number] = await once(background(program('XVFB', 'Xvfb'), args, { stdio: ['ignore', 'pipe', 'ignore'] }).stdout, 'data');
    // 2.50 has crashed in what looks like its in-place wasm interpreter, so the older one runs.
    const env = { DISPLAY: `:${String(number).trim()}`, NO_AT_BRIDGE: '1', JSC_useWasmIPInt: 'false' };
    return session(program('WEBKIT_DRIVER', 'WebKitWebDriver'), { browserName: 'MiniBrowser' }, env);
  },
};

/** Gives a page, which is yet to go anywhere, and the way to close it. */
export async function open(engine, origin, device) {
  if (engine === 'chromium') {
    const context = await (await (running.chromium ??= launchChromium())).newContext({ baseURL: origin, ...device });
    context.setDefaultTimeout(PATIENCE);
    return [await context.newPage(), () => context.close()];
  }
  assert.ok(engine in DRIVERS, `no engine is called ${engine}`);
  assert.deepEqual(Object.keys(device), ['viewport'], 'only Chromium emulates devices');
  const driver = await (running[engine] ??= DRIVERS[engine]());
  const page = new DrivenPage(driver, origin);
  await page.setViewportSize(device.viewport);
  const close = () => answered(driver.actions().clear().then(() => driver.get('about:blank'))).catch((error) => {
    // The next test gets a new browser.
    delete running[engine];
    throw error;
  });
  return [page, close];
}
