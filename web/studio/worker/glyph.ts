// Stands in for Unifont, which the studio has no room for.

const SIDE = 16;

/** Sixteen rows, the leftmost dot in the top bit of each. A narrow character keeps to the left half. */
export function drawGlyph(character: string): Uint16Array {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint16Array();
  context.font = `${SIDE - 1}px monospace`;
  const isWide = context.measureText(character).width > 0.75 * SIDE;
  context.fillText(character, 0, SIDE - 3, isWide ? SIDE : SIDE / 2);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const rows = new Uint16Array(SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    if ((data[4 * at + 3] ?? 0) > 96 && (isWide || x < SIDE / 2)) rows[y] = (rows[y] ?? 0) | (0x8000 >> x);
  }
  return rows;
}
