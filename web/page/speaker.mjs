// Plays the module's sounds.

import { sampleRate, samples } from "#module";
import { Music } from "./music.mjs";

/** An open audio device costs power, so it is let go after this many silent milliseconds. */
const LINGER = 5000;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, AudioBuffer>} */
  #sounds = new Map();
  #playing = 0;
  music = new Music(() => this.wake());
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #rest;

  constructor() {
    // Music would go on in a tab that has been left.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#context?.suspend();
      else if (this.music.isOn) this.wake();
    });
  }

  /** Browsers allow sound only once this has been called in answer to a key or a touch. */
  wake() {
    if (document.hidden) return;
    if (!this.#context && (navigator.userActivation?.hasBeenActive === false || !window.AudioContext)) return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    this.music.begin(this.#context);
    this.#restLater();
  }

  /**
   * @param {string} seed
   * @param {number} volume
   */
  play(seed, volume) {
    this.wake();
    const context = this.#context;
    if (!context) return;
    const source = new AudioBufferSourceNode(context, { buffer: this.#sound(seed) });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.onended = () => {
      this.#playing -= 1;
      this.#restLater();
    };
    this.#playing += 1;
    source.start();
  }

  #restLater() {
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#playing || this.music.isOn || this.#context?.suspend(), LINGER);
  }

  /** @param {string} seed */
  #sound(seed) {
    let buffer = this.#sounds.get(seed);
    if (!buffer) {
      const wave = Float32Array.from(samples(seed), (sample) => sample / 32768);
      buffer = new AudioBuffer({ length: Math.max(wave.length, 1), sampleRate: sampleRate() });
      buffer.copyToChannel(wave, 0);
      this.#sounds.set(seed, buffer);
    }
    return buffer;
  }
}
