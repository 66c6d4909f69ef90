// Saves, settings and replays, in `localStorage`. In a sandboxed frame, even naming it throws.

/** @import { Change, StoredFile } from "./engine.mjs" */

const PREFIX = "pzl/";

/** @returns {StoredFile[]} */
export function storedFiles() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
  } catch {
    return [];
  }
}

/**
 * Tells of each file that another tab writes.
 * @param {(file: StoredFile) => void} listener
 */
export function watchStorage(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener([key.slice(PREFIX.length), newValue]);
  });
}

/**
 * @param {Change} change
 * @returns {string | undefined} what to tell the player, if it failed
 */
export function store(change) {
  try {
    if (change.kind === "store") {
      localStorage.setItem(PREFIX + change.name, change.text);
    } else {
      localStorage.setItem(PREFIX + change.to, localStorage.getItem(PREFIX + change.from) ?? "");
      localStorage.removeItem(PREFIX + change.from);
    }
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `${isFull ? "The browser's storage is full" : "The browser keeps nothing here"}, so progress is not saved`;
  }
}
