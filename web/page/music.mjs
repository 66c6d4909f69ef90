// Loops one piece of music at a time, and fades from each to the next.

/** The time constant of a fade, in seconds, and how long it takes to reach silence. */
const FADE = 0.3;
const FADED = 2;

export class Music {
  #wake;
  #volume = 0;
  /** @type {{ file: ArrayBuffer, onFailure: () => void, gain?: GainNode, source?: AudioBufferSourceNode } | undefined} */
  #piece;

  /** @param {() => void} wake has `begin` called, once the browser allows sound */
  constructor(wake) {
    this.#wake = wake;
  }

  get isOn() {
    return this.#piece !== undefined;
  }

  /**
   * @param {ArrayBuffer | undefined} file
   * @param {() => void} onFailure
   */
  play(file, onFailure) {
    const { gain, source } = this.#piece ?? {};
    gain?.gain.setTargetAtTime(0, gain.context.currentTime, FADE);
    source?.stop(source.context.currentTime + FADED);
    this.#piece = file && { file, onFailure };
    this.#wake();
  }

  /** @param {number} volume */
  setVolume(volume) {
    this.#volume = volume;
    const gain = this.#piece?.gain;
    gain?.gain.setTargetAtTime(volume, gain.context.currentTime, FADE);
  }

  /** @param {AudioContext} context */
  async begin(context) {
    const piece = this.#piece;
    if (!piece || piece.gain) return;
    const gain = new GainNode(context, { gain: 0 });
    piece.gain = gain;
    const buffer = await context.decodeAudioData(piece.file).catch(piece.onFailure);
    if (!buffer || piece !== this.#piece) return;
    piece.source = new AudioBufferSourceNode(context, { buffer, loop: true });
    piece.source.connect(gain).connect(context.destination);
    piece.source.start();
    this.setVolume(this.#volume);
  }
}
