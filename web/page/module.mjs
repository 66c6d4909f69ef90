// Unpacks the WebAssembly module. Browsers have only gzip, which would make a page a quarter larger than xz does.

import xz from "xz-decompress";
import { decode } from "./base91.mjs";

/** @param {string} text as in `web/built/pzl.wasm.txt` */
export function unpackModule(text) {
  return new Response(new xz.XzReadableStream(new Blob([decode(text)]).stream())).arrayBuffer();
}
