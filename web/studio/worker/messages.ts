// What passes between the page and a worker.

import type { Edit, Status } from "../protocol.ts";

export type ToWorker =
  | { kind: "unpack"; text: string }
  | { kind: "start"; module: WebAssembly.Module; hasGame: boolean }
  | { kind: "ask"; id: number; request: string; args: unknown[] }
  /** Calls a method of the game's `Page`. */
  | { kind: "page"; method: string; args: unknown[] }
  | { kind: "painted" }
  | { kind: "visible"; isVisible: boolean };

export type FromWorker =
  | { kind: "module"; module: WebAssembly.Module }
  | { kind: "answer"; id: number; answer: unknown }
  | { kind: "refusal"; id: number; words: string }
  | { kind: "failure"; words: string }
  /** Calls a method of the page's `Host`. */
  | { kind: "host"; method: string; args: unknown[] }
  | { kind: "frame"; rgba: Uint8Array<ArrayBuffer>; width: number; height: number }
  | { kind: "status"; status: Status | null; isMuted: boolean }
  /** What the level editor has done to the script that the request `base` brought. */
  | { kind: "strokes"; base: number; strokes: Edit[][] };
