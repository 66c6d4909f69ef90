// The script's editor, under buttons for what its keys do.

import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { computed } from "@preact/signals";
import type { JSX, TargetedEvent } from "preact";
import { analysis, placeNow } from "../core/language.ts";
import { goTo, view } from "../core/text.ts";
import { format, goToDefinition, rename } from "../editor/assist.tsx";
import { Button, Holder } from "./controls.tsx";

const sections = computed(() => analysis.value?.sections.map(([name]) => name).join(" ") ?? "");
const dialect = computed(() => analysis.value?.language);

function jump({ currentTarget }: TargetedEvent<HTMLSelectElement>): void {
  goTo(placeNow(analysis.peek()?.sections[currentTarget.selectedIndex - 1]?.[1] ?? 0));
  currentTarget.selectedIndex = 0;
}

export function Script(): JSX.Element {
  return (
    <section class="script" aria-label="Script">
      <div class="bar">
        <select aria-label="Go to a section" onChange={jump}>
          <option>Go to…</option>
          {sections.value.split(" ").map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Button act={() => undo(view)}>Undo</Button>
        <Button act={() => redo(view)}>Redo</Button>
        <Button act={() => openSearchPanel(view)} title="Ctrl+F">
          Find
        </Button>
        <Button act={() => goToDefinition()} title="F12, or Ctrl and a click" class="roomy">
          Definition
        </Button>
        <Button act={rename} title="F2">
          Rename
        </Button>
        <Button act={format} title="Shift+Alt+F">
          Format
        </Button>
        <span class="gap" />
        <span class="dim roomy" title="The language that the script is read in">
          {dialect}
        </span>
      </div>
      <Holder element={view.dom} class="text" />
    </section>
  );
}
