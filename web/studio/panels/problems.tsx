// Errors, warnings and lints, and what has gone wrong in play.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { status } from "../core/game.ts";
import { analysis, applyFix, language, problems } from "../core/language.ts";
import { goTo, goToLine } from "../core/text.ts";
import type { Problem } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button } from "../ui/controls.tsx";
import { Markdown } from "../ui/markdown.tsx";

const MOST_LISTED = 100;
const ORDER = ["error", "warning", "hint"];

function Explanation({ code }: { code: string }): JSX.Element {
  return <Markdown text={useAnswer(() => language.ask("explain", code), [code]).answer ?? ""} />;
}

function Row({ problem }: { problem: Problem }): JSX.Element {
  const [isExplained, setExplained] = useState(false);
  const [headline, ...hints] = problem.message.split("\n");
  return (
    <li class={problem.severity}>
      <Button act={() => goTo(problem.range.from, problem.range.to)} class="place">
        <b>{problem.severity}</b> line {problem.line}
      </Button>
      <div>
        <p>{headline}</p>
        {hints.map((hint) => (
          <p key={hint} class="dim">
            {hint}
          </p>
        ))}
        <p class="actions">
          {problem.fix && <Button act={() => applyFix(problem)}>{problem.fix[0]}</Button>}
          <Button act={() => setExplained(!isExplained)} pressed={isExplained} class="link" title="Explain this">
            {problem.code}
          </Button>
        </p>
        {isExplained && <Explanation code={problem.code} />}
      </div>
    </li>
  );
}

export function Problems(): JSX.Element {
  const [all, fault] = [problems.value, status.value?.fault];
  if (!all) return <p class="empty">Reading the script…</p>;
  if (all.length === 0 && !fault)
    return <p class="empty">{analysis.value?.levels ? "No problems." : "The script has no level yet."}</p>;
  const sorted = all.toSorted((one, other) => ORDER.indexOf(one.severity) - ORDER.indexOf(other.severity));
  return (
    <ul class="problems scroll">
      {fault && (
        <li class="error">
          <Button act={() => fault[0] && goToLine(fault[0])} class="place">
            <b>in play</b> {fault[0] && `line ${fault[0]}`}
          </Button>
          <p>{fault[1]}</p>
        </li>
      )}
      {sorted.slice(0, MOST_LISTED).map((problem, at) => (
        <Row key={problem.code + at} problem={problem} />
      ))}
      {all.length > MOST_LISTED && <li class="dim">and {all.length - MOST_LISTED} more</li>}
    </ul>
  );
}
