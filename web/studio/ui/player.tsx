// A link to play: the page that `pzl export` would write, with a way to its script.

import type { JSX, TargetedEvent } from "preact";
import { script, textOf } from "../core/content.ts";
import { heldText } from "../core/held.ts";
import { language } from "../core/language.ts";
import { unpack } from "../project/link.ts";
import { useAnswer } from "./answer.ts";

async function pageOf(packed: string): Promise<string> {
  script.value = textOf(await unpack(packed));
  const page = await language.ask("export_page", heldText("player"), false);
  language.stop();
  return page;
}

function focus({ currentTarget }: TargetedEvent<HTMLIFrameElement>): void {
  document.title = currentTarget.contentDocument?.title ?? document.title;
  currentTarget.contentWindow?.focus();
}

export function Player({ packed }: { packed: string }): JSX.Element {
  const { answer, refusal } = useAnswer(() => pageOf(packed), []);
  const isRead = script.value.length > 0;
  return (
    <>
      {answer ? (
        <iframe title="Game" srcdoc={answer} allow="fullscreen; gamepad" onLoad={focus} />
      ) : (
        <p class="empty" role={refusal ? "alert" : "status"}>
          {refusal ? `This game cannot be played. ${refusal}` : "Loading…"}
        </p>
      )}
      <footer>
        {(answer || refusal) && (
          <a href={isRead ? `#edit=${packed}` : "#"}>{isRead ? "Edit this game in pzl studio" : "Open pzl studio"}</a>
        )}
      </footer>
    </>
  );
}
