import start from './task-board.js';

await start();
