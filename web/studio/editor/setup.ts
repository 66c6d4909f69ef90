// Puts the script's editor together, with its keys and what a click in it does.

import { acceptCompletion } from "@codemirror/autocomplete";
import { bracketMatching, foldGutter, foldKeymap } from "@codemirror/language";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { opened, script } from "../core/content.ts";
import { focusGame, goToLevel, playSound, status } from "../core/game.ts";
import { analysed } from "../core/language.ts";
import { showPainter } from "../core/layout.ts";
import { notify, report } from "../core/notices.ts";
import { view } from "../core/text.ts";
import { pastedImage, pasteImage } from "../panels/image.ts";
import { askWhy } from "../panels/why.ts";
import { assist, format, goToDefinition, quickFix, rename } from "./assist.tsx";
import { basics } from "./basics.ts";
import { highlight, indexAt } from "./highlight.ts";
import { followRules, rules, toggleBreakpoint } from "./rules.ts";

/** What the cursor is in. */
function atCursor(): { level: number; seed?: string; sprite?: string } {
  const { state } = view;
  const { grids = [], sounds = [], sprites = [] } = state.field(analysed)?.analysis ?? {};
  const find = <Item extends { range: { from: number; to: number } }>(items: Item[]) =>
    items[
      indexAt(
        state,
        items.map(({ range }) => range),
        state.selection.main.head,
      )
    ];
  return {
    level: indexAt(state, grids, state.selection.main.head),
    seed: find(sounds)?.seed,
    sprite: find(sprites)?.name,
  };
}

/** Plays the level or the sound at the cursor, or paints the sprite. Elsewhere it goes to the game. */
function useCursor(): void {
  const { level, seed, sprite } = atCursor();
  if (seed) {
    playSound(seed);
  } else if (sprite) {
    showPainter(sprite);
  } else {
    if (level >= 0) goToLevel(level);
    focusGame();
  }
}

const pointer = EditorView.domEventHandlers({
  click(event) {
    if (!view.state.selection.main.empty || event.ctrlKey || event.metaKey) return;
    const [{ level, seed }, now] = [atCursor(), status.peek()];
    if (seed && event.target instanceof Element && event.target.closest(".seed")) playSound(seed);
    if (level >= 0 && now && !now.is_behind && (level !== now.level || now.is_trial)) goToLevel(level);
  },
  paste(event) {
    const image = pastedImage(event);
    if (!image || event.clipboardData?.getData("text/plain")) return false;
    const { sprite } = atCursor();
    if (sprite) pasteImage(sprite, image);
    else notify("To paste an image as a sprite, put the cursor in an object.");
    return true;
  },
});

function command(key: string, job: () => unknown): { key: string; run(): boolean } {
  return { key, run: () => Boolean(Promise.resolve(job()).catch(report)) };
}

const extensions: Extension = [
  rules,
  basics("Script"),
  analysed,
  highlight,
  assist,
  pointer,
  foldGutter({ foldingChanged: ({ state, startState }) => state.field(analysed) !== startState.field(analysed) }),
  bracketMatching(),
  EditorState.languageData.of((state) => {
    const hasSlashes = state.field(analysed)?.analysis.has_slashes;
    return [{ commentTokens: hasSlashes ? { line: "//" } : { block: { open: "(", close: ")" } } }];
  }),
  Prec.high(
    keymap.of([
      command("Mod-Enter", useCursor),
      command("F12", () => goToDefinition()),
      command("F2", rename),
      command("Shift-Alt-f", format),
      command("Mod-.", quickFix),
      command("F9", () => toggleBreakpoint()),
      command("F4", askWhy),
      { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
      { key: "Tab", run: acceptCompletion },
      ...foldKeymap,
    ]),
  ),
];

/** Each project starts with no history of the last. */
export function startEditor(): void {
  opened.subscribe(() => view.setState(EditorState.create({ doc: script.peek(), extensions })));
  followRules();
}
