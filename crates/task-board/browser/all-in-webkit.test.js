// Every `everywhere` test in WebKit, which is too slow to start for each file.

import { runAllIn } from './harness/tests.js';

await runAllIn('webkit');
