// The game beside the text: its worker, its canvas and its status.

import { batch, computed, effect, signal } from "@preact/signals";
import init, { type Page } from "#module";
import { Host } from "../../page/host.mjs";
import { measure } from "../../page/surface.mjs";
import type { Requests, Status } from "../protocol.ts";
import type { FromWorker } from "../worker/messages.ts";
import { Client, module } from "./client.ts";
import { files, opened, script, tests } from "./content.ts";
import { follower } from "./follower.ts";
import { side, tab } from "./layout.ts";
import { Cancelled, report, wordsOf } from "./notices.ts";
import { change } from "./text.ts";

export const canvas = document.createElement("canvas");

/** `null` if no version of the script could be played, and nothing until that is known. */
export const status = signal<Status | null | undefined>(undefined);
/** Why the worker has died, if it has. */
export const failure = signal<string | undefined>(undefined);
export const isMuted = signal(false);
/** The level that the panels are about, from 0. */
export const level = signal(0);
/** The lines to stop at. */
export const breaks = signal<number[]>([]);
export const mode = computed(() => (status.value?.editor ? "Edit" : status.value?.turn ? "Step" : "Play"));

export const game = new Client("the game", {
  hear,
  stopped(error) {
    host.music(undefined);
    [status.value, failure.value] = [undefined, error instanceof Cancelled ? undefined : wordsOf(error)];
  },
});

/** Each of its methods is carried out in the worker, and returns nothing. */
const page = new Proxy({} as Page, {
  get:
    (_, method: string) =>
    (...args: unknown[]) =>
      game.post({ kind: "page", method, args }),
});

/** As an exported page has it, for the code that passes on keys and the pointer. */
export const session = { density: 1, send: (event?: (page: Page) => void): void => event?.(page) };

export const host = new Host(canvas, session.send);

/** The page's own copy of the module names keys and makes sounds, and no more. */
export const isReady = module.then((module) => init({ module_or_path: module }));

let isTakingStrokes = false;

function hear(message: FromWorker): void {
  switch (message.kind) {
    case "frame":
      host.paint(message.rgba, message.width, message.height);
      requestAnimationFrame(() => game.post({ kind: "painted" }));
      break;
    case "host":
      isReady.then(() => Reflect.apply(Reflect.get(host, message.method), host, message.args));
      break;
    case "status":
      batch(() => {
        [status.value, isMuted.value] = [message.status, message.isMuted];
        if (!message.status?.is_trial || message.status.editor) level.value = message.status?.level ?? level.peek();
      });
      break;
    case "strokes":
      // If the text has changed meanwhile, the worker is about to take that up instead.
      if (!game.isInStep(message.base)) return;
      isTakingStrokes = true;
      message.strokes.forEach(change);
      game.setInStep(true);
      isTakingStrokes = false;
      break;
  }
}

export function resize(): void {
  if (!canvas.checkVisibility()) return;
  const { width, height, density } = measure(canvas);
  session.density = density;
  page.resize(width, height, density, matchMedia("(pointer: coarse)").matches);
}

async function takeUpText(): Promise<void> {
  const isNew = !game.isRunning;
  game.setInStep(false);
  const followed = game.ask("follow", level.peek());
  if (isNew) resize();
  await followed;
  failure.value = undefined;
  status.value ??= null;
  if (game.isInStep() && status.peek() && !status.peek()?.is_behind) await game.ask("set_breaks", breaks.peek());
}

export const reload = follower(game, takeUpText);

export function followText(): void {
  effect(() => {
    opened.value;
    level.value = 0;
  });
  effect(() => {
    [script.value, tests.value, files.value];
    if (!isTakingStrokes) reload();
  });
  effect(() => {
    const lines = breaks.value;
    if (status.peek() && game.isInStep()) tell("set_breaks", lines);
  });
  // A breakpoint, or a key on the board, may open the stepper or the editor.
  mode.subscribe((mode) => {
    if (mode !== "Play") tab.value = mode === "Edit" ? "Levels" : "Turn";
  });
  document.addEventListener("visibilitychange", () => game.post({ kind: "visible", isVisible: !document.hidden }));
}

/** Asks of the game as the text now has it. */
export function askGame<Name extends keyof Requests>(
  request: Name,
  ...args: Parameters<Requests[Name]>
): Promise<ReturnType<Requests[Name]>> {
  if (!game.isInStep()) takeUpText().catch(() => {});
  return game.ask(request, ...args);
}

export function tell<Name extends keyof Requests>(request: Name, ...args: Parameters<Requests[Name]>): void {
  askGame(request, ...args).catch(report);
}

/** Gives it the keys. */
export function focusGame(): void {
  side.value = "Game";
  requestAnimationFrame(() => canvas.focus());
}

export function goToLevel(wanted: number): void {
  level.value = wanted;
  tell("go_to_level", wanted);
}

export function playSound(seed: string): void {
  isReady.then(() => host.sound(seed, 1));
}
