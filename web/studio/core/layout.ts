// Which parts of the studio are on show.

import { type Signal, signal } from "@preact/signals";
import { attempt } from "./storage.ts";

export const TABS = ["Problems", "Levels", "Sprites", "Sounds", "Turn", "Tests", "Ideas"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("Levels");
/** A narrow screen has room for one. */
export const side = signal<"Script" | "Game">("Script");
/** The name of the sprite in the painter. */
export const painted = signal<string | undefined>(undefined);

export function show(wanted: Tab): void {
  tab.value = wanted;
  side.value = "Game";
}

export function showPainter(sprite: string): void {
  painted.value = sprite;
  show("Sprites");
}

/** A choice that outlives the page if the browser lets it, and is no loss if it does not. */
export function preference<Value>(key: string, usual: Value): Signal<Value> {
  const kept = signal(usual);
  const found = attempt(() => JSON.parse(localStorage.getItem(`pzl-studio/${key}`) ?? "null"));
  if (typeof found === typeof usual) kept.value = found;
  kept.subscribe((value) => attempt(() => localStorage.setItem(`pzl-studio/${key}`, JSON.stringify(value))));
  return kept;
}
