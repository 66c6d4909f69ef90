// The game's canvas, under the buttons for what it is showing.

import { redo, undo } from "@codemirror/commands";
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import {
  canvas,
  failure,
  focusGame,
  goToLevel,
  isMuted,
  level,
  mode,
  reload,
  session,
  status,
  tell,
} from "../core/game.ts";
import { levels } from "../core/language.ts";
import { show } from "../core/layout.ts";
import { view } from "../core/text.ts";
import type { Control } from "../protocol.ts";
import { Button, Holder } from "./controls.tsx";

const MODES = {
  Play: () => tell("resume"),
  Edit: () => tell("edit"),
  Step: () => mode.value !== "Step" && tell("step", { GoTo: 0 }),
};

const isWatching = computed(() => status.value?.is_watching);
const keys = computed(() => status.value?.keys.join("\n") ?? "");
const pointed = computed(() => status.value?.editor?.pointed.join(" "));

/** The keys stay with the game. */
function then(act: () => unknown): () => void {
  return () => {
    act();
    focusGame();
  };
}

function command(name: string): () => void {
  return then(() => session.send((page) => page.command(name)));
}

function control(wanted: Control): () => void {
  return then(() => tell("control", wanted));
}

function Tools(): JSX.Element | null {
  if (mode.value === "Step") return null;
  if (mode.value === "Edit") {
    return (
      <>
        <Button act={then(() => undo(view))}>Undo</Button>
        <Button act={then(() => redo(view))} class="redo">
          Redo
        </Button>
        <Button act={control("ZoomOut")} label="Zoom out">
          −
        </Button>
        <Button act={control("ZoomIn")} label="Zoom in">
          +
        </Button>
        <Button act={control("ZoomToFit")}>Fit</Button>
      </>
    );
  }
  if (isWatching.value) {
    return (
      <>
        <Button act={command("left")} label="The move before">
          ‹
        </Button>
        <Button act={command("action")}>Pause or play</Button>
        <Button act={command("right")} label="The move after">
          ›
        </Button>
        <Button act={then(MODES.Play)}>Done</Button>
      </>
    );
  }
  return (
    <>
      {keys.value.split("\n").map(
        (name, place) =>
          name && (
            <Button key={name} act={command(String(place))}>
              {name}
            </Button>
          ),
      )}
      <Button act={command("undo")} title="Z">
        Undo
      </Button>
      <Button act={command("restart")} title="R">
        Restart
      </Button>
      <Button act={then(() => tell("go_to_title"))} title="Play from the title screen">
        Title
      </Button>
      <Button act={command("mute")} pressed={isMuted.value} title="M">
        Mute
      </Button>
    </>
  );
}

function Note(): JSX.Element | null {
  const [now, problems] = [
    status.value,
    <Button act={() => show("Problems")} class="link">
      See the problems
    </Button>,
  ];
  if (failure.value)
    return (
      <p class="cover" role="alert">
        {failure} <Button act={reload}>Start it again</Button>
      </p>
    );
  if (now === undefined) return <p class="cover">Starting…</p>;
  if (now === null) return <p class="cover">The script cannot be played yet. {problems}</p>;
  if (now.is_behind) return <p class="note bad">This is the last version without a new error. {problems}</p>;
  if (now.fault) return <p class="note bad">The rules have failed in play. {problems}</p>;
  if (now.is_trial)
    return (
      <p class="note">
        This level is a trial, and is not in the script.{" "}
        <Button act={MODES.Play} class="link">
          Leave it
        </Button>
      </p>
    );
  return pointed.value ? <p class="note dim">{pointed}</p> : null;
}

export function Stage(): JSX.Element {
  const at = level.value;
  return (
    <section class={mode.value === "Edit" ? "stage editing" : "stage"} aria-label="Stage">
      <div class="bar">
        <fieldset class="joined" aria-label="Mode">
          {Object.entries(MODES).map(([name, act]) => (
            <Button key={name} act={then(act)} pressed={name === mode.value}>
              {name}
            </Button>
          ))}
        </fieldset>
        <fieldset class="joined level" aria-label="Level">
          <Button act={() => goToLevel(at - 1)} label="The level before" disabled={at === 0}>
            ‹
          </Button>
          <output>
            <span>Level </span>
            {at + 1}
          </output>
          <Button act={() => goToLevel(at + 1)} label="The level after" disabled={at + 1 >= levels.value.length}>
            ›
          </Button>
        </fieldset>
        <span class="gap" />
        <Tools />
      </div>
      <div class="screen">
        <Holder element={canvas} class="holder" />
        <Note />
      </div>
    </section>
  );
}
