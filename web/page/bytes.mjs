// Bytes that a page holds as text, and bytes that it hands over.

/** Long enough for any browser to have read a download. */
const DOWNLOAD_STAYS = 60_000;

/** @param {string} text */
export function fromBase64(text) {
  const digits = atob(text);
  return new Uint8Array(digits.length).map((_, at) => digits.charCodeAt(at));
}

/** @param {string} id of an element that holds gzipped bytes, if the page has it */
export function unpack(id) {
  const text = document.getElementById(id)?.textContent;
  if (!text) return undefined;
  return new Response(new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STAYS);
}
