// The levels, with the solver's verdicts, or the level editor's tools while that is open.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { focusGame, goToLevel, level, mode, tell } from "../core/game.ts";
import { analysis, levels, placeNow } from "../core/language.ts";
import { goTo } from "../core/text.ts";
import { areFresh, busyWith, isSolving, verdicts } from "../core/verdicts.ts";
import { Button } from "../ui/controls.tsx";
import { LevelTools } from "./level-tools.tsx";
import { arrange, Strip } from "./strip.tsx";

const MOST_NAMED = 8;

/** The levels whose verdict the last change has altered, wherever they are in the strip. */
const altered = computed(() => verdicts.value.flatMap((verdict, at) => (verdict?.was ? [at] : [])));

function Verdict(): JSX.Element {
  const [at, verdict] = [level.value, verdicts.value[level.value]];
  const watch = (moves: string) => {
    tell("watch", at, moves);
    focusGame();
  };
  return (
    <p class={`verdict ${areFresh.value ? "" : "stale"}`}>
      <b class={verdict?.tone ?? "dim"}>{verdict?.headline ?? (isSolving.value ? "Solving…" : "Not solved")}</b>
      {verdict?.was && <mark>was {verdict.was}</mark>}
      {verdict?.moves && <Button act={() => watch(verdict.moves ?? "")}>Watch</Button>}
      <span class="dim">{verdict?.detail}</span>
    </p>
  );
}

function Summary(): JSX.Element {
  const solved = verdicts.value.filter((verdict) => verdict?.moves).length;
  const toggle = () => {
    isSolving.value = !isSolving.value;
  };
  return (
    <p class="summary dim">
      <label>
        <input type="checkbox" checked={isSolving} onChange={toggle} /> Solve in the background
      </label>
      <span>
        {solved} of {levels.value.length} solved{busyWith.value !== null && `, working on ${busyWith.value + 1}`}
      </span>
      {altered.value.length > 0 && (
        <span>
          changed:{" "}
          {altered.value.slice(0, MOST_NAMED).map((at) => (
            <Button key={at} act={() => goToLevel(at)} class="link">
              {at + 1}
            </Button>
          ))}
          {altered.value.length > MOST_NAMED && "…"}
        </span>
      )}
    </p>
  );
}

export function Levels(): JSX.Element {
  const [at, count] = [level.value, levels.value.length];
  if (count === 0)
    return (
      <p class="empty">{analysis.value ? "The levels show once the script can be played." : "Reading the script…"}</p>
    );
  if (mode.value === "Edit")
    return (
      <LevelTools>
        <Verdict />
      </LevelTools>
    );
  const move = (to: number) => () => arrange({ Move: [at, to] }, to);
  const inText = () => goTo(placeNow(analysis.peek()?.grids[at]?.from ?? 0));
  return (
    <div class="scroll levels">
      <div class="bar">
        <Button act={() => arrange({ AddAfter: at }, at + 1)} title="An empty level after this one">
          Add
        </Button>
        <Button act={() => arrange({ Copy: at }, at + 1)}>Copy</Button>
        <Button act={() => arrange({ Delete: at }, Math.min(at, count - 2))} disabled={count < 2}>
          Delete
        </Button>
        <Button act={move(at - 1)} disabled={at === 0}>
          Earlier
        </Button>
        <Button act={move(at + 1)} disabled={at + 1 >= count}>
          Later
        </Button>
        <Button act={inText}>In the text</Button>
      </div>
      <Strip />
      <Verdict />
      <Summary />
    </div>
  );
}
