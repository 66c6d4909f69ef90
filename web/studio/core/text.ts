// The script's editor, as the rest of the studio reaches it.

import { isolateHistory } from "@codemirror/commands";
import { type ChangeDesc, ChangeSet, type ChangeSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { script } from "./content.ts";
import { side } from "./layout.ts";

const watches = new Set<{ changes: ChangeDesc }>();

export const cursorLine = signal(1);

export const view = new EditorView({
  dispatchTransactions(transactions, view) {
    view.update(transactions);
    for (const { changes, docChanged } of transactions) {
      if (docChanged) for (const watch of watches) watch.changes = watch.changes.composeDesc(changes.desc);
    }
    if (transactions.some(({ docChanged }) => docChanged)) script.value = view.state.doc;
    cursorLine.value = view.state.doc.lineAt(view.state.selection.main.head).number;
  },
});

/** With what has been typed while it was awaited. */
export async function withChanges<Answer>(asked: Promise<Answer>): Promise<[Answer, ChangeDesc]> {
  const watch = { changes: ChangeSet.empty(view.state.doc.length).desc };
  watches.add(watch);
  try {
    return [await asked, watch.changes];
  } finally {
    watches.delete(watch);
  }
}

/** One step of undo. */
export function change(changes: ChangeSpec): void {
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function goTo(from: number, to = from, takesFocus = true): void {
  const held = (at: number) => Math.min(at, view.state.doc.length);
  const effects = EditorView.scrollIntoView(held(from), { y: "center" });
  view.dispatch({ selection: { anchor: held(from), head: held(to) }, effects });
  if (!takesFocus) return;
  side.value = "Script";
  // On a narrow screen it has yet to be shown.
  requestAnimationFrame(() => view.focus());
}

export function goToLine(line: number): void {
  goTo(view.state.doc.line(Math.min(line, view.state.doc.lines)).from);
}
