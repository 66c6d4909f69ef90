// Why the rule at the cursor did not fire.

import { signal } from "@preact/signals";
import { askGame } from "../core/game.ts";
import { show } from "../core/layout.ts";
import { wordsOf } from "../core/notices.ts";
import { cursorLine } from "../core/text.ts";

export const TURN_VIEWS = ["Steps", "Why", "Assembly"] as const;

export const turnView = signal<(typeof TURN_VIEWS)[number]>("Steps");
export const why = signal<string | undefined>(undefined);

export async function askWhy(): Promise<void> {
  turnView.value = "Why";
  show("Turn");
  why.value = await askGame("why", cursorLine.peek()).catch(wordsOf);
}
