// Keeps the open project in the browser, and changes it for another.

import { batch, effect, signal } from "@preact/signals";
import { type Files, files, name, opened, script, tests, textOf } from "../core/content.ts";
import { notify, wordsOf } from "../core/notices.ts";
import { attempt } from "../core/storage.ts";
import { newId, type Project, readProject, VERSION, writeProject } from "./database.ts";

/** In milliseconds: from a change to its writing, and from a failure to the next try. */
const DELAY = 250;
const RETRY = 3000;
/** In `localStorage`, before a tab's name: what that had yet to write as it closed. */
const LEFT = "pzl-studio/left/";
/** In `sessionStorage`: the project that this tab had open. */
const LAST = "pzl-studio/project";

const writer = newId();

/** As it was last read or written. */
export const current = signal<Project | undefined>(undefined);
export const isKept = signal(true);
/** Why it cannot be kept, if it cannot. */
export const trouble = signal<string | undefined>(undefined);

let keptFiles: Files | undefined;
/** Counts the changes. */
let changes = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let writing: Promise<void> = Promise.resolve();
let isOpening = false;

export function lastProject(): string | undefined {
  return attempt(() => sessionStorage.getItem(LAST)) ?? undefined;
}

export function explain(error: unknown): string {
  const kind = error instanceof DOMException ? error.name : "";
  if (kind === "QuotaExceededError") return "This browser's storage is full. Delete a project to make room.";
  if (kind === "VersionError") return "A newer studio has the projects in this browser.";
  return `This browser keeps nothing for this page. ${wordsOf(error)}`;
}

function latest(project: Project): Project {
  const updated = Math.max(Date.now(), project.updated + 1);
  return { ...project, name: name.peek(), script: script.peek().toString(), tests: tests.peek(), updated, writer };
}

async function write(keepsOld: boolean): Promise<void> {
  const [project, seen, music] = [current.peek(), changes, files.peek()];
  if (!project || isKept.peek()) return;
  try {
    const stored = await writeProject(latest(project), music === keptFiles ? undefined : music, keepsOld);
    keptFiles = music;
    batch(() => {
      // The file may have been chosen meanwhile.
      current.value = stored.id === project.id ? { ...stored, file: current.peek()?.file } : stored;
      [isKept.value, trouble.value] = [seen === changes, undefined];
    });
    attempt(() => sessionStorage.setItem(LAST, stored.id));
    if (isKept.peek()) attempt(() => localStorage.removeItem(LEFT + writer));
    if (stored.id !== project.id) {
      name.value = stored.name;
      notify(
        `Another tab has changed “${project.name}”, so yours is now “${stored.name}”. Both are in Projects.`,
        true,
      );
    }
  } catch (error) {
    trouble.value = explain(error);
    timer ??= setTimeout(keep, RETRY);
  }
}

/** Writes now. With `keepsOld`, what was stored becomes a version. */
export function keep(keepsOld = false): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  writing = writing.then(() => write(keepsOld));
  return writing;
}

function changed(): void {
  changes += 1;
  isKept.value = false;
  timer ??= setTimeout(keep, DELAY);
}

export function setFile(file: Project["file"]): void {
  const project = current.peek();
  if (project) current.value = { ...project, file };
  changed();
}

/** Whether it is new, and still just what it was made from. */
function isUntouched(): boolean {
  return current.peek()?.revision === 0 && changes <= 1;
}

/** Makes it the open project, unless that would lose work and the designer says no. Says whether it did. */
export async function open(project: Project, music: Files): Promise<boolean> {
  await keep();
  if (
    !isKept.peek() &&
    !isUntouched() &&
    !confirm(`“${name.peek()}” could not be kept. Leave it, and lose its changes?`)
  )
    return false;
  isOpening = true;
  batch(() => {
    [script.value, tests.value, files.value, name.value] = [textOf(project.script), project.tests, music, project.name];
    [current.value, isKept.value] = [project, true];
    opened.value += 1;
  });
  isOpening = false;
  [changes, keptFiles] = [0, project.revision > 0 ? music : undefined];
  attempt(() => sessionStorage.setItem(LAST, project.id));
  if (project.revision === 0) {
    changed();
    keep();
  }
  return true;
}

export type Start = Pick<Project, "name" | "script" | "origin" | "file"> & { tests?: string; files?: Files };

export function openNew({ name, script, tests = "", files = {}, origin, file }: Start): Promise<boolean> {
  return open({ id: newId(), name, script, tests, origin, file, updated: 0, versioned: 0, revision: 0, writer }, files);
}

export async function openStored(id: string): Promise<boolean> {
  const found = await readProject(id);
  return found !== undefined && open(...found);
}

/** Writes what closed tabs have left. */
export async function recover(): Promise<void> {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  for (const key of keys.filter((key) => key.startsWith(LEFT))) {
    const left = attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
    if (left?.version !== VERSION) continue;
    const project: Project = { ...left.project, file: (await readProject(left.project.id))?.[0].file };
    const stored = await writeProject(project, undefined);
    if (lastProject() === project.id) attempt(() => sessionStorage.setItem(LAST, stored.id));
    localStorage.removeItem(key);
  }
}

/** A closing page may not see a write to the database through, but web storage takes one at once. */
function leave(): boolean {
  const project = current.peek();
  if (!project || isKept.peek()) return true;
  const left = JSON.stringify({ version: VERSION, project: { ...latest(project), file: undefined } });
  keep();
  return attempt(() => localStorage.setItem(LEFT + writer, left) ?? true) ?? false;
}

/** With nothing of its own to lose, a tab takes up what another has written. */
async function catchUp(): Promise<void> {
  const project = current.peek();
  const found = project && isKept.peek() && (await readProject(project.id).catch(() => undefined));
  if (found && isKept.peek() && current.peek() === project && found[0].revision !== project.revision) {
    await open(...found);
    notify("This is the text as another tab has left it.");
  }
}

export function startKeeping(): void {
  effect(() => {
    [script.value, tests.value, files.value, name.value];
    if (current.peek() && !isOpening) changed();
  });
  addEventListener("pagehide", leave);
  addEventListener("beforeunload", (event) => {
    if ((!leave() || trouble.peek()) && !isUntouched()) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : catchUp()));
  addEventListener("focus", catchUp);
}
