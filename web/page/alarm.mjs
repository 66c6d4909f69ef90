// Wakes the module when it has asked to be. With nothing due, no timer runs.

export class Alarm {
  #ring;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Unlike a timer of no length, which browsers stretch to 4 ms, it lets a search use all the time there is. */
  #soon = new MessageChannel();
  #isSoonDue = false;

  /** @param {() => void} ring */
  constructor(ring) {
    this.#ring = ring;
    this.#soon.port1.onmessage = () => {
      this.#isSoonDue = false;
      ring();
    };
  }

  /** @param {number | undefined} wait in milliseconds, or nothing for never */
  set(wait) {
    clearTimeout(this.#timer);
    if (wait === undefined) return;
    if (wait > 0) {
      this.#timer = setTimeout(this.#ring, Math.ceil(wait));
    } else if (!this.#isSoonDue) {
      this.#isSoonDue = true;
      this.#soon.port2.postMessage(null);
    }
  }
}
