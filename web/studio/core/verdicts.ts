// The solver's verdict on each level, worked out in the background.

import { batch, effect, signal } from "@preact/signals";
import type { Verdict } from "../protocol.ts";
import { Client } from "./client.ts";
import { opened, script } from "./content.ts";
import { follower } from "./follower.ts";
import { level } from "./game.ts";
import { preference } from "./layout.ts";

/** In milliseconds. */
const PAUSE = 150;

const solver = new Client("the solver");

export const verdicts = signal<(Verdict | null)[]>([]);
/** Whether they are of the text as it is. */
export const areFresh = signal(false);
export const busyWith = signal<number | null>(null);
export const isSolving = preference("solves", true);

async function solve(): Promise<void> {
  const text = script.peek();
  try {
    while (isSolving.peek() && !document.hidden && text === script.peek()) {
      const progress = await solver.ask("solve", level.peek());
      batch(() => {
        if (progress.verdicts.length > 0) {
          const all = Array.from({ length: progress.levels }, (_, at) => verdicts.peek()[at] ?? null);
          for (const [at, verdict] of progress.verdicts) all[at] = verdict;
          verdicts.value = all;
        }
        [areFresh.value, busyWith.value] = [text === script.peek(), progress.busy_with];
      });
      if (progress.busy_with === null) break;
    }
  } finally {
    busyWith.value = null;
  }
}

export function followText(): void {
  const wake = follower(solver, solve, PAUSE);
  effect(() => {
    opened.value;
    verdicts.value = [];
  });
  effect(() => {
    script.value;
    areFresh.value = false;
    wake();
  });
  isSolving.subscribe(wake);
  document.addEventListener("visibilitychange", wake);
}
