// The stepper, "why did this not fire?", and the assembly.

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { breaks, focusGame, mode, status, tell } from "../core/game.ts";
import { analysis, language } from "../core/language.ts";
import { count } from "../core/notices.ts";
import { cursorLine, goToLine } from "../core/text.ts";
import { basics } from "../editor/basics.ts";
import { toggleBreakpoint } from "../editor/rules.ts";
import type { StepAction, TurnPanel } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button, Holder } from "../ui/controls.tsx";
import { askWhy, turnView, why } from "./why.ts";

const listing = new EditorView();

mode.subscribe((mode) => {
  if (mode === "Step") turnView.value = "Steps";
});

function Steps({ turn }: { turn: TurnPanel }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" }));
  const step = (action: StepAction) => () => tell("step", action);
  return (
    <>
      <div class="bar">
        <Button act={step({ Turn: -1 })} label="The turn before" disabled={turn.turns_before === 0}>
          «
        </Button>
        <Button act={step({ Step: -1 })} label="Step back">
          ‹
        </Button>
        <Button act={step({ Step: 1 })} label="Step on">
          ›
        </Button>
        <Button act={step({ Turn: 1 })} label="The turn after" disabled={turn.turns_after === 0}>
          »
        </Button>
        <Button act={step({ Rule: 1 })}>Next rule</Button>
        <span>
          <b>{turn.cause}</b>, step {Math.min(turn.step + 1, turn.steps)} of {turn.steps}
          {turn.turns_after > 0 && `, ${count(turn.turns_after, "turn")} back`}
        </span>
      </div>
      <div class="columns">
        <ol class="steps" ref={list} aria-label="Steps">
          {turn.listed.map(([place, depth, tone, words]) => (
            <li key={place}>
              <Button
                act={step({ GoTo: place })}
                pressed={place === turn.step}
                class={tone}
                style={{ paddingLeft: `${Math.min(depth, 4) + 1}ch` }}
              >
                {words}
              </Button>
            </li>
          ))}
        </ol>
        <dl class="account" aria-live="polite">
          {turn.account.length === 0 && <dd>No rule ran.</dd>}
          {turn.account.map(({ label, tone, words, is_aside }) => (
            <>
              <dt class={tone}>{label}</dt>
              <dd class={is_aside ? "dim" : ""}>{words}</dd>
            </>
          ))}
        </dl>
      </div>
    </>
  );
}

function LastTurn(): JSX.Element {
  const lines = status.value?.fired ?? [];
  const stepThrough = () => {
    tell("step", { GoTo: 0 });
    focusGame();
  };
  return (
    <div class="scroll">
      <p>
        <Button act={stepThrough} class="main">
          Step through the last move
        </Button>
      </p>
      <p>
        {lines.length === 0 ? "No rule has fired since the last move." : "Fired since the last move: "}
        {lines.map((line) => (
          <Button key={line} act={() => goToLine(line)} class="link">
            line {line}
          </Button>
        ))}
      </p>
      <p class="dim">
        The gutter marks those with a full dot, and rules that fired earlier in this level with a ring. Click it, or
        press F9, to stop there.
      </p>
    </div>
  );
}

function Assembly(): JSX.Element {
  const { answer } = useAnswer(() => language.ask("assembly"), [analysis.value]);
  useEffect(() => {
    const doc = answer || "The script has no rules.";
    if (listing.state.doc.length > 0)
      listing.dispatch({ changes: { from: 0, to: listing.state.doc.length, insert: doc } });
    else listing.setState(EditorState.create({ doc, extensions: [basics("Assembly"), EditorState.readOnly.of(true)] }));
  }, [answer]);
  return <Holder element={listing.dom} class="text" />;
}

function Breakpoint(): JSX.Element {
  return (
    <Button act={() => toggleBreakpoint()} pressed={breaks.value.includes(cursorLine.value)} title="F9">
      Stop at line {cursorLine}
    </Button>
  );
}

export function Turn(): JSX.Element {
  const [turn, view] = [status.value?.turn, turnView.value];
  const choose = (wanted: typeof view) => () => {
    turnView.value = wanted;
  };
  return (
    <>
      <div class="bar">
        <Button act={choose("Steps")} pressed={view === "Steps"}>
          Steps
        </Button>
        <Button act={askWhy} pressed={view === "Why"} title="F4">
          Why not line {cursorLine}?
        </Button>
        <Button act={choose("Assembly")} pressed={view === "Assembly"}>
          Assembly
        </Button>
        <span class="gap" />
        <Breakpoint />
      </div>
      {view === "Steps" && (turn ? <Steps turn={turn} /> : <LastTurn />)}
      {view === "Why" && (
        <pre class="scroll" aria-live="polite">
          {why}
        </pre>
      )}
      {view === "Assembly" && <Assembly />}
    </>
  );
}
