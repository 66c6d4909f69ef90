// The game's tests: their text, running them, and recording more.

import { EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Client } from "../core/client.ts";
import { opened, script, tests, textOf } from "../core/content.ts";
import { askGame } from "../core/game.ts";
import { count, Refusal } from "../core/notices.ts";
import { goToLine } from "../core/text.ts";
import { basics } from "../editor/basics.ts";
import type { TestReport } from "../protocol.ts";
import { Button, Holder } from "../ui/controls.tsx";

const MOST_LISTED = 200;

const runner = new Client("the run of the tests");
const view = new EditorView();

/** With what it was a run of. */
const outcome = signal<{ report: TestReport; script: unknown; tests: string } | undefined>(undefined);
const recorded = signal<string[]>([]);
const doing = signal<string | undefined>(undefined);

opened.subscribe(() => {
  const follow = EditorView.updateListener.of(({ docChanged, state }) => {
    if (docChanged) tests.value = state.doc.toString();
  });
  const extensions = [basics("Tests"), follow, placeholder("Record makes a test of each level.")];
  view.setState(EditorState.create({ doc: tests.peek(), extensions }));
  [outcome.value, recorded.value] = [undefined, []];
});

effect(() => {
  const text = textOf(tests.value);
  if (!text.eq(view.state.doc)) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
});

script.subscribe(() => doing.peek() && runner.stop());

async function run(): Promise<void> {
  const of = { script: script.peek(), tests: tests.peek() };
  doing.value = "Running…";
  outcome.value = { ...of, report: await runner.ask("run_tests") };
}

/** As `pzl test --record` does. */
async function record(): Promise<void> {
  [recorded.value, doing.value] = [[], "Recording…"];
  const [levels, wins] = [await runner.ask("levels_not_won"), await askGame("own_wins")];
  if (levels.length === 0) recorded.value = ["Every level has a test that wins it."];
  for (const level of levels) {
    doing.value = `Recording level ${level + 1}…`;
    const before = tests.peek();
    const news = await runner.ask("record_test", level, wins.find((win) => win.level === level) ?? null).then(
      ([text, isOwn]) => {
        if (before !== tests.peek()) return "not recorded, as the tests changed meanwhile";
        tests.value = text;
        return `recorded ${isOwn ? "your own" : "the solver's"} win`;
      },
      (error) => (error instanceof Refusal ? `not recorded: ${error.message}` : Promise.reject(error)),
    );
    recorded.value = [...recorded.value, `Level ${level + 1}: ${news}.`];
  }
  await run();
}

function start(job: () => Promise<void>): () => Promise<void> {
  return () =>
    job().finally(() => {
      doing.value = undefined;
    });
}

function goToTest(line: number): void {
  view.dispatch({
    selection: { anchor: view.state.doc.line(Math.min(line, view.state.doc.lines)).from },
    scrollIntoView: true,
  });
  view.focus();
}

function Results({ report }: { report: TestReport }): JSX.Element {
  const sorted = report.results.toSorted((one, other) => Number(!one.failure) - Number(!other.failure));
  return (
    <>
      {sorted.slice(0, MOST_LISTED).map(({ name, line, failure }) => (
        <li key={`${line} ${name}`}>
          <b class={failure ? "bad" : "good"}>{failure ? "failed" : "passed"}</b>{" "}
          <Button act={() => goToTest(line)} class="link">
            {name}
          </Button>
          {failure && <pre>{failure}</pre>}
        </li>
      ))}
      {report.unfired.slice(0, MOST_LISTED).map(([line, rule]) => (
        <li key={line} class="dim">
          No test fires{" "}
          <Button act={() => goToLine(line)} class="link" title={rule}>
            line {line}
          </Button>
        </li>
      ))}
    </>
  );
}

function Tally(): JSX.Element {
  const last = outcome.value;
  if (doing.value || !last) return <output class="dim">{doing.value}</output>;
  const failed = last.report.results.filter(({ failure }) => failure).length;
  const words = `${count(last.report.results.length - failed, "test")} passed${failed > 0 ? `, ${failed} failed` : ""}`;
  const isOld = last.script !== script.value || last.tests !== tests.value;
  return (
    <output class={isOld ? "dim" : failed > 0 ? "bad" : "good"}>
      {words}
      {isOld && ", before your last change"}
    </output>
  );
}

export function Tests(): JSX.Element {
  const isBusy = doing.value !== undefined;
  return (
    <>
      <div class="bar">
        <Button act={start(run)} disabled={isBusy} class="main">
          Run
        </Button>
        <Button
          act={start(record)}
          disabled={isBusy}
          title="Add a test for each level that has none, from your wins or the solver's"
        >
          Record
        </Button>
        {isBusy && <Button act={() => runner.stop()}>Stop</Button>}
        <Tally />
      </div>
      <div class="columns tests">
        <Holder element={view.dom} class="text" />
        <ul class="scroll" aria-label="Results">
          {recorded.value.map((words) => (
            <li key={words} class="dim">
              {words}
            </li>
          ))}
          {outcome.value && <Results report={outcome.value.report} />}
        </ul>
      </div>
    </>
  );
}
