// Runs in every frame before the page's own code, and gives the tests their view of it.

/** Counts of what the page has asked of the browser. */
const asked = { sounds: 0, callbacks: 0, warnings: 0 };

/**
 * @param {any} owner
 * @param {string} name
 * @param {keyof typeof asked} count
 */
function tally(owner, name, count) {
  const original = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...args) {
    asked[count] += 1;
    return original.apply(this, args);
  };
}
tally(AudioBufferSourceNode.prototype, "start", "sounds");
tally(console, "warn", "warnings");
tally(window, "setTimeout", "callbacks");
tally(window, "setInterval", "callbacks");
tally(window, "requestAnimationFrame", "callbacks");
tally(MessagePort.prototype, "postMessage", "callbacks");

/** The second row of the corridor as the canvas shows it, or "" if it shows no board. */
function row() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const cell = Math.min(canvas.width / 7, canvas.height / 4);
  /** @type {Record<string, string>} */
  const letters = { "0,0,255": "#", "255,0,0": "P", "255,255,0": "C", "0,255,0": "T", "64,64,64": "." };
  const copy = new OffscreenCanvas(7, 1).getContext("2d");
  for (let x = 0; x < 7; x++) {
    copy?.drawImage(
      canvas,
      (canvas.width / 2 + (x - 3) * cell) | 0,
      (canvas.height / 2 - cell / 2) | 0,
      1,
      1,
      x,
      0,
      1,
      1,
    );
  }
  const seen = [0, 1, 2, 3, 4, 5, 6].map((x) => letters[String(copy?.getImageData(x, 0, 1, 1).data.slice(0, 3))]);
  return seen.includes(undefined) ? "" : seen.join("");
}

/** How many levels the stored saves have as solved. */
function solved() {
  const saves = Object.keys(localStorage).filter((name) => name.startsWith("pzl/saves/"));
  const records = saves.flatMap((name) => Object.values(JSON.parse(localStorage[name]).records));
  return records.filter((record) => record.solved).length;
}

/** Whether a second passes in which the page asks for no callback. */
async function rests() {
  const waited = new Promise((resolve) => setTimeout(resolve, 1000));
  const before = asked.callbacks;
  await waited;
  return asked.callbacks === before;
}

/** @param {string} selector */
function middle(selector) {
  const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  return [x + width / 2, y + height / 2];
}

// A test cannot reach into a sandboxed frame, so the frame answers questions.
addEventListener("message", ({ data, ports }) => {
  if (data === "row") ports[0]?.postMessage(row());
});

function rowInFrame() {
  const { port1, port2 } = new MessageChannel();
  frames[0]?.postMessage("row", "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

Object.assign(window, { asked, row, solved, rests, middle, rowInFrame });
