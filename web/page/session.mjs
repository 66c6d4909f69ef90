// Drives the module, draws when it asks, and carries out its actions. With nothing due, no timer runs.

import { Speaker } from "./speaker.mjs";
import { store, storedFiles, watchStorage } from "./storage.mjs";

/** @import { Action, Engine, Input, PlayRequest, Size } from "./engine.mjs" */

/** A canvas with more pixels than this is drawn at a whole fraction of its size, and stretched. */
const MOST_PIXELS = 6_000_000;
/** The height in CSS pixels of a row that a finger can hit. */
const FINGER = 36;

/** Milliseconds of play. It stands still while the page is hidden, as a game does behind its menu. */
export class Clock {
  #zero = performance.now();
  /** @type {number | undefined} */
  #stopped;

  now() {
    return this.#stopped ?? performance.now() - this.#zero;
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    const now = this.now();
    this.#zero = performance.now() - now;
    this.#stopped = isRunning ? undefined : now;
  }
}

export class Session {
  #engine;
  #clock;
  #canvas;
  #onFailure;
  #hasFailed = false;
  #isDrawDue = false;
  #wantsFullscreen = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Unlike a timer of no length, which browsers stretch to 4 ms, it lets a search use all the time there is. */
  #soon = new MessageChannel();
  #isSoonDue = false;
  /** @type {Set<string>} */
  #told = new Set();
  /** @type {Size} */
  size;

  /**
   * @param {Engine} engine
   * @param {Clock} clock
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} onFailure
   */
  constructor(engine, clock, canvas, onFailure) {
    this.#engine = engine;
    this.#clock = clock;
    this.#canvas = canvas;
    this.#onFailure = onFailure;
    this.speaker = new Speaker(engine);
    this.size = this.#measure();
  }

  /** @param {string} script */
  start(script) {
    this.#soon.port1.onmessage = () => {
      this.#isSoonDue = false;
      this.send("advance");
    };
    this.send({ stored: storedFiles() });
    this.send({ start: { script, ...this.size, date: Math.round(Date.now() - this.#clock.now()) } });
    watchStorage((file) => this.send({ stored: [file] }));
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    addEventListener("resize", () => this.#resize());
    addEventListener("pagehide", () => this.input("suspend"));
    document.addEventListener("fullscreenchange", () => this.#followFullscreen());
    document.addEventListener("visibilitychange", () => {
      this.#clock.run(!document.hidden);
      this.input("suspend");
    });
  }

  /** @param {Input} input */
  input(input) {
    this.send({ input });
  }

  /** @param {PlayRequest} request */
  send(request) {
    this.#guard(() => {
      const { actions, redraw, wake } = this.#engine.play(request);
      this.#wakeAt(wake);
      if (redraw && !this.#isDrawDue) {
        this.#isDrawDue = true;
        requestAnimationFrame(() => this.#guard(() => this.#draw()));
      }
      for (const action of actions) this.#carryOut(action);
    });
  }

  /**
   * A module that has once trapped is never called again, so it cannot save over good progress.
   * @param {() => void} job
   */
  #guard(job) {
    try {
      if (!this.#hasFailed) job();
    } catch (error) {
      this.#hasFailed = true;
      this.#onFailure(error);
    }
  }

  /** @param {number | null} time */
  #wakeAt(time) {
    clearTimeout(this.#timer);
    if (time === null || document.hidden) return;
    const wait = time - this.#clock.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.send("advance"), Math.ceil(wait));
    } else if (!this.#isSoonDue) {
      this.#isSoonDue = true;
      this.#soon.port2.postMessage(null);
    }
  }

  #draw() {
    this.#isDrawDue = false;
    const image = this.#engine.draw();
    if (this.#canvas.width !== image.width || this.#canvas.height !== image.height) {
      this.#canvas.width = image.width;
      this.#canvas.height = image.height;
    }
    this.#canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  }

  #measure() {
    const box = this.#canvas.getBoundingClientRect();
    const [width, height] = [box.width * devicePixelRatio, box.height * devicePixelRatio];
    const shrink = Math.ceil(Math.sqrt((width * height) / MOST_PIXELS)) || 1;
    const isTouched = document.body.classList.contains("touch");
    return {
      width: Math.max(Math.round(width / shrink), 1),
      height: Math.max(Math.round(height / shrink), 1),
      finger: isTouched ? Math.round((FINGER * devicePixelRatio) / shrink) : 0,
    };
  }

  #resize() {
    this.size = this.#measure();
    this.input({ resize: this.size });
  }

  /** @param {Action} action */
  #carryOut(action) {
    switch (action.kind) {
      case "sound":
        this.speaker.play(action.seed, action.volume);
        break;
      case "fullscreen":
        this.#setFullscreen(action.on);
        break;
      case "screenshot":
        this.#screenshot();
        break;
      case "warn":
        console.warn(action.text);
        break;
      default:
        this.#tellOnce(store(action));
    }
  }

  /** @param {string | undefined} notice */
  #tellOnce(notice) {
    if (notice === undefined || this.#told.has(notice)) return;
    this.#told.add(notice);
    queueMicrotask(() => this.input({ notice }));
  }

  /** @param {boolean} on */
  async #setFullscreen(on) {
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
    if (this.#wantsFullscreen !== Boolean(document.fullscreenElement)) this.input({ command: "fullscreen" });
  }

  #screenshot() {
    this.#draw();
    Object.assign(document.createElement("a"), { href: this.#canvas.toDataURL(), download: "screenshot.png" }).click();
  }
}
