// Runs in every frame before the page's own code, and gives the tests their view of it.

/** What the page has asked of the browser. */
const asked = { sounds: 0, callbacks: 0, paints: 0, warnings: 0, errors: /** @type {string[]} */ ([]) };

/**
 * @param {any} owner
 * @param {string} name
 * @param {"sounds" | "callbacks" | "paints" | "warnings"} count
 */
function tally(owner, name, count) {
  const original = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...args) {
    asked[count] += 1;
    return original.apply(this, args);
  };
}
const later = setTimeout.bind(window);
tally(AudioBufferSourceNode.prototype, "start", "sounds");
tally(CanvasRenderingContext2D.prototype, "putImageData", "paints");
tally(console, "warn", "warnings");
tally(window, "setTimeout", "callbacks");
tally(window, "setInterval", "callbacks");
tally(window, "requestAnimationFrame", "callbacks");
tally(MessagePort.prototype, "postMessage", "callbacks");
console.error = (error) => asked.errors.push(String(error));
addEventListener("error", ({ message }) => asked.errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => asked.errors.push(String(reason)));

/** The canvas, and the colour of each of its pixels. */
function pixels() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const { width, height } = canvas;
  const data = canvas.getContext("2d", { alpha: false })?.getImageData(0, 0, width, height).data ?? [];
  const at = (/** @type {number} */ x, /** @type {number} */ y) => 4 * ((y | 0) * width + (x | 0));
  const color = (/** @type {number} */ x, /** @type {number} */ y) => String(data.slice(at(x, y), at(x, y) + 3));
  return { width, height, color, density: width / canvas.getBoundingClientRect().width };
}

/** The second row of the corridor as the canvas shows it, or "" if it shows no board. */
function row() {
  const { width, height, color } = pixels();
  const cell = Math.min(width / 7, height / 4);
  /** @type {Record<string, string>} */
  const letters = { "0,0,255": "#", "255,0,0": "P", "255,255,0": "C", "0,255,0": "T", "64,64,64": "." };
  const seen = [-3, -2, -1, 0, 1, 2, 3].map((x) => letters[color(width / 2 + x * cell, height / 2 - cell / 5)]);
  return seen.includes(undefined) ? "" : seen.join("");
}

/**
 * The board's left, top, width and height in CSS pixels, if one crosses the middle of the canvas.
 * @param {string} paper a colour that no board has
 */
function board(paper) {
  const { width, height, color, density } = pixels();
  const xs = [...Array(width).keys()].filter((x) => color(x, height / 2) !== paper);
  const [left = 0, right = 0] = [xs[0], xs.at(-1)];
  let [top, bottom] = [height >> 1, height >> 1];
  while (top > 0 && color(left, top - 1) !== paper) top -= 1;
  while (bottom < height && color(left, bottom) !== paper) bottom += 1;
  const isWhole = xs.length === right + 1 - left && bottom - top > height / 8;
  return isWhole ? [left, top, xs.length, bottom - top].map((length) => length / density) : null;
}

/** @param {string} wanted */
function countColor(wanted) {
  const { width, height, color } = pixels();
  let count = 0;
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) count += Number(color(x, y) === wanted);
  return count;
}

function saves() {
  return Object.keys(localStorage).flatMap((name) => (/^pzl\/saves\/.*json$/.test(name) ? [localStorage[name]] : []));
}

/** How many levels the stored saves have as solved. */
function solved() {
  return saves()
    .flatMap((save) => Object.values(JSON.parse(save).records))
    .filter((record) => record.solved).length;
}

/**
 * Whether so many milliseconds pass in which the count stands still.
 * @param {"callbacks" | "paints"} count
 * @param {number} time
 */
async function rests(count, time) {
  const before = asked[count];
  await new Promise((resolve) => later(() => later(resolve, 20), time));
  return asked[count] === before;
}

/** @param {string} selector */
function middle(selector) {
  const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  return [x + width / 2, y + height / 2];
}

function describe() {
  return {
    ...asked,
    row: row(),
    state: document.body.dataset.state,
    hidden: document.hidden,
    focus: document.hasFocus(),
  };
}

// A test cannot reach into a frame from another origin, so the frame answers questions.
addEventListener("message", ({ ports }) => ports[0]?.postMessage(describe()));

function inFrame() {
  const { port1, port2 } = new MessageChannel();
  frames[0]?.postMessage("", "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    later(() => resolve({}), 2000);
  });
}

Object.assign(window, { asked, row, board, countColor, saves, solved, rests, middle, describe, inFrame });
