// Starts the studio, or the game that a link to play holds.

import { render } from "preact";
import * as game from "./core/game.ts";
import * as language from "./core/language.ts";
import { wordsOf } from "./core/notices.ts";
import { view } from "./core/text.ts";
import * as verdicts from "./core/verdicts.ts";
import { startEditor } from "./editor/setup.ts";
import { takeDrops } from "./project/disk.ts";
import { startKeeping } from "./project/keeper.ts";
import { readFragment } from "./project/link.ts";
import { openFirstProject } from "./project/start.ts";
import { App, startFrame } from "./ui/app.tsx";
import { Player } from "./ui/player.tsx";
import { listenToStage } from "./ui/stage-input.ts";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  // A link that is pasted into this tab changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  const link = readFragment(location.hash);
  if (link?.[0] === "play") {
    root.replaceChildren();
    return render(<Player packed={link[1]} />, root);
  }
  startEditor();
  startKeeping();
  await openFirstProject();
  root.replaceChildren();
  render(<App />, root);
  if (matchMedia("(pointer: fine)").matches) view.focus();
  for (const part of [language, game, verdicts]) part.followText();
  startFrame();
  listenToStage();
  takeDrops();
}

start().catch((error) => {
  root.textContent = `The studio cannot start. ${wordsOf(error)}`;
});
