// Keeps some work up with the text.

import type { Client } from "./client.ts";
import { reportFailure } from "./notices.ts";

/** In milliseconds. Work that is quicker than this is done after every key. */
const QUICK = 40;
const LONGEST_PAUSE = 400;
/** A new worker has to warm up, so a slow one is given this long first. */
const PATIENCE = 3000;

/**
 * Returns what to call after each change. One job runs at a time, always on the latest text, and a slow job waits for a
 * pause in the typing, of at least `leastPause`.
 */
export function follower(client: Client, job: () => Promise<void>, leastPause = 0): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isRunning = false;
  let took = 0;

  async function run(): Promise<void> {
    if (isRunning) {
      client.stopIfStale(PATIENCE);
      timer = setTimeout(run, 4);
      return;
    }
    isRunning = true;
    const [start, wasWarm] = [performance.now(), client.isRunning];
    await job().catch(reportFailure);
    [isRunning, took] = [false, wasWarm ? performance.now() - start : 0];
  }

  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, Math.max(leastPause, took < QUICK ? 0 : Math.min(took, LONGEST_PAUSE)));
  };
}
