// The gutter of fired rules and breakpoints, and the line that the stepper is on.

import { type EditorState, type Extension, MapMode, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import { opened } from "../core/content.ts";
import { breaks, status } from "../core/game.ts";
import { view } from "../core/text.ts";

interface Activity {
  fired: number[];
  earlier: number[];
  stepped: number | null;
}

const NO_ACTIVITY: Activity = { fired: [], earlier: [], stepped: null };
const STEPPED = Decoration.line({ class: "stepped" });

const setActivity = StateEffect.define<Activity>();
const toggleBreak = StateEffect.define<number>();

const activity = StateField.define<Activity>({
  create: () => NO_ACTIVITY,
  update: (known, { effects }) => effects.findLast((effect) => effect.is(setActivity))?.value ?? known,
});

/** A place in each line that has one, which goes along as the text changes. */
const breakpoints = StateField.define<number[]>({
  create: () => [],
  update(known, { effects, changes, docChanged, newDoc }) {
    let places = docChanged ? known.flatMap((at) => changes.mapPos(at, 1, MapMode.TrackDel) ?? []) : known;
    for (const effect of effects) {
      if (!effect.is(toggleBreak)) continue;
      const line = newDoc.lineAt(effect.value);
      const others = places.filter((at) => at < line.from || at > line.to);
      places = others.length < places.length ? others : [...places, Math.min(line.from + 1, line.to)];
    }
    return places;
  },
});

function breakLines(state: EditorState): number[] {
  return state.field(breakpoints).map((at) => state.doc.lineAt(at).number);
}

class Mark extends GutterMarker {
  constructor(
    readonly firing: "fired" | "earlier" | "",
    readonly isBreak: boolean,
  ) {
    super();
  }

  override eq(other: Mark): boolean {
    return this.firing === other.firing && this.isBreak === other.isBreak;
  }

  override toDOM(): Node {
    const words = { fired: "Fired since the last move", earlier: "Fired earlier in this level", "": "" };
    const title = [this.isBreak && "Breakpoint", words[this.firing]].filter(Boolean).join(". ");
    const className = `rule-mark ${this.firing} ${this.isBreak ? "break" : ""}`;
    return Object.assign(document.createElement("span"), { className, title });
  }
}

export function toggleBreakpoint(at = view.state.selection.main.head): boolean {
  view.dispatch({ effects: toggleBreak.of(at) });
  return true;
}

export const rules: Extension = [
  activity,
  breakpoints,
  EditorView.decorations.compute([activity, "doc"], (state) => {
    const { stepped } = state.field(activity);
    return Decoration.set(stepped && stepped <= state.doc.lines ? [STEPPED.range(state.doc.line(stepped).from)] : []);
  }),
  gutter({
    class: "rule-gutter",

    lineMarker({ state }, block) {
      const [line, { fired, earlier }] = [state.doc.lineAt(block.from).number, state.field(activity)];
      const firing = fired.includes(line) ? "fired" : earlier.includes(line) ? "earlier" : "";
      const isBreak = state.field(breakpoints).some((at) => block.from <= at && at <= block.to);
      return firing || isBreak ? new Mark(firing, isBreak) : null;
    },
    lineMarkerChange: ({ state, startState }) =>
      state.field(activity) !== startState.field(activity) ||
      state.field(breakpoints) !== startState.field(breakpoints),
    domEventHandlers: { click: (_, block) => toggleBreakpoint(block.from) },
  }),
  EditorView.updateListener.of(({ state }) => {
    const lines = breakLines(state);
    if (String(lines) !== String(breaks.peek())) breaks.value = lines;
  }),
];

export function followRules(): void {
  // As text, so that a status that says the same costs nothing. Lines of an earlier version would mark the wrong rules.
  const told = computed(() => {
    const now = status.value;
    const isInStep = now && !now.is_behind;
    return JSON.stringify(
      isInStep ? { fired: now.fired, earlier: now.fired_earlier, stepped: now.turn?.line ?? null } : NO_ACTIVITY,
    );
  });
  effect(() => {
    opened.value;
    breaks.value = [];
  });
  told.subscribe((text) => {
    const next: Activity = JSON.parse(text);
    const effects: StateEffect<unknown>[] = [setActivity.of(next)];
    if (
      next.stepped &&
      next.stepped !== view.state.field(activity, false)?.stepped &&
      next.stepped <= view.state.doc.lines
    ) {
      effects.push(EditorView.scrollIntoView(view.state.doc.line(next.stepped).from, { yMargin: 80 }));
    }
    view.dispatch({ effects });
  });
}
