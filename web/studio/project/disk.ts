// Files in and out.

import { download, fromBase64 } from "../../page/bytes.mjs";
import { files, name, script, tests } from "../core/content.ts";
import { askGame, focusGame } from "../core/game.ts";
import { heldText } from "../core/held.ts";
import { language } from "../core/language.ts";
import { show } from "../core/layout.ts";
import { notify, report } from "../core/notices.ts";
import { FILE_BYTES, type Opened } from "../protocol.ts";
import { toBase64 } from "./base64.ts";
import { current, keep, openNew, setFile } from "./keeper.ts";

interface Given {
  file: File;
  handle?: FileSystemFileHandle;
}

const MOST_NOTES = 2;

/** The project's name as that of a file, with nothing in it that a system gives a meaning to. */
export function fileName(ending: string): string {
  const stem = name
    .peek()
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "");
  return `${[...stem].slice(0, 60).join("") || "game"}.${ending}`;
}

function stemOf(file: File): string {
  return file.name.replace(/(?<=.)\.[^.]*$/, "");
}

/** A game becomes a new project. Tests, music and replays go with it, or else with the project that is open. */
async function openFiles(given: Given[]): Promise<void> {
  const long = given.find(({ file }) => file.size > FILE_BYTES);
  if (long) throw new Error(`cannot read ${long.file.name}: it is too long: the limit is ${FILE_BYTES} bytes`);
  const all = Object.fromEntries(await Promise.all(given.map(async ({ file }) => [file.name, await toBase64(file)])));
  const read: [Given, Opened][] = [];
  for (const one of given) {
    const refused = (error: Error) => notify(`Cannot read ${one.file.name}: ${error.message}.`, true);
    const opened = await language.ask("open", one.file.name, all).catch(refused);
    if (opened) read.push([one, opened]);
  }
  // A game whose file could not be read must not leave its tests on another.
  if (read.length < given.length && !read.some(([, { kind }]) => kind === "game")) return;

  const ownTests = (game: File) =>
    read.find(([{ file }, { kind }]) => kind === "tests" && stemOf(file) === stemOf(game));
  for (const [{ file, handle }, game] of read) {
    if (game.kind !== "game") continue;
    const [start, own] = [{ ...game, name: stemOf(file) }, ownTests(file)?.[1]];
    if (own?.kind === "tests") start.tests = own.text;
    if (
      !(await openNew({
        ...start,
        file: handle && game.is_script ? { handle, modified: file.lastModified } : undefined,
      }))
    )
      return;
    for (const note of game.notes.slice(0, MOST_NOTES)) notify(`${file.name}: ${note}.`, true);
    if (game.notes.length > MOST_NOTES) notify(`${file.name}: and ${game.notes.length - MOST_NOTES} more.`, true);
  }
  for (const [{ file }, opened] of read) {
    const isTaken = read.some(([game, { kind }]) => kind === "game" && stemOf(game.file) === stemOf(file));
    if (opened.kind === "tests" && !isTaken) {
      await keep();
      tests.value = opened.text;
      await keep(true);
      show("Tests");
    } else if (opened.kind === "music") {
      files.value = { ...files.value, [file.name]: all[file.name] };
      notify(`The project now has ${file.name}.`);
    } else if (opened.kind === "replay") {
      await askGame("watch_replay", opened.text);
      focusGame();
    }
  }
}

export async function chooseFiles(): Promise<void> {
  if (window.showOpenFilePicker) {
    const handles = await window.showOpenFilePicker({ multiple: true });
    return openFiles(await Promise.all(handles.map(async (handle) => ({ file: await handle.getFile(), handle }))));
  }
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.onchange = () => openFiles([...(picker.files ?? [])].map((file) => ({ file }))).catch(report);
  picker.click();
}

export function takeDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  function drop(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    // The items are gone once the event is over, so each is asked for everything at once.
    const given = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const [file, asked] = [item.getAsFile(), isSecureContext ? item.getAsFileSystemHandle?.() : undefined];
      const handle = Promise.resolve(asked).then((it) => (it instanceof FileSystemFileHandle ? it : undefined));
      return file ? [handle.catch(() => undefined).then((handle) => ({ file, handle }))] : [];
    });
    Promise.all(given).then(openFiles).catch(report);
  }
  addEventListener("drop", drop, true);
}

export function downloadScript(): void {
  download(fileName("pzl"), script.peek().toString());
}

/** To the file that it came from or was last saved to, in that file's encoding and line ends. */
export async function save(): Promise<void> {
  const known = current.peek()?.file;
  const handle = known?.handle ?? (await window.showSaveFilePicker?.({ suggestedName: fileName("pzl") }));
  if (!handle) return downloadScript();
  const project = current.peek()?.id;
  if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted") {
    throw new Error(`the browser may not write to ${handle.name}. Download the script instead`);
  }
  const old = await handle.getFile().catch(() => {
    setFile(undefined);
    throw new Error(`${handle.name} is gone. Save again to choose a file`);
  });
  if (
    known &&
    old.lastModified !== known.modified &&
    !confirm(`${handle.name} has changed since the studio read it. Replace it?`)
  )
    return;
  const before = await toBase64(old);
  if (project !== current.peek()?.id) return;
  const bytes = fromBase64(await language.ask("save", before));
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  if (project === current.peek()?.id) setFile({ handle, modified: (await handle.getFile()).lastModified });
  notify(`Saved ${handle.name}.`);
}

export async function downloadPage(isPlain: boolean): Promise<void> {
  download(fileName("html"), await language.ask("export_page", heldText("player"), isPlain));
}

export async function downloadGif(): Promise<void> {
  download(fileName("gif"), fromBase64(await askGame("gif")));
}
