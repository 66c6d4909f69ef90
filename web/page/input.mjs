// Passes on the mouse, fingers and the page's buttons. The module decides what they mean.

import { listenToKeys } from "./keys.mjs";

/** @import { Session } from "./session.mjs" */

/** How far a wheel scrolls for one notch, by `WheelEvent.deltaMode`: in pixels, lines or pages. */
const NOTCH = [100, 3, 1];

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 */
export function listen(session, canvas) {
  const wake = () => session.host.speaker.wake();
  for (const type of ["keydown", "pointerup", "touchend"]) addEventListener(type, wake, true);
  // A frame hears no keys until it has the focus.
  addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }), true);
  // The layout changes once the finger is up, so that nothing moves under it.
  addEventListener("pointerup", ({ pointerType }) => pointerType === "touch" && document.body.classList.add("touch"));
  listenToKeys(session, window);
  listenToPointer(session, canvas);
  listenToWheel(session, canvas);
  for (const button of document.querySelectorAll("button")) listenToButton(session, button);
}

/**
 * @param {Pick<Session, "send" | "density">} session
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPointer(session, canvas) {
  let button = 0;
  for (const phase of /** @type {const} */ (["down", "move", "up", "cancel"])) {
    canvas.addEventListener(`pointer${phase}`, (event) => {
      if (event.button > 2) return;
      const isFinger = event.pointerType !== "mouse";
      if (phase === "down") {
        if (!isFinger) canvas.setPointerCapture(event.pointerId);
        const isRight = isFinger ? document.body.classList.contains("with-right") : event.ctrlKey;
        button = event.button === 0 && isRight ? 2 : event.button;
      }
      const box = canvas.getBoundingClientRect();
      const x = Math.floor((event.clientX - box.x) * session.density);
      const y = Math.floor((event.clientY - box.y) * session.density);
      session.send((page) => page.point(isFinger ? event.pointerId : undefined, phase, x, y, button));
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start to scroll.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}

/**
 * @param {Pick<Session, "send">} session
 * @param {HTMLCanvasElement} canvas
 */
export function listenToWheel(session, canvas) {
  let scrolled = 0;
  const scroll = (/** @type {WheelEvent} */ event) => {
    scrolled += event.deltaY / (NOTCH[event.deltaMode] ?? 1);
    const notches = Math.trunc(scrolled);
    scrolled -= notches;
    if (notches !== 0) session.send((page) => page.wheel(notches));
  };
  canvas.addEventListener("wheel", scroll, { passive: true });
}

/**
 * A button is a command, which some hold as a key does, or a switch for one of the body's classes.
 * @param {Session} session
 * @param {HTMLButtonElement} button
 */
function listenToButton(session, button) {
  const { hold, command, toggle = "" } = button.dataset;
  // The keys stay with the game.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  if (hold !== undefined) return holdAsKey(session, button, hold);
  const act = () => {
    if (command !== undefined) session.send((page) => page.command(command));
    else button.setAttribute("aria-pressed", String(document.body.classList.toggle(toggle)));
  };
  // A browser makes no click of a tap while another finger is down, so only a key's click is listened to.
  button.addEventListener("click", (event) => event.detail === 0 && act());
  let pressedBy = NaN;
  button.addEventListener("pointerdown", (event) => {
    if (event.button === 0) pressedBy = event.pointerId;
  });
  button.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (pointerId === pressedBy && button.contains(document.elementFromPoint(clientX, clientY))) act();
    pressedBy = NaN;
  });
}

/**
 * @param {Session} session
 * @param {HTMLButtonElement} button
 * @param {string} command
 */
function holdAsKey(session, button, command) {
  const set = (/** @type {boolean} */ isDown) => {
    button.classList.toggle("held", isDown);
    session.send((page) => page.hold(command, isDown));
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
