// Words for the designer that pass after a while.

import { signal } from "@preact/signals";

export interface Notice {
  words: string;
  isBad: boolean;
}

/** Work that has been given up on purpose, which is no news. */
export class Cancelled extends Error {}

/** What a worker cannot do with the script as it is. */
export class Refusal extends Error {}

const MOST_SHOWN = 3;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(words: string, isBad = false): void {
  const notice = { words, isBad };
  notices.value = [...notices.peek().filter((other) => other.words !== words), notice].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(notice), (isBad ? 6000 : 2500) + 50 * words.length);
}

export function wordsOf(error: unknown): string {
  const words = error instanceof Error ? error.message || error.name : String(error);
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? "" : ".");
}

export function report(error: unknown): void {
  const isClosedPicker = error instanceof DOMException && error.name === "AbortError";
  if (!(error instanceof Cancelled || isClosedPicker)) notify(wordsOf(error), true);
}

/** For work that nobody asked for, whose refusal the list of problems already explains. */
export function reportFailure(error: unknown): undefined {
  if (!(error instanceof Refusal)) report(error);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
