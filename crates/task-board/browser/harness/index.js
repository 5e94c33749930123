export * from './actions.js';
export * from './census.js';
export * from './eventually.js';
export * from './pages.js';
export { everywhere, test } from './tests.js';
export { ROOT } from './server.js';
