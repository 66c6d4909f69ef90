// Dresses the part of the text that is in sight, from the last analysis and what has been typed since.

import { foldService } from "@codemirror/language";
import type { EditorState, Extension, Range as Placed } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { analysed } from "../core/language.ts";
import { type Range, TOKEN_CLASSES } from "../protocol.ts";
import { firstWhere } from "./sorted.ts";
import { SpriteButton, Swatch } from "./widgets.ts";

/** Some generated scripts have lines of thousands of names, which the browser would lay out again at each key. */
const COLOURED_COLUMNS = 240;
const TOKENS = TOKEN_CLASSES.map((name) => Decoration.mark({ class: `token-${name}` }));
const GRID = Decoration.mark({ class: "grid", attributes: { title: "Click to play this level" } });
const SEED = Decoration.mark({ class: "seed", attributes: { title: "Click to hear it" } });

function decorate({ state, visibleRanges }: EditorView): DecorationSet {
  const known = state.field(analysed);
  if (!known) return Decoration.none;
  const { analysis, changes } = known;
  const [back, all] = [changes.invertedDesc, [] as Placed<Decoration>[]];
  const mark = (decoration: Decoration | undefined, range: Range) => {
    const [from, to] = [changes.mapPos(range.from, 1), changes.mapPos(range.to, 1)];
    if (decoration && from < to) all.push(decoration.range(from, to));
  };

  for (const visible of visibleRanges) {
    const [from, to] = [back.mapPos(visible.from, -1), back.mapPos(visible.to, 1)];
    const inSight = <Item>(items: Item[], range: (item: Item) => Range) => {
      const first = (isPast: (range: Range) => boolean) =>
        firstWhere(items.length, (at) => isPast(range(items[at] as Item)));
      return items.slice(
        first((it) => it.to >= from),
        first((it) => it.from > to),
      );
    };
    const token = (at: number, part: number) => analysis.tokens[3 * at + part] ?? Infinity;
    for (let at = firstWhere(analysis.tokens.length / 3, (at) => token(at, 1) >= from); token(at, 0) <= to; at++) {
      const start = changes.mapPos(token(at, 0));
      if (start - state.doc.lineAt(start).from < COLOURED_COLUMNS)
        mark(TOKENS[token(at, 2)], { from: token(at, 0), to: token(at, 1) });
    }
    for (const grid of inSight(analysis.grids, (grid) => grid)) mark(GRID, grid);
    for (const { range } of inSight(analysis.sounds, (sound) => sound.range)) mark(SEED, range);
    for (const [range, colour] of inSight(analysis.swatches, ([range]) => range)) {
      const widget = new Swatch(colour, range.to - range.from);
      all.push(Decoration.widget({ widget, side: 1 }).range(changes.mapPos(range.from, 1)));
    }
    for (const sprite of inSight(analysis.sprites, (sprite) => sprite.range)) {
      const [first, last] = [
        state.doc.lineAt(changes.mapPos(sprite.range.from)),
        state.doc.lineAt(changes.mapPos(sprite.range.to)),
      ];
      const widget = new SpriteButton(sprite, Math.max(last.number - first.number - 1, 1));
      all.push(Decoration.widget({ widget, side: 1 }).range(last.to));
    }
  }
  return Decoration.set(all, true);
}

function fold(state: EditorState, lineStart: number, lineEnd: number): Range | null {
  const known = state.field(analysed);
  if (!known) return null;
  const [{ folds }, now] = [known.analysis, (at = Infinity) => (at === Infinity ? at : known.changes.mapPos(at))];
  const found = folds[firstWhere(folds.length, (at) => now(folds[at]?.from) >= lineStart)];
  return found && now(found.from) <= lineEnd && now(found.to) > lineEnd ? { from: lineEnd, to: now(found.to) } : null;
}

/** Which of some ranges of the last analysis holds a place of the text as it is now, or -1. */
export function indexAt(state: EditorState, ranges: Range[], at: number): number {
  const then = state.field(analysed)?.changes.invertedDesc.mapPos(at) ?? -1;
  return ranges.findIndex(({ from, to }) => from <= then && then <= to);
}

export const highlight: Extension = [
  foldService.of(fold),
  ViewPlugin.define(
    (view) => ({
      decorations: decorate(view),
      update(update: ViewUpdate) {
        const isNew = update.state.field(analysed) !== update.startState.field(analysed);
        if (isNew || update.viewportChanged) this.decorations = decorate(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  ),
];
