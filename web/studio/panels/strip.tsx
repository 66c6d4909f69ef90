// The strip of levels. Only the cards in sight exist, since a collection may have thousands.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { goToLevel, level } from "../core/game.ts";
import { analysis, edit, language, levels } from "../core/language.ts";
import { areFresh, verdicts } from "../core/verdicts.ts";
import type { Arrangement, LevelCard } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";

/** In CSS pixels, with the gap after it. */
const CARD = 136;
const DRAGGED = "application/x-pzl-level";

/** And then goes to that level. */
export async function arrange(how: Arrangement, then: number): Promise<void> {
  if (await edit(() => language.ask("arrange", how))) goToLevel(then);
}

function Card({ card, place }: { card: LevelCard; place: number }): JSX.Element {
  const canBeDrawn = Boolean(analysis.value?.levels);
  const { answer } = useAnswer(
    () => (canBeDrawn ? language.ask("thumbnail", place) : undefined),
    [card.look, canBeDrawn],
  );
  const verdict = verdicts.value[place];
  function drop({ dataTransfer }: DragEvent): void {
    const from = Number.parseInt(dataTransfer?.getData(DRAGGED) ?? "", 10);
    if (from >= 0 && from !== place) arrange({ Move: [from, place] }, place);
  }
  return (
    <button
      type="button"
      class="card"
      style={{ left: `${place * CARD}px` }}
      aria-pressed={place === level.value}
      draggable
      onClick={() => goToLevel(place)}
      onDragStart={(event) => event.dataTransfer?.setData(DRAGGED, String(place))}
      onDragOver={(event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault()}
      onDrop={drop}
    >
      <span class="picture">{answer && <img src={answer} alt="" draggable={false} />}</span>
      <span>
        Level {place + 1} {card.name}
      </span>
      <b class={verdict?.tone ?? "dim"}>{verdict?.brief ?? "…"}</b>
      {verdict?.was && <mark>was {verdict.was}</mark>}
    </button>
  );
}

export function Strip(): JSX.Element {
  const strip = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [all, chosen] = [levels.value, level.value];
  useLayoutEffect(() => {
    const box = strip.current;
    box?.scrollTo(Math.min(Math.max(box.scrollLeft, (chosen + 1) * CARD + 16 - box.clientWidth), chosen * CARD), 0);
  }, [chosen, all.length]);
  const start = Math.max(first - 2, 0);
  return (
    <div
      ref={strip}
      class={`strip ${areFresh.value ? "" : "stale"}`}
      onScroll={(event) => setFirst(Math.floor(event.currentTarget.scrollLeft / CARD))}
    >
      <div style={{ width: `${all.length * CARD}px` }}>
        {all.slice(start, first + innerWidth / CARD + 2).map((card, at) => (
          <Card key={start + at} card={card} place={start + at} />
        ))}
      </div>
    </div>
  );
}
