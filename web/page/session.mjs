// Drives the module, and draws when it asks.

import { Page } from "../built/pzl.mjs";
import { Alarm } from "./alarm.mjs";
import { Host } from "./host.mjs";
import { address, openStorage, storageWarning } from "./storage.mjs";
import { measure } from "./surface.mjs";

export class Session {
  #page;
  #canvas;
  #onFailure;
  #hasFailed = false;
  #isDrawDue = false;
  #alarm = new Alarm(() => this.send());
  /** Pixels of the canvas to a CSS pixel. */
  density = 1;

  /**
   * @param {string} script
   * @param {string | undefined} glyphs
   * @param {string | undefined} attachments
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} onFailure
   */
  constructor(script, glyphs, attachments, canvas, onFailure) {
    this.#canvas = canvas;
    this.#onFailure = onFailure;
    this.host = new Host(canvas, (event) => this.send(event));
    const storage = openStorage();
    this.#page = new Page(script, glyphs, attachments, address(), Date.now(), storage, this.host);
    this.resize();
    const warning = storageWarning(storage);
    if (warning) {
      console.warn(warning);
      this.send((page) => page.notice(warning));
    }
    new ResizeObserver(() => this.resize()).observe(canvas);
    addEventListener("resize", () => this.resize());
    this.#followFocus();
  }

  /** A page saves as it is left, and catches up with other tabs as it is returned to. */
  #followFocus() {
    const focus = (/** @type {boolean} */ isHere) => this.send((page) => page.focus(isHere));
    for (const type of ["blur", "pagehide"]) addEventListener(type, () => focus(false));
    for (const type of ["focus", "pageshow"]) addEventListener(type, () => focus(true));
    document.addEventListener("visibilitychange", () => focus(!document.hidden));
    // What the other tab wrote as it was left may arrive after this one has the focus.
    addEventListener("storage", () => document.hasFocus() && focus(true));
  }

  /**
   * Tells the module of an event, if there is one, and lets it do what is due.
   * @param {(page: Page) => void} [event]
   */
  send(event) {
    this.#guard(() => {
      event?.(this.#page);
      const due = this.#page.advance();
      this.#alarm.set(due === undefined || document.hidden ? undefined : due - this.host.now());
      if (this.#page.takeRedraw() && !this.#isDrawDue) {
        this.#isDrawDue = true;
        requestAnimationFrame(() => this.#guard(() => this.#draw()));
      }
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

  #draw() {
    this.#isDrawDue = false;
    this.#page.draw();
    document.querySelector("[data-command=mute]")?.setAttribute("aria-pressed", String(this.#page.isMuted()));
  }

  resize() {
    const { width, height, density } = measure(this.#canvas);
    this.density = density;
    const isTouch = document.body.classList.contains("touch");
    this.send((page) => page.resize(width, height, density, isTouch));
  }
}
