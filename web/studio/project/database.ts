// Projects and their earlier versions, in IndexedDB. This is a stored format: docs/formats.md has it.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Files } from "../core/content.ts";

export const VERSION = 1;
/** In milliseconds: how long the text is worked on before a version is kept. */
const VERSION_EVERY = 2 * 60_000;
/** Past this many, the version that is nearest in time to its neighbours goes. */
const MOST_VERSIONS = 60;

export interface Project {
  id: string;
  name: string;
  script: string;
  tests: string;
  /** Like the next, in milliseconds since 1970. */
  updated: number;
  /** When a version of it was last kept. */
  versioned: number;
  /** Counts the writes. With the tab that made the last, it tells when another tab has written. */
  revision: number;
  writer: string;
  /** Tells the game that `pzl studio GAME` wrote into the page. */
  origin?: string;
  /** The file to save back to, and its time as it was last read or written. */
  file?: { handle: FileSystemFileHandle; modified: number };
}

export interface Version {
  project: string;
  time: number;
  script: string;
  tests: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  /** By project. They are large, and seldom change. */
  files: { key: string; value: Files };
  versions: { key: [string, number]; value: Version };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opening = undefined;
  };
  opening ??= openDB<Schema>("pzl-studio", VERSION, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("files");
      database.createObjectStore("versions", { keyPath: ["project", "time"] });
    },
    // A later studio is waiting to migrate it.
    blocking: () => opening?.then((database) => database.close()).then(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

function versionKeys(project: string): IDBKeyRange {
  return IDBKeyRange.bound([project, 0], [project, Infinity]);
}

/** From the latest. */
export async function allProjects(): Promise<Project[]> {
  return (await (await database()).getAll("projects")).sort((one, other) => other.updated - one.updated);
}

export async function readProject(id: string): Promise<[Project, Files] | undefined> {
  const reading = (await database()).transaction(["projects", "files"]);
  const [project, files] = await Promise.all([
    reading.objectStore("projects").get(id),
    reading.objectStore("files").get(id),
  ]);
  return project && [project, files ?? {}];
}

/** From the latest. */
export async function versionsOf(project: string): Promise<Version[]> {
  return (await (await database()).getAll("versions", versionKeys(project))).reverse();
}

export async function deleteProject(id: string): Promise<void> {
  const writing = (await database()).transaction(["projects", "files", "versions"], "readwrite");
  const deletions = [writing.objectStore("projects").delete(id), writing.objectStore("files").delete(id)];
  await Promise.all([...deletions, writing.objectStore("versions").delete(versionKeys(id)), writing.done]);
}

/** The place of the time whose loss leaves the smallest gap for its age. The first and the last stay. */
function leastMissed(times: number[], now: number): number {
  const gaps = times.slice(1, -1).map((time, at) => ((times[at + 2] ?? now) - (times[at] ?? 0)) / (now - time + 1));
  return 1 + gaps.indexOf(Math.min(...gaps));
}

function isMuchShorter(text: string, old: string): boolean {
  return old.length - text.length > Math.min(200, old.length / 4);
}

/**
 * Writes a project that was read at its `revision`, and its files if they are given. If another tab has written it since,
 * it becomes a copy. With `keepsOld`, what it replaces is kept as a version, however new that is. Returns what is stored.
 */
export async function writeProject(project: Project, files: Files | undefined, keepsOld = false): Promise<Project> {
  const writing = (await database()).transaction(["projects", "files", "versions"], "readwrite");
  const [projects, music, versions] = [
    writing.objectStore("projects"),
    writing.objectStore("files"),
    writing.objectStore("versions"),
  ];

  async function write(): Promise<Project> {
    const old = await projects.get(project.id);
    const isOwn = old?.writer === project.writer;
    if (old && isOwn && old.updated > project.updated) return old;
    const next = { ...project, revision: (old?.revision ?? 0) + 1, versioned: old?.versioned ?? 0 };
    const differs = old && (old.script !== next.script || old.tests !== next.tests);
    if (old && (differs || files) && !isOwn && old.revision !== project.revision) {
      Object.assign(next, { id: newId(), name: `${project.name} (copy)`, origin: undefined, file: undefined });
      files ??= await music.get(old.id);
    } else if (old && differs) {
      const isLoss = isMuchShorter(next.script, old.script) || isMuchShorter(next.tests, old.tests);
      if (keepsOld || isLoss || !isOwn || next.updated - next.versioned > VERSION_EVERY) {
        next.versioned = next.updated;
        await versions.put({ project: old.id, time: old.updated, script: old.script, tests: old.tests });
        const times = (await versions.getAllKeys(versionKeys(old.id))).map(([, time]) => time);
        if (times.length > MOST_VERSIONS) await versions.delete([old.id, times[leastMissed(times, next.updated)] ?? 0]);
      }
    }
    if (files) await music.put(files, next.id);
    await projects.put(next);
    return next;
  }

  // Full storage shows as the transaction ends, and takes all of it back.
  return (await Promise.all([write(), writing.done]))[0];
}
