import { setTimeout } from 'node:timers/promises';

/** Milliseconds. Only a test that fails waits this long. */
export const PATIENCE = Number(process.env.PATIENCE ?? 30_000);

/** Retries `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(15);
  }
}

/** Fails if the browser never answers, which would otherwise hold up the whole run. */
export const answered = (command) =>
  Promise.race([command, setTimeout(2 * PATIENCE, null, { ref: false }).then(() => Promise.reject(new Error('the browser hangs')))]);
