// Completion, hover, definition, rename and formatting.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, showDialog, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import { applyFix, edit, language, problems } from "../core/language.ts";
import { notify, report, reportFailure } from "../core/notices.ts";
import { cursorLine, goTo, view } from "../core/text.ts";
import type { ItemKind } from "../protocol.ts";
import { Markdown } from "../ui/markdown.tsx";

/** In milliseconds: how long the cursor rests on a name before its other places are marked. */
const REST = 300;

/** CodeMirror's names for its icons. */
const ICONS: Partial<Record<ItemKind, string>> = {
  Keyword: "keyword",
  Heading: "keyword",
  Object: "class",
  Synonym: "class",
  Aggregate: "interface",
  Property: "enum",
  Counter: "variable",
  Subroutine: "function",
};

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
  if (!word || (!context.explicit && !/^[\p{L}_]/u.test(word.text) && !context.matchBefore(/[{:]/))) return null;
  const found = (await language.ask("complete", context.pos).catch(reportFailure)) ?? [];
  // Enter ends the line once the word is whole.
  if (!context.explicit && found.some(({ label }) => label.toLowerCase() === word.text.toLowerCase())) return null;
  const options = found.map(({ label, kind, detail, meaning }) => ({
    label,
    type: ICONS[kind] ?? "constant",
    detail: detail ?? undefined,
    info: meaning ?? undefined,
  }));
  return { from: word.from, options };
}

async function hover(_: EditorView, at: number): Promise<Tooltip | null> {
  const found = await language.ask("hover", at).catch(reportFailure);
  if (!found) return null;
  const dom = Object.assign(document.createElement("div"), { className: "hover" });
  render(<Markdown text={found[0]} />, dom);
  return { pos: found[1]?.from ?? at, end: found[1]?.to, create: () => ({ dom }) };
}

const setOccurrences = StateEffect.define<DecorationSet>();
const OCCURRENCE = Decoration.mark({ class: "occurrence" });

const occurrences = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(known, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setOccurrences)) return effect.value;
    return docChanged || selection ? Decoration.none : known;
  },
  provide: (field) => EditorView.decorations.from(field),
});

let resting: ReturnType<typeof setTimeout> | undefined;

async function markOccurrences(): Promise<void> {
  const { doc, selection } = view.state;
  const found = await language.ask("occurrences", selection.main.head);
  if (view.state.doc !== doc || view.state.selection !== selection || found.length < 2) return;
  view.dispatch({
    effects: setOccurrences.of(Decoration.set(found.map(({ from, to }) => OCCURRENCE.range(from, to)))),
  });
}

export async function goToDefinition(at = view.state.selection.main.head): Promise<void> {
  const found = await language.ask("definition", at);
  if (found) goTo(found.from, found.to);
  else notify("There is no defined name at the cursor.");
}

export async function rename(): Promise<void> {
  const { doc, selection } = view.state;
  const { from, to } = await language.ask("renamable", selection.main.head);
  const input = { name: "name", value: doc.sliceString(from, to) };
  const { close, result } = showDialog(view, {
    label: "Rename to",
    input,
    submitLabel: "Rename",
    focus: true,
    top: true,
  });
  const form = await result;
  view.dispatch({ effects: close });
  if (view.state.doc === doc) view.focus();
  if (form && view.state.doc === doc)
    await edit(() => language.ask("rename", from, String(new FormData(form).get("name"))));
}

export async function format(): Promise<void> {
  const before = view.state.doc;
  if ((await edit(() => language.ask("format"))) && before === view.state.doc)
    notify("It is in the standard layout already.");
}

export function quickFix(): void {
  const problem = problems.peek()?.find(({ line, fix }) => fix && line === cursorLine.peek());
  if (problem) applyFix(problem);
  else notify("There is no quick fix on this line.");
}

export const assist: Extension = [
  autocompletion({ override: [complete] }),
  hoverTooltip(hover, { hideOnChange: true }),
  occurrences,
  EditorView.updateListener.of(({ selectionSet, docChanged }) => {
    if (selectionSet || docChanged) clearTimeout(resting);
    if (selectionSet && !docChanged) resting = setTimeout(() => markOccurrences().catch(reportFailure), REST);
  }),
  EditorView.clickAddsSelectionRange.of(() => false),
  EditorView.domEventHandlers({
    click(event, view) {
      const at = view.posAtCoords(event);
      if (at !== null && (event.ctrlKey || event.metaKey)) goToDefinition(at).catch(report);
    },
  }),
];
