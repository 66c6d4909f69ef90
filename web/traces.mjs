// Checks that the WebAssembly engine plays as the native one does, on a sample of a folder of conformance cases.
// Usage: node web/traces.mjs PZL FOLDER [EVERY]

import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { initSync, trace } from "./built/pzl.mjs";
import { decode } from "./page/base91.mjs";

/**
 * @typedef {{script: string, level: number, seed: string, moves: string}} Case
 * @typedef {{cells: number[], tiles: string[], sounds: string[], messages: string[], status: string | null,
 *   won: boolean}} Step
 * @typedef {Omit<Case, "script"> & {name: string, source?: string, game?: string, edits?: [number, string][],
 *   trace?: unknown}} Listed
 * @typedef {{cells: string[], sounds: number[], messages: string[], status: string, won: boolean}} Seen
 */

const SUITES = ["recorded", "solutions", "published", "legacy", "probes", "reports", "mutants"];

/**
 * @param {string} folder
 * @param {Listed} listed
 */
function scriptOf(folder, { source, game, edits = [] }) {
  const lines = (source ?? readFileSync(join(folder, "games", `${game}.pzl`), "utf8")).split("\n");
  for (const [line, text] of edits) lines[line - 1] = text;
  // Decoded as a file would be: with no byte order mark, and no half of a surrogate pair.
  return new TextDecoder().decode(Buffer.from(lines.join("\n")));
}

/**
 * @param {string} pzl
 * @param {Case} played
 * @returns {Seen[]}
 */
function native(pzl, { script, level, seed, moves }) {
  const args = ["run", "-", "--trace", `--level=${level}`, `--seed=${seed}`, `--moves=${moves}`];
  const { error, stdout } = spawnSync(pzl, args, { input: script, encoding: "utf8", maxBuffer: 1 << 30 });
  if (error) throw error;
  const lines = JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`);
  /** @type {string[]} */
  const cells = [];
  const steps = [];
  for (const { changed, sounds, messages, status = "", won } of lines) {
    for (const [x, y, names] of changed) cells[y * lines[0].width + x] = names;
    steps.push({ cells: [...cells], sounds, messages, status, won });
  }
  return steps;
}

/**
 * @param {Case} played
 * @returns {Seen[]}
 */
function webAssembly(played) {
  /** @type {Step[]} */
  const steps = JSON.parse(trace(JSON.stringify(played)));
  return steps.map(({ cells, tiles, sounds, messages, status, won }) => {
    const named = cells.map((tile) => tiles[tile] ?? "?");
    return { cells: named, sounds: sounds.map(Number), messages, status: status ?? "", won };
  });
}

const [pzl, folder, every = "10"] = process.argv.slice(2);
if (!pzl || !folder) {
  console.error("usage: node web/traces.mjs PZL FOLDER [EVERY]");
  process.exit(2);
}
initSync({ module: gunzipSync(decode(readFileSync(new URL("built/pzl.wasm.txt", import.meta.url), "utf8"))) });
const total = { cases: 0, steps: 0, differ: 0 };
for (const suite of SUITES) {
  const lines = gunzipSync(readFileSync(join(folder, "data", `${suite}.jsonl.gz`))).toString();
  for (const line of lines.split("\n").filter((line, index) => line && index % Number(every) === 0)) {
    /** @type {Listed} */
    const listed = JSON.parse(line);
    if (!listed.trace) continue;
    /** @type {Case} */
    const played = { script: scriptOf(folder, listed), level: listed.level, seed: listed.seed, moves: listed.moves };
    const wanted = native(pzl, played);
    total.cases += 1;
    total.steps += wanted.length;
    try {
      deepStrictEqual(webAssembly(played), wanted);
    } catch (error) {
      total.differ += 1;
      console.error(`${suite} ${listed.name}: ${String(error).slice(0, 600)}`);
    }
  }
}
console.log(`${total.cases} cases of ${total.steps} steps in all: ${total.differ} differ`);
process.exitCode = total.differ > 0 || total.steps === 0 ? 1 : 0;
