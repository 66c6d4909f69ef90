// What the compiler makes of the text, and the changes that it works out.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeDesc, StateEffect, StateField, type Text } from "@codemirror/state";
import { batch, effect, signal } from "@preact/signals";
import type { Analysis, Edit, LevelCard, Problem } from "../protocol.ts";
import { Client } from "./client.ts";
import { files, opened, script } from "./content.ts";
import { follower } from "./follower.ts";
import { report } from "./notices.ts";
import { change, view, withChanges } from "./text.ts";

/** In milliseconds. Lints are slow, and mostly wrong about a line that is half typed. */
const PAUSE_BEFORE_LINTS = 350;

export const language = new Client("the compiler");

export const analysis = signal<Analysis | undefined>(undefined);
/** Those of the last version that could be played. */
export const levels = signal<LevelCard[]>([]);
export const problems = signal<Problem[] | undefined>(undefined);
let problemsOf: Text | undefined;

interface Analysed {
  analysis: Analysis;
  /** What has been typed since. */
  changes: ChangeDesc;
}

const setAnalysed = StateEffect.define<Analysed>();

export const analysed = StateField.define<Analysed | undefined>({
  create: () => undefined,
  update(known, { effects, changes, docChanged }) {
    for (const effect of effects) if (effect.is(setAnalysed)) return effect.value;
    return known && docChanged ? { ...known, changes: known.changes.composeDesc(changes.desc) } : known;
  },
});

/** Where a place of the last analysis is now. */
export function placeNow(at: number): number {
  return view.state.field(analysed)?.changes.mapPos(at) ?? at;
}

export function applyFix(problem: Problem): void {
  if (problem.fix && problemsOf === script.peek()) change(problem.fix[1]);
}

function diagnostic(problem: Problem): Diagnostic {
  const actions = problem.fix ? [{ name: problem.fix[0], apply: () => applyFix(problem) }] : [];
  return { ...problem.range, severity: problem.severity, message: problem.message, source: problem.code, actions };
}

async function findProblems(withLints: boolean): Promise<void> {
  const text = script.peek();
  const found = await language.ask("problems", withLints);
  // With no errors, the lints that are on show stay until they are found again.
  const isBad = (all: Problem[] = []) => all.some(({ severity }) => severity === "error");
  if (text !== script.peek() || !(withLints || isBad(found) || isBad(problems.peek()))) return;
  [problems.value, problemsOf] = [found, text];
  view.dispatch(setDiagnostics(view.state, found.map(diagnostic)));
}

async function analyse(): Promise<void> {
  const [found, changes] = await withChanges(language.ask("analyse"));
  view.dispatch({ effects: setAnalysed.of({ analysis: found, changes }) });
  batch(() => {
    analysis.value = found;
    if (found.levels) levels.value = found.levels;
  });
  if (changes.empty) await findProblems(false);
}

export function followText(): void {
  const jobs = [follower(language, analyse), follower(language, () => findProblems(true), PAUSE_BEFORE_LINTS)];
  effect(() => {
    opened.value;
    [analysis.value, levels.value, problems.value] = [undefined, [], undefined];
  });
  effect(() => {
    [script.value, files.value];
    for (const job of jobs) job();
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** Makes the changes that a request works out, after those that were asked for before. Says whether it did. */
export function edit(ask: () => Promise<Edit[]>): Promise<boolean> {
  async function apply(): Promise<boolean> {
    const text = script.peek();
    const edits = await ask();
    if (text !== script.peek()) throw new Error("the text changed meanwhile, so that was not done");
    change(edits);
    return true;
  }
  const done = queue.then(apply).catch((error) => {
    report(error);
    return false;
  });
  queue = done;
  return done;
}
