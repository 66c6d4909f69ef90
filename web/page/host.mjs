// Does for the module what only a page can: src/web/host.rs lists it.

import { download } from "./bytes.mjs";
import { Speaker } from "./speaker.mjs";

/** @import { Page } from "#module" */

export class Host {
  speaker = new Speaker();
  #canvas;
  #send;
  #zero = performance.now();
  /** @type {number | undefined} */
  #stopped;
  #wantsFullscreen = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(event: (page: Page) => void) => void} send
   */
  constructor(canvas, send) {
    this.#canvas = canvas;
    this.#send = send;
    document.addEventListener("fullscreenchange", () => this.#followFullscreen());
    document.addEventListener("visibilitychange", () => {
      const now = this.now();
      this.#zero = performance.now() - now;
      this.#stopped = document.hidden ? now : undefined;
    });
  }

  /** Milliseconds of play. It stands still while the page is hidden, as a game does behind its menu. */
  now() {
    return this.#stopped ?? performance.now() - this.#zero;
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} rgba
   * @param {number} width
   * @param {number} height
   */
  paint(rgba, width, height) {
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const image = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width, height);
    this.#canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  }

  /**
   * @param {string} seed
   * @param {number} volume
   */
  sound(seed, volume) {
    this.speaker.play(seed, volume);
  }

  /** @param {Uint8Array | undefined} file */
  music(file) {
    const warn = () => this.#send((page) => page.notice("This browser cannot play the game's music."));
    this.speaker.music.play(file?.slice().buffer, warn);
  }

  /** @param {number} volume */
  musicVolume(volume) {
    this.speaker.music.setVolume(volume);
  }

  /** @param {boolean} on */
  async fullscreen(on) {
    this.#wantsFullscreen = on;
    if (on === Boolean(document.fullscreenElement)) return;
    try {
      await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      queueMicrotask(() => this.#followFullscreen());
    }
  }

  /** The browser has the last word, and the setting follows it. */
  #followFullscreen() {
    if (this.#wantsFullscreen !== Boolean(document.fullscreenElement)) this.#send((page) => page.command("fullscreen"));
  }

  screenshot() {
    queueMicrotask(() => {
      this.#send((page) => page.draw());
      this.#canvas.toBlob((picture) => picture && this.download("screenshot.png", picture));
    });
  }

  download = download;

  pickFile() {
    const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
    picker.value = "";
    picker.onchange = () =>
      picker.files?.[0]?.arrayBuffer().then(
        (contents) => this.#send((page) => page.filePicked(new Uint8Array(contents))),
        () => this.#send((page) => page.notice("That file cannot be read.")),
      );
    queueMicrotask(() => picker.click());
  }
}
