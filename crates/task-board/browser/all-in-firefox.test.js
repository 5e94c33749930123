// Every `everywhere` test in Firefox, which is too slow to start for each file.

import { runAllIn } from './harness/tests.js';

await runAllIn('firefox');
