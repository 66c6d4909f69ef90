// All that a project holds. The text is the only truth about the game.

import { Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import type { Base64 } from "../protocol.ts";

export type Files = Record<string, Base64>;

export const script = signal(Text.empty);
export const tests = signal("");
/** Music, by the name of its file. */
export const files = signal<Files>({});
export const name = signal("");
/** Changes when another project takes the place of this one. */
export const opened = signal(0);

export function textOf(text: string): Text {
  return Text.of(text.split(/\r\n?|\n/));
}
