// The level editor's tools, brushes and layers. The board itself is on the stage.

import { computed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { askGame, level, status, tell } from "../core/game.ts";
import { analysis } from "../core/language.ts";
import type { Control, EditorPanel, Tool } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button } from "../ui/controls.tsx";

const TOOLS: Record<Tool, string> = {
  Paint: "Replace what a cell holds",
  Add: "Add to what a cell holds",
  Fill: "Paint all the joined cells that are alike",
  Erase: "Take off the topmost object",
  Rectangle: "Drag to paint a rectangle",
  Select: "Drag to select, and drag the selection to move it",
  Pan: "Drag to move the view",
};

/** All but the cursor, which moves far more often than anything else. */
const told = computed(() => JSON.stringify({ ...status.value?.editor, pointed: undefined }));

function control(wanted: Control): () => void {
  return () => tell("control", wanted);
}

function Brushes({ brushes, brush }: EditorPanel): JSX.Element {
  const places = brushes.map(([place]) => place);
  const ask = async () => {
    const pictures = await askGame("brush_pictures", places);
    return new Map(places.map((place, at) => [place, pictures[at]]));
  };
  const { answer } = useAnswer(ask, [String(brushes), analysis.value?.levels?.[level.value]?.look]);
  return (
    <fieldset class="brushes" aria-label="Brushes">
      {brushes.length === 0 && <p class="dim">No brush has that name.</p>}
      {brushes.map(([place, glyph, names]) => (
        <Button
          key={place}
          act={control({ Brush: place })}
          pressed={place === brush}
          label={`${glyph} ${names}`.trim()}
          class="tile"
        >
          {answer?.get(place) && <img src={answer.get(place)} alt="" />}
          {glyph && <kbd>{glyph}</kbd>}
        </Button>
      ))}
    </fieldset>
  );
}

export function LevelTools({ children }: { children: ComponentChildren }): JSX.Element | null {
  const editor: EditorPanel = JSON.parse(told.value);
  useEffect(() => tell("search_brushes", ""), []);
  if (!editor.tool) return null;
  const part = editor.selection ? `the ${editor.selection.join(" × ")} selection` : "the level";
  const chosen = editor.brushes.find(([place]) => place === editor.brush);
  return (
    <div class="level-tools">
      <div class="bar">
        {Object.entries(TOOLS).map(([tool, title]) => (
          <Button key={tool} act={control({ Tool: tool as Tool })} pressed={tool === editor.tool} title={title}>
            {tool}
          </Button>
        ))}
      </div>
      <div class="bar">
        <Button act={control("Copy")} title={`Copy ${part}`}>
          Copy
        </Button>
        <Button act={control("Cut")} disabled={!editor.selection}>
          Cut
        </Button>
        <Button act={control("Paste")} disabled={!editor.can_paste}>
          Paste
        </Button>
        <Button act={control("Mirror")} title={`Flip ${part}, left for right`}>
          Mirror
        </Button>
        <Button act={control("UpsideDown")} title={`Flip ${part}, top for bottom`}>
          Flip
        </Button>
        <Button act={control("Turn")} title={`Turn ${part} clockwise`}>
          Turn
        </Button>
        <Button act={control("Marks")} pressed={editor.shows_marks} title="Mark invisible objects">
          Invisibles
        </Button>
        {editor.shows_rooms !== null && (
          <Button act={control("Rooms")} pressed={editor.shows_rooms} title="Show the borders of rooms">
            Rooms
          </Button>
        )}
      </div>
      <div class="columns">
        <div class="palette">
          <div class="bar">
            <input
              type="search"
              aria-label="Find a brush"
              placeholder="Find a brush"
              onInput={(event) => tell("search_brushes", event.currentTarget.value)}
            />
            <span class="dim">{chosen?.[2]}</span>
          </div>
          <Brushes {...editor} />
        </div>
        <fieldset class="layers" aria-label="Layers">
          {editor.layers.map(([place, names, isHidden]) => (
            <label key={place} title={names}>
              <input type="checkbox" checked={!isHidden} onChange={control({ Layer: place })} /> {names}
            </label>
          ))}
        </fieldset>
      </div>
      {children}
    </div>
  );
}
