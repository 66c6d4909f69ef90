// Links to edit or to play, and files to download.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../page/bytes.mjs";
import { files, script, tests } from "../core/content.ts";
import { analysis } from "../core/language.ts";
import { wordsOf } from "../core/notices.ts";
import { downloadGif, downloadPage, downloadScript, fileName } from "../project/disk.ts";
import { type Purpose, pack } from "../project/link.ts";
import { useAnswer } from "../ui/answer.ts";
import { Button, Dialog } from "../ui/controls.tsx";

/** In characters: what chat and mail programs commonly pass whole, and what every browser opens. */
const LONG_LINK = 8000;
const LONGEST_LINK = 1_000_000;

function Link({ purpose, packed }: { purpose: Purpose; packed: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const link = `${location.href.split("#")[0]}#${purpose}=${packed}`;
  return (
    <div class="bar">
      <label class="grow">
        Link to {purpose} <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {navigator.clipboard && (
        <Button act={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}>
          {isCopied ? "Copied" : "Copy"}
        </Button>
      )}
    </div>
  );
}

function Links(): JSX.Element | null {
  const { answer: packed } = useAnswer(() => pack(script.peek().toString()), []);
  if (packed === undefined) return null;
  if (packed.length > LONGEST_LINK)
    return <p class="bad">This script is too long for a link. Share the page instead.</p>;
  return (
    <>
      {!location.protocol.startsWith("http") && (
        <p class="notable">
          This studio is a file on your disk, so these links open only on this computer. A link for others needs a
          hosted studio: put this file on any web host, and share from there. Or send them the page.
        </p>
      )}
      {analysis.value?.levels ? (
        <Link purpose="play" packed={packed} />
      ) : (
        <p class="dim">A link to play needs a script that can be played.</p>
      )}
      <Link purpose="edit" packed={packed} />
      <p class="dim">
        The whole script is in the link, and nothing is sent anywhere.
        {Object.keys(files.value).length > 0 && " Its music files are not: the page has those."}
        {packed.length > LONG_LINK && ` At ${Math.round(packed.length / 1000)} kB, some programs will cut it short.`}
      </p>
    </>
  );
}

export function Share({ close }: { close: () => void }): JSX.Element {
  const [note, setNote] = useState("");
  const choice = (title: string, blurb: string, act: () => unknown, disabled = false) => {
    async function make(): Promise<void> {
      setNote("Working…");
      setNote(
        await Promise.resolve()
          .then(act)
          .then(() => "", wordsOf),
      );
    }
    return (
      <Button act={make} disabled={disabled}>
        <b>{title}</b> <span class="dim">{blurb}</span>
      </Button>
    );
  };
  return (
    <Dialog title="Share" close={close}>
      <Links />
      <h3>Download</h3>
      <div class="choices">
        {choice("Page", "one file that plays anywhere", () => downloadPage(false))}
        {choice("Plain page", "with no hints, par or level select", () => downloadPage(true))}
        {choice("Script", "the text", downloadScript)}
        {choice("Tests", "for pzl test", () => download(fileName("tests"), tests.value), tests.value === "")}
        {choice("GIF", "of your moves, or the solution you are watching", downloadGif)}
      </div>
      <output class="notable">{note}</output>
    </Dialog>
  );
}
