// A script in a link's fragment. This is a stored format: docs/formats.md has it.

import { fromBase64 } from "../../page/bytes.mjs";
import { SCRIPT_BYTES } from "../protocol.ts";
import { toBase64 } from "./base64.ts";

export type Purpose = "edit" | "play";

/** Deflate expands at most about a thousand times, so no piece of this length can run far past the limit. */
const PIECE = 4096;

export async function pack(script: string): Promise<string> {
  const packed = new Response(new Blob([script]).stream().pipeThrough(new CompressionStream("deflate-raw")));
  return (await toBase64(await packed.blob())).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function readFragment(fragment: string): [Purpose, string] | undefined {
  const found = /^#(edit|play)=/.exec(fragment);
  return found ? [found[1] as Purpose, fragment.slice(found[0].length)] : undefined;
}

export async function unpack(packed: string): Promise<string> {
  let [script, length, at] = ["", 0, 0];
  try {
    // Mail breaks long lines, and a sentence may end right after a link.
    const digits = decodeURIComponent(packed).replace(/[\s.,)>]/g, "");
    const bytes = fromBase64(digits.replaceAll("-", "+").replaceAll("_", "/"));
    const pieces = new ReadableStream<BufferSource>({
      pull(stream) {
        if (at >= bytes.length) return stream.close();
        stream.enqueue(bytes.subarray(at, at + PIECE));
        at += PIECE;
      },
    });
    const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    const decoder = new TextDecoder("utf-8", { fatal: true });
    while (length <= SCRIPT_BYTES) {
      const { done, value } = await reader.read();
      script += decoder.decode(value, { stream: !done });
      if (done) return script;
      length += value.length;
    }
    await reader.cancel();
  } catch {
    throw new Error("this link is damaged or cut short. Ask for it again, and copy all of it");
  }
  throw new Error(`this link's script is too long: the limit is ${SCRIPT_BYTES} bytes`);
}
