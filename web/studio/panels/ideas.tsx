// Proved variations of a level, as cards.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Client } from "../core/client.ts";
import { opened, script } from "../core/content.ts";
import { focusGame, level, tell } from "../core/game.ts";
import { edit, language } from "../core/language.ts";
import { count } from "../core/notices.ts";
import type { Idea } from "../protocol.ts";
import { Button } from "../ui/controls.tsx";

/** A search stops at this many more cards, or after this many rounds with none. */
const WANTED = 12;
const FRUITLESS = 5;

const generator = new Client("the generator");

interface Card extends Idea {
  /** The level that it varies. */
  level: number;
  isKept?: boolean;
}

const cards = signal<Card[]>([]);
const isBusy = signal(false);
const note = signal("");
const leastMoves = signal("");
/** Whether the text has changed since the cards were proved, other than by keeping one. */
const areOld = signal(false);
let isKeeping = false;

opened.subscribe(() => {
  [cards.value, note.value] = [[], ""];
});

script.subscribe(() => {
  if (isKeeping) return;
  areOld.value = true;
  if (isBusy.peek()) generator.stop();
});

async function search(): Promise<void> {
  const [varied, least] = [level.peek(), Number.parseInt(leastMoves.value, 10)];
  [cards.value, areOld.value, isBusy.value, note.value] = [[], false, true, ""];
  try {
    await generator.ask("start_ideas", varied, String(Math.random()), least > 0 ? Math.min(least, 1e6) : null);
    for (let fruitless = 0; cards.value.length < WANTED && fruitless < FRUITLESS; ) {
      const found = await generator.ask("more_ideas");
      cards.value = [...cards.value, ...found.map((idea) => ({ ...idea, level: varied }))];
      fruitless = found.length > 0 ? 0 : fruitless + 1;
    }
    if (cards.value.length === 0) note.value = "None was found. Ask for fewer moves, or vary a smaller level.";
  } finally {
    generator.stop();
    isBusy.value = false;
  }
}

async function keep(card: Card): Promise<void> {
  const isKept = await edit(async () => {
    const edits = await language.ask("arrange", { Insert: [card.level, card.lines] });
    isKeeping = true;
    return edits;
  });
  isKeeping = false;
  cards.value = cards.value.map((other) => (other === card ? { ...card, isKept } : other));
}

function play(card: Card): void {
  tell("try_level", card.level, card.lines);
  focusGame();
}

export function Ideas(): JSX.Element {
  const found = cards.value;
  return (
    <>
      <div class="bar">
        {isBusy.value ? (
          <Button act={() => generator.stop()}>Stop</Button>
        ) : (
          <Button act={search} class="main">
            Vary level {level.value + 1}
          </Button>
        )}
        <label>
          Least moves{" "}
          <input
            type="number"
            min="1"
            placeholder="alike"
            value={leastMoves}
            onInput={({ currentTarget }) => {
              leastMoves.value = currentTarget.value;
            }}
          />
        </label>
        <output class="dim">
          {isBusy.value
            ? `${count(found.length, "idea")} so far…`
            : note.value || (areOld.value && found.length > 0 && "These were proved before your last change.")}
        </output>
      </div>
      {found.length === 0 && !isBusy.value && (
        <p class="empty">Each idea is a variation that the solver has proved, with its par.</p>
      )}
      <ul class="ideas scroll" aria-label="Ideas" hidden={found.length === 0}>
        {found.map((card, at) => (
          <li key={card.rows.join()} class="card">
            <span class="picture">
              <img src={card.picture} alt={`Idea ${at + 1}`} />
            </span>
            <span>
              <b class="good">par {card.par}</b>{" "}
              <span class="dim" title="Its difficulty, as pzl analyze rates it">
                · {card.difficulty.toFixed(1)}
              </span>
            </span>
            <span class="actions">
              <Button act={() => play(card)}>Try</Button>
              <Button act={() => keep(card)} disabled={card.isKept}>
                {card.isKept ? "Kept" : "Keep"}
              </Button>
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
