// The keys and the pointer on the game's canvas.

import { keyName } from "#module";
import { listenToPointer, listenToWheel } from "../../page/input.mjs";
import { listenToKeys } from "../../page/keys.mjs";
import { canvas, host, isReady, mode, resize, session, status, tell } from "../core/game.ts";
import { view } from "../core/text.ts";
import { toggleBreakpoint } from "../editor/rules.ts";

/** With Ctrl or Alt, these are the level editor's. */
const CHORDS = /^([acxvmut+=0-]|Arrow.+)$/i;
const TOOL_KEYS = /^F[2-578]$/;

/** Takes the keys that an exported page has no use for, or a use that does not fit here. */
function takeKey(event: KeyboardEvent): void {
  const [key, isChord] = [keyName(event.key, event.code), event.ctrlKey || event.metaKey || event.altKey];
  const isEditing = mode.peek() === "Edit";
  // Tab must lead out, and in the level editor undo is the text's.
  if (key === "Tab" || (isEditing && (key === "F1" || (isChord && !CHORDS.test(key))))) {
    event.stopImmediatePropagation();
    return;
  }
  const stepped = status.peek()?.turn?.line;
  if (key === "F2" && !isEditing) tell("edit");
  else if (stepped && key === "b") toggleBreakpoint(view.state.doc.line(Math.min(stepped, view.state.doc.lines)).from);
  else if (isEditing ? isChord || TOOL_KEYS.test(key) : key === "F3")
    session.send((page) => {
      page.press(key, event.repeat, isChord, event.shiftKey);
      page.release(key);
    });
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function listenToStage(): void {
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "Game" });
  new ResizeObserver(resize).observe(canvas);
  listenToPointer(session, canvas);
  listenToWheel(session, canvas);
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  for (const type of ["focus", "blur"])
    canvas.addEventListener(type, () => session.send((page) => page.focus(type === "focus")));
  isReady.then(() => {
    canvas.addEventListener("keydown", takeKey);
    listenToKeys(session, canvas);
    for (const type of ["keydown", "pointerup"]) canvas.addEventListener(type, () => host.speaker.wake());
  });
}
