// The game's sprites, and the painter for one of them.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { analysis, language, placeNow } from "../core/language.ts";
import { painted } from "../core/layout.ts";
import { goTo } from "../core/text.ts";
import type { SpriteTag } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button } from "../ui/controls.tsx";
import { spritePicture } from "../ui/pictures.ts";
import { pastedImage, pasteImage } from "./image.ts";
import { Painter } from "./painter.tsx";

const MOST_LISTED = 60;

function Easel({ name }: { name: string }): JSX.Element | null {
  const { answer, refusal } = useAnswer(() => language.ask("easel", name), [analysis.value]);
  useEffect(() => {
    function paste(event: ClipboardEvent): void {
      const image = pastedImage(event);
      if (image && !event.defaultPrevented) pasteImage(name, image);
    }
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, [name]);
  if (refusal) return <p class="empty">{refusal}</p>;
  return answer ? <Painter name={name} easel={answer} /> : null;
}

export function Sprites(): JSX.Element {
  const [all, search] = [analysis.value?.sprites ?? [], useSignal("")];
  const chosen = all.find(({ name }) => name === painted.value) ?? all[0];
  if (!chosen) return <p class="empty">Objects that you define under OBJECTS are painted here.</p>;
  const found = all.filter(({ name }) => name.toLowerCase().includes(search.value.toLowerCase()));
  const first = Math.max(found.indexOf(chosen) + 1 - MOST_LISTED, 0);
  const choose = (sprite: SpriteTag) => () => {
    painted.value = sprite.name;
    goTo(placeNow(sprite.range.from), undefined, false);
  };
  return (
    <div class="scroll sprites">
      <div class="bar">
        <b>{chosen.name}</b>
        <fieldset aria-label="Sprites">
          {found.slice(first, first + MOST_LISTED).map((sprite, at) => (
            <Button key={at} act={choose(sprite)} pressed={sprite === chosen} label={sprite.name} class="tile">
              <img src={spritePicture(sprite)} alt="" />
            </Button>
          ))}
        </fieldset>
        {all.length > 10 && (
          <input
            type="search"
            aria-label="Find a sprite"
            placeholder="Find"
            onInput={(event) => {
              search.value = event.currentTarget.value;
            }}
          />
        )}
      </div>
      <Easel key={chosen.name} name={chosen.name} />
    </div>
  );
}
