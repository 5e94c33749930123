// Counts what a page holds, to show that nothing is left behind.

/** An init script that gives the page `census()`: what is held now, and how often it was called back. */
export function takeCensus() {
  const [timers, frames, observers] = [new Set(), new Set(), new Set()];
  let callbacks = 0;
  for (const [ask, cancel, held] of [
    ['setTimeout', 'clearTimeout', timers],
    ['requestAnimationFrame', 'cancelAnimationFrame', frames],
  ]) {
    const [realAsk, realCancel] = [window[ask], window[cancel]];
    window[ask] = (callback, delay) => {
      const handle = realAsk((...values) => (held.delete(handle), callbacks++, callback(...values)), delay);
      held.add(handle);
      return handle;
    };
    window[cancel] = (handle) => (held.delete(handle), realCancel(handle));
    window[`uncounted_${ask}`] = realAsk.bind(window);
  }
  for (const name of ['MutationObserver', 'ResizeObserver']) {
    window[name] = class extends window[name] {
      constructor(callback) { super((...values) => (callbacks++, callback(...values))); }
      observe(...values) { observers.add(this); super.observe(...values); }
      disconnect() { observers.delete(this); super.disconnect(); }
    };
  }
  window.census = () => ({ timers: timers.size, frames: frames.size, observers: observers.size });
  window.callbacksOverFrames = async (count) => {
    const before = callbacks;
    while (count--) await new Promise(uncounted_requestAnimationFrame);
    return callbacks - before;
  };
}

/** What the page holds. The listeners are counted by the browser itself. */
export async function holdings(page) {
  const session = await page.context().newCDPSession(page);
  let listeners = 0;
  for (const expression of ['window', 'document']) {
    const { result } = await session.send('Runtime.evaluate', { expression });
    const found = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId, depth: -1 });
    listeners += found.listeners.length;
  }
  const rest = await page.evaluate(() => ({
    ...census(),
    elements: document.querySelectorAll('*').length,
    sheets: document.adoptedStyleSheets.length,
  }));
  return { listeners, ...rest };
}
