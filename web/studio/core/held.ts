// What `pzl studio` has put in the page.

import { unpack } from "../../page/bytes.mjs";
import type { Library, Opening } from "../protocol.ts";

export function heldText(id: "opening" | "module" | "player"): string {
  return document.getElementById(id)?.textContent ?? "";
}

export async function opening(): Promise<Opening> {
  return unpack("opening")?.json();
}

let unpacked: Promise<Library> | undefined;

export function library(): Promise<Library> {
  unpacked ??= Promise.resolve(unpack("library")?.json());
  return unpacked;
}
