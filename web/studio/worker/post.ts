import type { FromWorker } from "./messages.ts";

export function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

let hasFailed = false;

/** A module that has once trapped is never called again. The page starts another worker. */
export function guarded(job: () => void): void {
  try {
    if (!hasFailed) job();
  } catch (error) {
    hasFailed = true;
    post({ kind: "failure", words: error instanceof Error ? error.message : String(error) });
  }
}
