// Starts the game that the page holds.

import init from "../built/pzl.mjs";
import { unpack } from "./bytes.mjs";
import { listen } from "./input.mjs";
import { unpackModule } from "./module.mjs";
import { Session } from "./session.mjs";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {unknown} error */
function showFailure(error) {
  console.error(error);
  const cause = error instanceof Error ? error.message : error;
  element("note").textContent = `The game has stopped: ${cause}. Reload the page to go on from your last save.`;
  document.body.dataset.state = "failed";
}

async function start() {
  if (!window.WebAssembly || !window.DecompressionStream) {
    element("note").textContent = "This game needs a newer browser, with WebAssembly switched on.";
    return;
  }
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const { sourceCode = "" } = /** @type {Window & {sourceCode?: string}} */ (window);
  const script = (await unpack("script")?.text()) ?? sourceCode;
  const glyphs = await unpack("glyphs")?.text();
  const attachments = await unpack("attachments")?.text();
  await init({ module_or_path: await unpackModule(element("player").textContent ?? "") });
  document.body.dataset.state = "playing";
  listen(new Session(script, glyphs, attachments, canvas, showFailure), canvas);
  if (window === window.top) canvas.focus();
}

document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
document.body.classList.toggle("no-fullscreen", !document.fullscreenEnabled);
start().catch(showFailure);
