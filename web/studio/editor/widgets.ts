// The swatches and sprites that stand in the text.

import { type EditorView, WidgetType } from "@codemirror/view";
import { edit, language } from "../core/language.ts";
import { showPainter } from "../core/layout.ts";
import type { SpriteTag } from "../protocol.ts";
import { channels, spritePicture } from "../ui/pictures.ts";

/** In lines of text. */
const TALLEST_SPRITE = 5;

/** Stands before a colour of this length, and changes it. */
export class Swatch extends WidgetType {
  constructor(
    readonly colour: string,
    readonly length: number,
  ) {
    super();
  }

  override eq(other: Swatch): boolean {
    return this.colour === other.colour && this.length === other.length;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = Object.assign(document.createElement("input"), { type: "color", className: "swatch", tabIndex: -1 });
    input.value = this.colour.slice(0, 7);
    input.ariaLabel = "Change this colour";
    input.classList.toggle("clear", this.colour.endsWith("00"));
    input.onchange = () => {
      const [from, opacity] = [view.posAtDOM(input), channels(this.colour)[3] || 255];
      const [red, green, blue] = channels(input.value);
      edit(async () => [
        { from, to: from + this.length, insert: await language.ask("spell_colour", [red, green, blue, opacity]) },
      ]);
    };
    return input;
  }
}

/** Stands at the end of a definition, and reaches up beside so many of its lines. */
export class SpriteButton extends WidgetType {
  #key: string;

  constructor(
    readonly sprite: SpriteTag,
    readonly lines: number,
  ) {
    super();
    this.#key = [sprite.name, sprite.width, sprite.dots, sprite.colours, sprite.picture, lines].join();
  }

  override eq(other: SpriteButton): boolean {
    return this.#key === other.#key;
  }

  toDOM(): HTMLElement {
    const [anchor, button] = [document.createElement("span"), document.createElement("button")];
    anchor.className = "sprite-anchor";
    Object.assign(button, { type: "button", className: "sprite", title: `Paint ${this.sprite.name}`, tabIndex: -1 });
    button.style.setProperty("--lines", String(Math.min(this.lines, TALLEST_SPRITE)));
    button.append(Object.assign(new Image(), { src: spritePicture(this.sprite), alt: "" }));
    button.onclick = () => showPainter(this.sprite.name);
    anchor.append(button);
    return anchor;
  }
}
