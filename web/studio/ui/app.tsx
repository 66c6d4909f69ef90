// The studio's frame: its header, its two sides and its notices.

import { redo, undo } from "@codemirror/commands";
import { computed, effect, signal } from "@preact/signals";
import { h, type JSX } from "preact";
import { name } from "../core/content.ts";
import { canvas, mode } from "../core/game.ts";
import { problems } from "../core/language.ts";
import { preference, side, TABS, type Tab, tab } from "../core/layout.ts";
import { dismiss, notices, report } from "../core/notices.ts";
import { view } from "../core/text.ts";
import { verdicts } from "../core/verdicts.ts";
import { Library } from "../dialogs/library.tsx";
import { Manual } from "../dialogs/manual.tsx";
import { Projects } from "../dialogs/projects.tsx";
import { Share } from "../dialogs/share.tsx";
import { Ideas } from "../panels/ideas.tsx";
import { Levels } from "../panels/levels.tsx";
import { Problems } from "../panels/problems.tsx";
import { Sounds } from "../panels/sounds.tsx";
import { Sprites } from "../panels/sprites.tsx";
import { Tests } from "../panels/tests.tsx";
import { Turn } from "../panels/turn.tsx";
import { chooseFiles, downloadScript, save } from "../project/disk.ts";
import { isKept, trouble } from "../project/keeper.ts";
import { Button, Divider, Tabs } from "./controls.tsx";
import { Script } from "./script.tsx";
import { Stage } from "./stage.tsx";

const PANELS: Record<Tab, () => JSX.Element> = { Problems, Levels, Sprites, Sounds, Turn, Tests, Ideas };
const DIALOGS = { Library, Projects, Share, Manual };
const THEMES = ["system", "light", "dark"];

const dialog = signal<keyof typeof DIALOGS | undefined>(undefined);
const theme = preference("theme", "system");
const width = preference("width", 48);
const height = preference("height", 54);

const errors = computed(() => problems.value?.filter(({ severity }) => severity === "error").length ?? 0);
const remarks = computed(() => problems.value?.length ?? 0);
/** The levels that cannot be won, which the designer must hear of from any tab. */
const broken = computed(() => verdicts.value.filter((verdict) => verdict?.tone === "bad").length);

function Badge({ of }: { of: string }): JSX.Element | null {
  const isForProblems = of === "Problems" || of === "Game";
  const bad = isForProblems ? errors.value : of === "Levels" ? broken.value : 0;
  const number = bad || (of === "Problems" ? remarks.value : 0);
  return number > 0 ? <span class={`badge ${bad > 0 ? "bad" : ""}`}>{number}</span> : null;
}

function Keeping(): JSX.Element {
  return (
    <span class="dim roomy keeping">
      {trouble.value ? "Not kept" : isKept.value ? "Kept in this browser" : "Keeping…"}
    </span>
  );
}

function Header(): JSX.Element {
  const open = (wanted: keyof typeof DIALOGS) => () => {
    dialog.value = wanted;
  };
  const nextTheme = () => {
    theme.value = THEMES[(THEMES.indexOf(theme.value) + 1) % THEMES.length] ?? "system";
  };
  return (
    <header class="bar top">
      <h1>
        pzl<span class="roomy"> studio</span>
      </h1>
      <Button act={open("Projects")} label={`Projects: ${name} is open`} title="Projects and history" class="name">
        {name.value || "untitled"} ▾
      </Button>
      <Keeping />
      <span class="gap" />
      <nav aria-label="Studio">
        <Button act={open("Library")}>New</Button>
        <Button act={chooseFiles} title="Or drop a file on the page">
          Open
        </Button>
        <Button act={save} title="To a file (Ctrl+S)">
          Save
        </Button>
        <Button act={open("Manual")}>Manual</Button>
        <Button act={nextTheme} label={`Theme: ${theme}`}>
          {{ light: "○", dark: "●" }[theme.value] ?? "◐"}
        </Button>
        <Button act={open("Share")} class="main">
          Share
        </Button>
      </nav>
    </header>
  );
}

function Panel(): JSX.Element {
  return (
    <div class="panel" role="tabpanel" aria-label={tab.value}>
      {h(PANELS[tab.value], null)}
    </div>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice.words} class={notice.isBad ? "bad" : ""}>
          {notice.words}{" "}
          <Button act={() => dismiss(notice)} label="Dismiss">
            ×
          </Button>
        </p>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const close = () => {
    dialog.value = undefined;
  };
  const badge = (name: string) => <Badge of={name} />;
  return (
    <>
      <Header />
      {trouble.value && (
        <p class="trouble" role="alert">
          Your changes are not being kept. {trouble} <Button act={downloadScript}>Download the script</Button>
        </p>
      )}
      <Tabs label="Side" names={["Script", "Game"] as const} chosen={side} badge={badge} />
      <main data-side={side.value} style={{ "--width": `${width}%`, "--height": `${height}%` }}>
        <Script />
        <Divider label="Width of the script" share={width} isUpright />
        <div class="side">
          <Stage />
          <Divider label="Height of the game" share={height} isUpright={false} />
          <section class="panels" aria-label="Panels">
            <Tabs label="Panels" names={TABS} chosen={tab} badge={badge} />
            <Panel />
          </section>
        </div>
      </main>
      <Notices />
      {dialog.value && h(DIALOGS[dialog.value], { close })}
    </>
  );
}

/** Painting a sprite or a level is undone from wherever the focus is, unless that has an undo of its own. */
function takeKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  const isInField =
    event.target instanceof Element && event.target.closest("input:not([type=checkbox]), .cm-editor, dialog");
  const hasOwnUndo = isInField || (event.target === canvas && mode.peek() !== "Edit");
  if (key === "s") save().catch(report);
  else if (key === "o") chooseFiles().catch(report);
  else if ((key === "z" || key === "y") && !hasOwnUndo) (key === "y" || event.shiftKey ? redo : undo)(view);
  else return;
  event.preventDefault();
}

export function startFrame(): void {
  addEventListener("keydown", takeKey, true);
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    document.title = `${name} – pzl studio`;
  });
}
