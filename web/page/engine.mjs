// Talks to the WebAssembly module. The types are those of src/web/message.rs and src/web/input.rs.

/**
 * @typedef {"down" | "move" | "up" | "cancel"} Phase
 * @typedef {{phase: Phase, x: number, y: number, right: boolean}} Contact
 * @typedef {{width: number, height: number, finger: number}} Size
 * @typedef {{key: string, repeat: boolean, control: boolean, alt: boolean, system: boolean}} Press
 * @typedef {{press: Press} | {release: string} | {command: string} | {mouse: Contact} | {wheel: number}
 *   | {resize: Size} | {notice: string} | "blur" | "suspend"} Input
 * @typedef {[name: string, text: string | null]} StoredFile
 * @typedef {{stored: StoredFile[]} | {start: Size & {script: string, date: number}} | {input: Input}
 *   | {touch: {contact: Contact, density: number, time: number}} | "advance"} PlayRequest
 * @typedef {{kind: "store", name: string, text: string} | {kind: "rename", from: string, to: string}} Change
 * @typedef {Change | {kind: "sound", seed: string, volume: number} | {kind: "fullscreen", on: boolean}
 *   | {kind: "screenshot"} | {kind: "warn", text: string}} Action
 * @typedef {{actions: Action[], redraw: boolean, wake: number | null}} Settled
 * @typedef {{script: string, level: number, seed: string, moves: string}} Case
 * @typedef {{cells: number[], tiles: string[], sounds: string[], messages: string[], status: string | null,
 *   won: boolean}} Step
 * @typedef {{memory: WebAssembly.Memory, __indirect_function_table: WebAssembly.Table,
 *   pzl_buffer(length: number): number, pzl_answer(clock: number): number}} Exports
 */

/**
 * A table of functions takes only WebAssembly's own, so `clock` goes through a module that gives back its one import.
 * @param {() => number} clock
 */
async function asWebAssembly(clock) {
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const typeReturningFloat = [1, 5, 1, 0x60, 0, 1, 0x7c];
  const importAB = [2, 7, 1, 1, 0x61, 1, 0x62, 0, 0];
  const exportC = [7, 5, 1, 1, 0x63, 0, 0];
  const bytes = new Uint8Array([...header, ...typeReturningFloat, ...importAB, ...exportC]);
  return (await WebAssembly.instantiate(bytes, { a: { b: clock } })).instance.exports.c;
}

export class Engine {
  #exports;
  #clock;

  /**
   * @param {Uint8Array<ArrayBuffer>} gzipped
   * @param {() => number} clock milliseconds since the game was started
   */
  static async load(gzipped, clock) {
    const { instance } = await WebAssembly.instantiate(await unzipped(gzipped).arrayBuffer());
    const exports = /** @type {Exports} */ (instance.exports);
    return new Engine(exports, exports.__indirect_function_table.grow(1, await asWebAssembly(clock)));
  }

  /**
   * @param {Exports} exports
   * @param {number} clock its place in the table of functions
   */
  constructor(exports, clock) {
    this.#exports = exports;
    this.#clock = clock;
  }

  /**
   * @param {PlayRequest} request
   * @returns {Settled}
   */
  play(request) {
    return this.#ask(request).settled;
  }

  /** The picture lies in the module's memory, and is good until the next call. */
  draw() {
    const { width, height, at } = this.#ask("draw").frame;
    return new ImageData(new Uint8ClampedArray(this.#exports.memory.buffer, at, 4 * width * height), width, height);
  }

  /**
   * @param {string} seed
   * @returns {{rate: number, samples: Float32Array<ArrayBuffer>}}
   */
  sound(seed) {
    const { rate, length, at } = this.#ask({ samples: seed }).samples;
    const whole = new Int16Array(this.#exports.memory.buffer, at, length);
    return { rate, samples: Float32Array.from(whole, (sample) => sample / 32768) };
  }

  /**
   * @param {Case} moves
   * @returns {Step[]}
   */
  trace(moves) {
    return this.#ask({ trace: moves }).trace;
  }

  /** @param {unknown} request */
  #ask(request) {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    this.#buffer(bytes.length).set(bytes);
    const reply = JSON.parse(new TextDecoder().decode(this.#buffer(this.#exports.pzl_answer(this.#clock))));
    if ("error" in reply) throw new Error(reply.error);
    return reply;
  }

  /** @param {number} length */
  #buffer(length) {
    // The call comes first, since memory that grows leaves its old buffer empty.
    const at = this.#exports.pzl_buffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, at, length);
  }
}

/** @param {Uint8Array<ArrayBuffer>} gzipped */
export function unzipped(gzipped) {
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")));
}
