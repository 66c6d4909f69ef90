/* tslint:disable */
/* eslint-disable */

export class Page {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Returns the host's time at which to call it again, if anything will then be due.
     */
    advance(): number | undefined;
    command(name: string): void;
    draw(): void;
    filePicked(bytes: Uint8Array | number[]): void;
    /**
     * A page that is left may never run again, so it saves.
     */
    focus(is_here: boolean): void;
    hold(name: string, is_down: boolean): void;
    isMuted(): boolean;
    /**
     * `date` is in milliseconds since 1970. With no `storage`, progress lasts as long as the page.
     */
    constructor(script: string, glyphs: string | null | undefined, attachments: string | null | undefined, location: string, date: number, storage: Storage | null | undefined, host: any);
    notice(text: string): void;
    /**
     * A pointer event at a pixel of the canvas. With no `finger` it is the mouse's. Buttons have the DOM's numbers.
     */
    point(finger: number | null | undefined, phase: string, x: number, y: number, button: number): void;
    press(key: string, is_repeat: boolean, control: boolean, shift: boolean): void;
    release(key: string): void;
    resize(width: number, height: number, density: number, is_touch: boolean): void;
    takeRedraw(): boolean;
    wheel(notches: number): void;
}

export class Studio {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * A refusal is thrown as a string. Anything else that is thrown is a trap.
     */
    ask(request: string, json: string): string;
    /**
     * `date` is in milliseconds since 1970.
     */
    constructor(date: number);
    /**
     * The game beside the text, once there is one, to be driven as that of an exported page is.
     */
    page(host: any): Page | undefined;
}

/**
 * What a `KeyboardEvent` with this `key` and `code` stands for, whatever the layout.
 */
export function keyName(key: string, code: string): string;

export function sampleRate(): number;

export function samples(seed: string): Int16Array;

/**
 * From a `Case` in JSON to the lines that `pzl run --trace` prints.
 */
export function trace(_case: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_page_free: (a: number, b: number) => void;
    readonly __wbg_studio_free: (a: number, b: number) => void;
    readonly keyName: (a: number, b: number, c: number, d: number) => [number, number];
    readonly page_advance: (a: number) => [number, number];
    readonly page_command: (a: number, b: number, c: number) => void;
    readonly page_draw: (a: number) => void;
    readonly page_filePicked: (a: number, b: number, c: number) => void;
    readonly page_focus: (a: number, b: number) => void;
    readonly page_hold: (a: number, b: number, c: number, d: number) => void;
    readonly page_isMuted: (a: number) => number;
    readonly page_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k: any) => [number, number, number];
    readonly page_notice: (a: number, b: number, c: number) => void;
    readonly page_point: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly page_press: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly page_release: (a: number, b: number, c: number) => void;
    readonly page_resize: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly page_takeRedraw: (a: number) => number;
    readonly page_wheel: (a: number, b: number) => void;
    readonly sampleRate: () => number;
    readonly samples: (a: number, b: number) => [number, number];
    readonly studio_ask: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly studio_new: (a: number) => number;
    readonly studio_page: (a: number, b: any) => number;
    readonly trace: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
