// A worker. It answers requests in order, and one of them also runs the game.

import { initSync, Studio } from "#module";
import { unpackModule } from "../../page/module.mjs";
import { Game } from "./game.ts";
import { drawGlyph } from "./glyph.ts";
import type { ToWorker } from "./messages.ts";
import { guarded, post } from "./post.ts";

// The module calls it by this name.
Object.assign(globalThis, { drawGlyph });

let studio: Studio;
let game: Game | undefined;
/** The request that last brought a script. */
let latestScript = 0;

/** JSON can spell half of a surrogate pair, and Rust cannot read that. Its stand-in is as long. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

function answer(id: number, request: string, args: unknown[]): void {
  try {
    const answer = JSON.parse(studio.ask(request, JSON.stringify(args, wellFormed)));
    // The page would take tens of milliseconds to receive so many numbers as a plain list.
    if (request === "analyse") answer.tokens = Uint32Array.from(answer.tokens);
    if (request === "set_script") latestScript = id;
    if (game && request === "follow") game.base = latestScript;
    if (!request.startsWith("set_")) game?.advance(true);
    post({ kind: "answer", id, answer });
  } catch (error) {
    if (typeof error !== "string") throw error;
    post({ kind: "refusal", id, words: error });
  }
}

function handle(message: ToWorker): void {
  switch (message.kind) {
    case "unpack":
      unpackModule(message.text)
        .then((bytes) => WebAssembly.compile(bytes))
        .then((module) => post({ kind: "module", module }))
        .catch((error) => post({ kind: "failure", words: String(error) }));
      return;
    case "start":
      initSync({ module: message.module });
      studio = new Studio(Date.now());
      game = message.hasGame ? new Game(studio) : undefined;
      return;
    case "ask":
      answer(message.id, message.request, message.args);
      return;
    case "page":
      game?.call(message.method, message.args);
      break;
    case "painted":
      game?.painted();
      break;
    case "visible":
      game?.setVisible(message.isVisible);
      break;
  }
  game?.advance();
}

addEventListener("message", (event: MessageEvent<ToWorker>) => guarded(() => handle(event.data)));
