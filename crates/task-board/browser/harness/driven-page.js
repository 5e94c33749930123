// As much of Playwright's `Page` as the tests of all three engines use, over WebDriver. Playwright drives
// only its own patched builds of Firefox and WebKit.

import assert from 'node:assert/strict';
import { Key } from 'selenium-webdriver';
import { eventually } from './eventually.js';

const KEYS = {
  ArrowDown: Key.ARROW_DOWN, ArrowLeft: Key.ARROW_LEFT, ArrowRight: Key.ARROW_RIGHT, ArrowUp: Key.ARROW_UP,
  Enter: Key.RETURN, Escape: Key.ESCAPE, Shift: Key.SHIFT, Space: ' ', Tab: Key.TAB,
};

export class DrivenPage {
  #driver;
  #origin;
  #size;

  constructor(driver, origin) {
    [this.#driver, this.#origin] = [driver, origin];
  }

  #act = (add) => add(this.#driver.actions({ async: true })).perform();

  mouse = {
    move: (x, y) => this.#act((actions) => actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 })),
    down: () => this.#act((actions) => actions.press()),
    up: () => this.#act((actions) => actions.release()),
    click: (x, y) => this.#act((actions) => actions.move({ x: Math.round(x), y: Math.round(y), duration: 0 }).press().release()),
  };

  keyboard = {
    press: (chord) => this.#act((actions) => {
      const keys = chord.split('+').map((name) => KEYS[name] ?? name);
      for (const key of keys) actions.keyDown(key);
      for (const key of keys.reverse()) actions.keyUp(key);
      return actions;
    }),
    type: (text) => this.#act((actions) => actions.sendKeys(text)),
  };

  goto = (url) => this.#driver.get(this.#origin + url);
  reload = () => this.#driver.navigate().refresh();
  screenshot = async () => Buffer.from(await this.#driver.takeScreenshot(), 'base64');
  viewportSize = () => this.#size;
  waitForFunction = (check, argument) => eventually(async () => assert.ok(await this.evaluate(check, argument), String(check)));
  click = (selector) => this.locator(selector).click();
  focus = (selector) => this.locator(selector).evaluate((element) => element.focus());
  textContent = (selector) => this.locator(selector).textContent();
  getAttribute = (selector, name) => this.locator(selector).getAttribute(name);
  locator = (selector) => new Located(this, { selector });
  getByRole = (role, { name } = {}) => new Located(this, { selector: `${role}, [role=${role}]`, name });

  async evaluate(run, argument) {
    const script = `return (async () => JSON.stringify([await (${run})(${JSON.stringify(argument)})]))()`;
    return JSON.parse(await this.#driver.executeScript(script))[0];
  }

  async setViewportSize(size) {
    const window = this.#driver.manage().window();
    await eventually(async () => {
      const [width, height] = await this.evaluate(() => [innerWidth, innerHeight]);
      if (width === size.width && height === size.height) return;
      const outer = await window.getRect();
      await window.setRect({ width: outer.width + size.width - width, height: outer.height + size.height - height });
      assert.fail(`the viewport is ${width} by ${height}`);
    });
    this.#size = size;
  }
}

/** Runs in the page. Like Playwright, it looks into open shadow trees. */
function matches({ selector, name }) {
  const within = (tree) => [...tree.querySelectorAll('*')].flatMap((it) => [it, ...(it.shadowRoot ? within(it.shadowRoot) : [])]);
  const isNamed = (it) => name === undefined || (it.ariaLabel ?? it.textContent.trim()) === name;
  return within(document).filter((it) => it.matches(selector) && isNamed(it));
}

/** Runs in the page. Gives where to click, once that has stopped moving and nothing is in the way. */
async function clickablePoint(element) {
  const center = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const before = String(center());
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  if (String(center()) !== before) throw new Error('it is moving');
  const hit = element.getRootNode().elementFromPoint(...center());
  if (!element.contains(hit)) throw new Error(`${hit?.cloneNode().outerHTML} is in the way`);
  return center();
}

class Located {
  constructor(page, query) {
    this.all = (run, argument) => page.evaluate(`(argument) => (${run})((${matches})(${JSON.stringify(query)}), argument)`, argument);
    this.click = async () => page.mouse.click(...(await this.evaluate(clickablePoint)));
    this.query = query;
  }

  first = () => this;
  count = () => this.all((found) => found.length);
  allTextContents = () => this.all((found) => found.map((element) => element.textContent));
  textContent = () => this.evaluate((element) => element.textContent);
  getAttribute = (name) => this.evaluate((element, name) => element.getAttribute(name), name);
  boundingBox = () => this.evaluate((element) => element.getBoundingClientRect());
  waitFor = () => eventually(async () => assert.ok(await this.evaluate((element) => element.checkVisibility({ visibilityProperty: true }))));

  evaluate(run, argument) {
    return eventually(async () => {
      const results = await this.all(`(found, argument) => Promise.all(found.slice(0, 1).map((it) => (${run})(it, argument)))`, argument);
      assert.equal(results.length, 1, `nothing matches ${JSON.stringify(this.query)}`);
      return results[0];
    });
  }
}
