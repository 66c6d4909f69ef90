// The sprite painter. Each stroke is one change to the text.

import { useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { edit, language } from "../core/language.ts";
import type { Easel, Painting } from "../protocol.ts";
import { Button, stepOf } from "../ui/controls.tsx";
import { channels } from "../ui/pictures.ts";
import { pasteImage } from "./image.ts";

type Rows = Painting["rows"];
type Dot = [number, number];
type Draft = Painting & Pick<Easel, "shades">;

function mapped(rows: Rows, dot: (x: number, y: number) => number | null | undefined): Rows {
  return rows.map((row, y) => row.map((_, x) => dot(x, y) ?? null));
}

function filled(rows: Rows, start: Dot, colour: number | null): Rows {
  const [result, old, open] = [structuredClone(rows), rows[start[1]]?.[start[0]], [start]];
  for (let at = open.pop(); at && old !== colour; at = open.pop()) {
    const [[x, y], row] = [at, result[at[1]]];
    if (!row || row[x] !== old) continue;
    row[x] = colour;
    open.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
  return result;
}

/** A fast pointer skips dots. */
function lined(rows: Rows, from: Dot, to: Dot, colour: number | null): Rows {
  const [result, steps] = [structuredClone(rows), Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1)];
  for (let step = 0; step <= steps; step++) {
    const along = (axis: 0 | 1) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    result[along(1)]?.splice(along(0), 1, colour);
  }
  return result;
}

export function Painter({ name, easel }: { name: string; easel: Easel }): JSX.Element {
  /** What is being painted, until the text has it. */
  const draft = useSignal<Draft | undefined>(undefined);
  const [chosen, isFilling, cursor] = [useSignal<number | null>(0), useSignal(false), useSignal<Dot>([0, 0])];
  const [canvas, stroke, unsent] = [
    useRef<HTMLCanvasElement>(null),
    useRef<{ colour: number | null }>(null),
    useRef(0),
  ];
  const shown: Draft = draft.value ?? { ...easel.painting, shades: easel.shades };
  const { rows, colours, shades } = shown;
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  const colour = chosen.value !== null && colours.length > 0 ? Math.min(chosen.value, colours.length - 1) : null;

  useLayoutEffect(() => {
    if (!stroke.current && unsent.current === 0) draft.value = undefined;
  }, [easel]);
  useLayoutEffect(() => {
    const pixels = rows.flat().flatMap((dot) => channels(shades[dot ?? -1] ?? "#00000000"));
    canvas.current?.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
  });

  async function commit(change: Partial<Draft>): Promise<void> {
    const next = { ...(draft.peek() ?? shown), ...change };
    draft.value = next;
    unsent.current += 1;
    const isDone = await edit(() => language.ask("paint", name, { colours: next.colours, rows: next.rows }));
    unsent.current -= 1;
    if (!isDone) draft.value = undefined;
  }

  function dotOf({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Dot {
    const box = currentTarget.getBoundingClientRect();
    const along = (share: number, size: number) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
    return [along((clientX - box.x) / box.width, width), along((clientY - box.y) / box.height, height)];
  }

  function painted(dot: Dot, ink: number | null): Rows {
    return isFilling.value ? filled(rows, dot, ink) : lined(rows, dot, dot, ink);
  }

  function press(event: TargetedPointerEvent<HTMLElement>): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    const [dot, ink] = [dotOf(event), event.button === 2 ? null : colour];
    [stroke.current, cursor.value] = [{ colour: ink }, dot];
    draft.value = { ...shown, rows: painted(dot, ink) };
  }

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    if (!stroke.current || isFilling.value) return;
    draft.value = {
      ...shown,
      rows: lined(draft.peek()?.rows ?? rows, cursor.value, dotOf(event), stroke.current.colour),
    };
    cursor.value = dotOf(event);
  }

  function release(): void {
    if (stroke.current) commit({});
    stroke.current = null;
  }

  function type(event: KeyboardEvent): void {
    const [[x, y], step] = [cursor.value, stepOf(event)];
    const held = (at: number, size: number) => Math.min(Math.max(at, 0), size - 1);
    if (step !== 0)
      cursor.value = /Left|Right/.test(event.key) ? [held(x + step, width), y] : [x, held(y + step, height)];
    else if (event.key === " ") commit({ rows: painted([x, y], colour) });
    else return;
    event.preventDefault();
  }

  /** Chooses it if the sprite has it, and otherwise adds it. */
  function take(written: string, shade: string): void {
    const known = shades.indexOf(shade);
    chosen.value = known >= 0 ? known : colours.length;
    if (known < 0) commit({ colours: [...colours, written], shades: [...shades, shade] });
  }

  async function recolour(css: string, place: number): Promise<void> {
    chosen.value = place;
    const written = await language.ask("spell_colour", channels(css));
    await commit({ colours: colours.with(place, written), shades: shades.with(place, `${css}ff`) });
  }

  /** Its dots become transparent. */
  function remove(place: number): Promise<void> {
    const kept = rows.map((row) =>
      row.map((dot) => (dot === null || dot === place ? null : dot - Number(dot > place))),
    );
    return commit({ rows: kept, colours: colours.toSpliced(place, 1), shades: shades.toSpliced(place, 1) });
  }

  const choose = (place: number | null) => () => {
    chosen.value = place;
  };
  const toggleFill = () => {
    isFilling.value = !isFilling.value;
  };
  const shape = { "--across": width, "--down": height, "--x": cursor.value[0], "--y": cursor.value[1] };
  return (
    <div class="painter">
      <button
        type="button"
        class="easel"
        style={shape}
        aria-label={`${name}, at ${cursor.value.join(", ")}. Arrows move, and Space paints`}
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={type}
        onContextMenu={(event) => event.preventDefault()}
      >
        <canvas ref={canvas} width={width} height={height} />
      </button>
      <div class="paints">
        <fieldset aria-label="The sprite's colours">
          {colours.map((written, place) => (
            <Button
              key={place}
              act={choose(place)}
              pressed={place === colour}
              label={`Colour ${place}: ${written}`}
              class="paint"
              style={{ "--paint": shades[place] }}
            >
              {""}
            </Button>
          ))}
          <Button act={choose(null)} pressed={colour === null} label="Transparent" class="paint">
            {""}
          </Button>
          {colour !== null && (
            <label class="button">
              Change
              <input
                type="color"
                value={shades[colour]?.slice(0, 7)}
                onChange={(event) => recolour(event.currentTarget.value, colour)}
              />
            </label>
          )}
          <Button act={() => colour !== null && remove(colour)} disabled={colour === null || colours.length < 2}>
            Remove
          </Button>
        </fieldset>
        <div class="bar">
          <Button act={toggleFill} pressed={isFilling.value}>
            Fill
          </Button>
          <Button act={() => commit({ rows: mapped(rows, (x, y) => rows[y]?.[width - 1 - x]) })}>Mirror</Button>
          <Button act={() => commit({ rows: rows.toReversed() })}>Flip</Button>
          <Button
            act={() => commit({ rows: mapped(rows, (x, y) => rows[height - 1 - x]?.[y]) })}
            disabled={width !== height}
          >
            Turn
          </Button>
          <label class="button" title="Or paste one">
            Image…
            <input
              type="file"
              accept="image/*"
              onChange={({ currentTarget }) => {
                if (currentTarget.files?.[0]) pasteImage(name, currentTarget.files[0]);
                currentTarget.value = "";
              }}
            />
          </label>
        </div>
        <fieldset aria-label="The game's palette" class="small">
          {easel.palette.map(([written, shade]) => (
            <Button
              key={shade}
              act={() => take(written, shade)}
              label={`Paint with ${written}`}
              class="paint"
              style={{ "--paint": shade }}
              disabled={colours.length >= easel.most_colours && !shades.includes(shade)}
            >
              {""}
            </Button>
          ))}
        </fieldset>
      </div>
    </div>
  );
}
