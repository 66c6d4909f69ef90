// How many pixels a canvas gets.

/** A canvas with more pixels than this is drawn at a whole fraction of its size, and stretched. */
const MOST_PIXELS = 6_000_000;

/**
 * `density` is pixels of the canvas to a CSS pixel.
 * @param {HTMLCanvasElement} canvas
 */
export function measure(canvas) {
  const box = canvas.getBoundingClientRect();
  const shrink = Math.ceil(devicePixelRatio * Math.sqrt((box.width * box.height) / MOST_PIXELS)) || 1;
  const density = devicePixelRatio / shrink;
  const pixels = (/** @type {number} */ length) => Math.max(Math.round(length * density), 1);
  return { width: pixels(box.width), height: pixels(box.height), density };
}
