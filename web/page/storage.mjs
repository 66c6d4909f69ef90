// Where a page keeps its progress, and whether it will last there.

const ADVICE = "Download it from the menu to keep it.";

/** In a sandboxed frame, or with cookies blocked, even naming `localStorage` throws. */
export function openStorage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {Storage | undefined} storage */
export function storageWarning(storage) {
  if (!storage) return `This browser forgets your progress when the page closes. ${ADVICE}`;
  // WebKit takes the writes of a frame from another site, and gives no sign that it will drop them.
  const isForeign = (/** @type {string} */ origin) =>
    origin === "null" || new URL(origin).hostname !== location.hostname;
  if (navigator.vendor.startsWith("Apple") && [...location.ancestorOrigins].some(isForeign)) {
    return `On this site, your browser may forget your progress when it quits. ${ADVICE}`;
  }
}

/** What tells this page's progress from that of others on its site. A `blob:` or `about:` address tells nothing. */
export function address() {
  const { protocol, host, pathname } = location;
  return pathname.startsWith("/") ? `${protocol}//${host}${pathname}` : "";
}
