// Colours and sprites, as a page can show them.

import type { SpriteTag } from "../protocol.ts";

/** Of `#rrggbb` or `#rrggbbaa`. */
export function channels(css: string): [number, number, number, number] {
  const part = (at: number) => Number.parseInt(css.slice(1 + 2 * at, 3 + 2 * at) || "ff", 16);
  return [part(0), part(1), part(2), part(3)];
}

/** A `data:` address. It is made only of numbers and of colours that the compiler has written. */
export function spritePicture({ width, dots, colours, picture }: SpriteTag): string {
  if (picture) return picture;
  const paths = colours.map((colour, place) => {
    const runs = [...dots.matchAll(new RegExp(place.toString(36), "g"))];
    const squares = runs.map(({ index }) => `M${index % width} ${Math.floor(index / width)}h1v1h-1z`);
    return `<path fill="${colour}" d="${squares.join("")}"/>`;
  });
  const box = `0 0 ${width || 1} ${dots.length / width || 1}`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" shape-rendering="crispEdges">${paths.join("")}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
