// What a new project can start from.

import type { JSX } from "preact";
import { library, opening } from "../core/held.ts";
import { openNew } from "../project/keeper.ts";
import type { Template } from "../protocol.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button, Dialog } from "../ui/controls.tsx";

export function Library({ close }: { close: () => void }): JSX.Element {
  const { answer } = useAnswer(() => Promise.all([opening(), library()]), []);
  const button = (template: Template) => (
    <Button key={template.name} act={() => openNew(template).then(close)}>
      <b>{template.name}</b> <span class="dim">{template.blurb}</span>
    </Button>
  );
  return (
    <Dialog title="New project" close={close} isWide>
      {answer && (
        <>
          <div class="choices">
            {button({ ...answer[0].starter, blurb: "a small game, with comments that explain it" })}
            {button({ name: "untitled", blurb: "nothing at all", script: "", tests: "", files: {} })}
          </div>
          <h3>Games</h3>
          <div class="choices">{answer[1].games.map(button)}</div>
          <h3>Examples of the language</h3>
          <div class="choices small">{answer[1].examples.map(button)}</div>
        </>
      )}
    </Dialog>
  );
}
