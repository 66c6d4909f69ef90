// The studio, as a designer works it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import type { BrowserContext, Locator, Page } from "playwright-core";

export function fragment(purpose: "edit" | "play", script: string | Buffer): string {
  return `#${purpose}=${deflateRawSync(script).toString("base64url")}`;
}

/** Asks until the check passes. */
export async function until<Value>(ask: () => Promise<Value>, check: (value: Value) => void): Promise<Value> {
  for (const end = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 40))) {
    try {
      const value = await ask();
      check(value);
      return value;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** How many of a canvas's pixels have this colour, and the middle of those, as shares of its width and height. */
export function findColour(canvas: Locator, colour: string): Promise<{ count: number; x: number; y: number }> {
  return canvas.evaluate(
    (canvas: HTMLCanvasElement, colour) => {
      const { width, height } = canvas;
      const pixels = new DataView(
        (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, width, height).data.buffer,
      );
      const found = { count: 0, x: 0, y: 0 };
      for (let at = 0; at < width * height; at++) {
        if (pixels.getUint32(4 * at) >>> 8 !== colour) continue;
        found.count += 1;
        found.x += (at % width) / width;
        found.y += Math.floor(at / width) / height;
      }
      return { count: found.count, x: found.x / found.count, y: found.y / found.count };
    },
    Number.parseInt(colour.slice(1), 16),
  );
}

export class Studio {
  readonly canvas: Locator;
  readonly editor: Locator;
  /** What the page has thrown. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    this.canvas = page.getByRole("application", { name: "Game" });
    this.editor = page.locator(".script .cm-content");
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
  }

  static async open(context: BrowserContext, address: string): Promise<Studio> {
    const studio = new Studio(await context.newPage());
    await studio.page.goto(address);
    await studio.started();
    return studio;
  }

  async started(): Promise<void> {
    await this.editor.waitFor();
    await this.page.getByText("Starting…").waitFor({ state: "detached" });
  }

  button(name: string | RegExp, within = "body"): Locator {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  /** A button of the panel that is on show. */
  press(name: string | RegExp): Promise<void> {
    return this.button(name, ".panel").click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  async shows(words: string | RegExp, within = "body"): Promise<void> {
    const check = (text: string) =>
      typeof words === "string" ? assert(text.includes(words), `no "${words}" in ${text}`) : assert.match(text, words);
    await until(async () => (await this.page.locator(within).innerText()).replace(/\s+/g, " "), check);
  }

  /** The whole script, of which the editor draws only the part in sight. */
  text(): Promise<string> {
    return this.editor.evaluate((content) => Reflect.get(content, "cmTile").view.state.doc.toString());
  }

  has(part: string): Promise<string> {
    return until(
      () => this.text(),
      (text) => assert(text.includes(part), `no ${JSON.stringify(part)} in\n${text}`),
    );
  }

  async select(part: string): Promise<void> {
    const anchor = (await this.has(part)).indexOf(part);
    await this.editor.evaluate(
      (content, selection) => {
        const { view } = Reflect.get(content, "cmTile");
        view.dispatch({ selection, scrollIntoView: true });
        view.focus();
      },
      { anchor, head: anchor + part.length },
    );
  }

  async replace(part: string, typed: string): Promise<void> {
    await this.select(part);
    await (typed ? this.page.keyboard.insertText(typed) : this.page.keyboard.press("Backspace"));
  }

  async paste(text: string): Promise<void> {
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** As letters: `u`, `d`, `l` and `r`. */
  async play(moves: string): Promise<void> {
    await this.canvas.focus();
    await pressMoves(this.page, moves);
  }

  /** Drags between the middles of things of these colours, or clicks on one. */
  async drag(...colours: string[]): Promise<void> {
    const [box, points] = [await this.canvas.boundingBox(), []] as [
      { x: number; y: number; width: number; height: number },
      [number, number][],
    ];
    for (const colour of colours) {
      const { x, y } = await until(
        () => findColour(this.canvas, colour),
        ({ count }) => assert(count > 0),
      );
      points.push([box.x + x * box.width, box.y + y * box.height]);
    }
    for (const [at, point] of points.entries()) {
      await this.page.mouse.move(...point);
      if (at === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async drop(files: Record<string, Buffer | string>): Promise<void> {
    const given = Object.entries(files).map(([name, bytes]) => ({
      name,
      bytes: Buffer.from(bytes).toString("base64"),
    }));
    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of given)
        dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, given);
  }

  /** One of the choices under Share. */
  async download(choice: string): Promise<{ name: string; bytes: Buffer }> {
    await this.button("Share").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(new RegExp(`^${choice} `), "dialog").click(),
    ]);
    await this.page.keyboard.press("Escape");
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

export async function pressMoves(page: Page, moves: string): Promise<void> {
  const keys: Record<string, string> = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
  for (const move of moves) await page.keyboard.press(keys[move] ?? move);
}
