// Starts the game that the page holds.

import { Engine, unzipped } from "./engine.mjs";
import { listen } from "./input.mjs";
import { Clock, Session } from "./session.mjs";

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

/** @param {HTMLElement} holder of base64 */
function unpack(holder) {
  const encoded = atob(holder.textContent ?? "");
  return new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
}

async function start() {
  if (!window.WebAssembly || !window.DecompressionStream) {
    element("note").textContent = "This game needs a newer browser, with WebAssembly switched on.";
    return;
  }
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const packed = document.getElementById("script");
  const { sourceCode } = /** @type {Window & {sourceCode?: string}} */ (window);
  const script = packed ? await unzipped(unpack(packed)).text() : (sourceCode ?? "");
  const clock = new Clock();
  const engine = await Engine.load(unpack(element("player")), () => clock.now());
  const session = new Session(engine, clock, canvas, showFailure);
  document.body.dataset.state = "playing";
  session.start(script);
  listen(session, canvas);
  if (window === window.top) canvas.focus();
}

document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
document.body.classList.toggle("no-fullscreen", !document.fullscreenEnabled);
start().catch(showFailure);
