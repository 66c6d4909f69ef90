// Passes on the keys. The module decides what they mean.

import { keyName } from "#module";

/** @import { Session } from "./session.mjs" */

/** Besides those that type a character. All others, such as F5 and F11, are left to the browser. */
const NAMED_KEYS = /^(Arrow.+|Enter|Escape|Tab|Backspace|Delete|Home|End|Page.+|F1|F1[2-9]|F2[0-4])$/;

/**
 * The key's name, if it is for the game.
 * @param {KeyboardEvent} event
 */
function gameKey({ key, code, target, shiftKey, ctrlKey, metaKey, altKey }) {
  // Shift+Tab leads out of the game, and from there the page's buttons work as any do.
  const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  if ((key === "Tab" && shiftKey) || (isOnControl && ["Tab", "Enter", " "].includes(key))) return undefined;
  const name = keyName(key, code);
  if (ctrlKey || metaKey) return /^[zy]$/i.test(name) ? name : undefined;
  return !altKey && ([...name].length === 1 || NAMED_KEYS.test(name)) ? name : undefined;
}

/**
 * @param {Pick<Session, "send">} session
 * @param {GlobalEventHandlers} target
 */
export function listenToKeys(session, target) {
  /**
   * What each key meant when it went down: with Shift let go first, `?` would be released as `/`.
   * @type {Map<string, string>}
   */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    const key = held.get(code);
    held.delete(code);
    if (key !== undefined) session.send((page) => page.release(key));
  };
  target.addEventListener("keydown", (event) => {
    const key = held.get(event.code) ?? gameKey(event);
    if (key === undefined) return;
    event.preventDefault();
    held.set(event.code, key);
    session.send((page) => page.press(key, event.repeat, event.ctrlKey || event.metaKey, event.shiftKey));
    // A Mac reports no release while Command is down.
    if (event.metaKey) release(event.code);
  });
  target.addEventListener("keyup", (event) =>
    (event.key === "Meta" ? [...held.keys()] : [event.code]).forEach(release),
  );
  target.addEventListener("blur", () => held.clear());
}
