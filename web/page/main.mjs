// Starts the game that the page holds.

import { Engine } from "./engine.mjs";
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

async function start() {
  if (!window.WebAssembly || !window.DecompressionStream) {
    element("note").textContent = "This game needs a newer browser, with WebAssembly switched on.";
    return;
  }
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const encoded = atob(element("player").textContent ?? "");
  const gzipped = new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
  const clock = new Clock();
  const session = new Session(await Engine.load(gzipped, () => clock.now()), clock, canvas, showFailure);
  document.body.dataset.state = "playing";
  session.start(/** @type {Window & {sourceCode?: string}} */ (window).sourceCode ?? "");
  listen(session, canvas);
  if (window === window.top) canvas.focus();
}

document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
document.body.classList.toggle("no-fullscreen", !document.fullscreenEnabled);
start().catch(showFailure);
