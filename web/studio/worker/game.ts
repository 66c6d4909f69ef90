// Drives the game beside the text, and sends the page its pictures, sounds and status.

import type { Page, Studio } from "#module";
import { Alarm } from "../../page/alarm.mjs";
import { guarded, post } from "./post.ts";

const FORWARDED = ["sound", "musicVolume", "fullscreen", "screenshot", "pickFile", "music", "download"];

export class Game {
  #studio: Studio;
  #page: Page | undefined;
  #alarm = new Alarm(() => guarded(() => this.advance()));
  #zero = 0;
  /** The time at which the page was hidden. Play stands still until it shows again. */
  #stopped: number | undefined;
  #size: unknown[] = [1, 1, 1, false];
  #isDrawDue = false;
  /** A picture is drawn only once the page has shown the last. */
  #isShown = true;
  #status = "";
  /** The request that brought the script that is in play. */
  base = 0;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  #now(): number {
    return this.#stopped ?? performance.now() - this.#zero;
  }

  #open(): Page | undefined {
    // Bytes are a view of the module's memory, all of which a message would copy.
    const copied = (value: unknown) => (value instanceof Uint8Array ? value.slice() : value);
    const forward =
      (method: string) =>
      (...args: unknown[]) =>
        post({ kind: "host", method, args: args.map(copied) });
    this.#zero = performance.now();
    this.#page = this.#studio.page({
      ...Object.fromEntries(FORWARDED.map((method) => [method, forward(method)])),
      now: () => this.#now(),
      paint: (view: Uint8Array, width: number, height: number) => {
        const rgba = view.slice();
        post({ kind: "frame", rgba, width, height }, [rgba.buffer]);
      },
    });
    this.call("resize", this.#size);
    return this.#page;
  }

  call(method: string, args: unknown[]): void {
    if (method === "resize") this.#size = args;
    if (this.#page) Reflect.apply(Reflect.get(this.#page, method), this.#page, args);
  }

  painted(): void {
    this.#isShown = true;
  }

  setVisible(isVisible: boolean): void {
    const now = this.#now();
    this.#zero = performance.now() - now;
    this.#stopped = isVisible ? undefined : now;
  }

  /** Does what is due. After a request the status is looked at even if the picture has not changed. */
  advance(wasAsked = false): void {
    const page = this.#page ?? this.#open();
    if (!page) return;
    const due = page.advance();
    this.#alarm.set(due === undefined || this.#stopped !== undefined ? undefined : due - this.#now());
    const strokes = this.#studio.ask("take_strokes", "[]");
    if (strokes !== "[]") post({ kind: "strokes", base: this.base, strokes: JSON.parse(strokes) });

    this.#isDrawDue = page.takeRedraw() || this.#isDrawDue || wasAsked;
    if (this.#isDrawDue && this.#isShown) {
      [this.#isDrawDue, this.#isShown] = [false, false];
      page.draw();
    } else if (!wasAsked) {
      return;
    }
    const [status, isMuted] = [this.#studio.ask("status", "[]"), page.isMuted()];
    if (status + isMuted !== this.#status) post({ kind: "status", status: JSON.parse(status), isMuted });
    this.#status = status + isMuted;
  }
}
