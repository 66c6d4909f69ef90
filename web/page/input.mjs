// Passes on the keys, the mouse, fingers and the page's buttons. The module decides what they mean.

/** @import { Phase } from "./engine.mjs" */
/** @import { Session } from "./session.mjs" */

/** Besides those that type a character. All others, such as F5 and F11, are left to the browser. */
const NAMED_KEYS = /^(Arrow.+|Enter|Escape|Tab|Backspace|Delete|Home|End|Page.+|F1|F12)$/;
/** How far a wheel scrolls for one notch, by `WheelEvent.deltaMode`: in pixels, lines or pages. */
const NOTCH = [100, 3, 1];

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 */
export function listen(session, canvas) {
  for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, () => session.speaker.wake(), true);
  addEventListener("pointerdown", (event) => {
    // A frame hears no keys until it has the focus.
    canvas.focus({ preventScroll: true });
    if (event.pointerType === "touch") document.body.classList.add("touch");
  });
  listenToKeys(session);
  listenToPointer(session, canvas);
  listenToWheel(session, canvas);
  for (const button of document.querySelectorAll("button")) listenToButton(session, button);
}

/**
 * The key's name, if it is for the game.
 * @param {KeyboardEvent} event
 */
function gameKey({ key, code, target, shiftKey, ctrlKey, metaKey, altKey }) {
  // Shift+Tab leads out of the game, and from there the page's buttons work as any do.
  const isOnControl = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  if ((key === "Tab" && shiftKey) || (isOnControl && ["Tab", "Enter", " "].includes(key))) return undefined;
  // On a Cyrillic or Greek layout no key types `z`, so letters go by their place on the keyboard.
  const name = key > "\x7f" && code.startsWith("Key") ? code.slice(3) : key;
  if (ctrlKey || metaKey) return /^[zy]$/i.test(name) ? name : undefined;
  return !altKey && ([...name].length === 1 || NAMED_KEYS.test(name)) ? name : undefined;
}

/** @param {Session} session */
function listenToKeys(session) {
  /**
   * What each key meant when it went down: with Shift let go first, `?` would be released as `/`.
   * @type {Map<string, string>}
   */
  const held = new Map();
  const releaseAll = () => {
    held.clear();
    session.input("blur");
  };
  addEventListener("keydown", (event) => {
    const key = held.get(event.code) ?? gameKey(event);
    if (key === undefined) return;
    event.preventDefault();
    held.set(event.code, key);
    const control = event.ctrlKey || event.metaKey;
    session.input({ press: { key, repeat: event.repeat, control, alt: event.altKey, system: false } });
  });
  addEventListener("keyup", (event) => {
    const key = held.get(event.code);
    held.delete(event.code);
    if (key !== undefined) session.input({ release: key });
    // A Mac reports no release while Command is down.
    if (event.key === "Meta") releaseAll();
  });
  addEventListener("blur", releaseAll);
}

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 */
function listenToPointer(session, canvas) {
  let right = false;
  /** @type {Phase[]} */
  const phases = ["down", "move", "up", "cancel"];
  for (const phase of phases) {
    canvas.addEventListener(`pointer${phase}`, (event) => {
      if (!event.isPrimary || event.button === 1 || event.button > 2) return;
      const isFinger = event.pointerType !== "mouse";
      if (phase === "down") {
        canvas.setPointerCapture(event.pointerId);
        right = event.button === 2 || (isFinger && document.querySelector("[aria-pressed=true]") !== null);
      }
      const box = canvas.getBoundingClientRect();
      const density = session.size.width / Math.max(box.width, 1);
      const [x, y] = [Math.floor((event.clientX - box.x) * density), Math.floor((event.clientY - box.y) * density)];
      const contact = { phase, x, y, right };
      session.send(isFinger ? { touch: { contact, density, time: event.timeStamp } } : { input: { mouse: contact } });
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 */
function listenToWheel(session, canvas) {
  let scrolled = 0;
  const scroll = (/** @type {WheelEvent} */ event) => {
    scrolled += event.deltaY / (NOTCH[event.deltaMode] ?? 1);
    const wheel = Math.trunc(scrolled);
    scrolled -= wheel;
    if (wheel !== 0) session.input({ wheel });
  };
  canvas.addEventListener("wheel", scroll, { passive: true });
}

/**
 * A button is a key that can be held, or a command, or the switch that makes a finger the right mouse button.
 * @param {Session} session
 * @param {HTMLButtonElement} button
 */
function listenToButton(session, button) {
  const { key, command } = button.dataset;
  // The keys stay with the game.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  if (key !== undefined) {
    holdAsKey(session, button, key);
  } else if (command !== undefined) {
    button.addEventListener("click", () => session.input({ command }));
  } else {
    const flip = () => button.setAttribute("aria-pressed", String(button.getAttribute("aria-pressed") !== "true"));
    button.addEventListener("click", flip);
  }
}

/**
 * @param {Session} session
 * @param {HTMLButtonElement} button
 * @param {string} key
 */
function holdAsKey(session, button, key) {
  const set = (/** @type {boolean} */ isDown) => {
    button.classList.toggle("held", isDown);
    const press = { key, repeat: false, control: false, alt: false, system: false };
    session.input(isDown ? { press } : { release: key });
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    set(true);
  });
  button.addEventListener("pointerup", () => set(false));
  button.addEventListener("pointercancel", () => set(false));
  button.addEventListener("click", (event) => {
    const hadNoPointer = event.detail === 0;
    if (hadNoPointer) [true, false].forEach(set);
  });
}
