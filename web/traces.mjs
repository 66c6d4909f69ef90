// Checks that both WebAssembly engines play as the native one does, on a sample of a folder of conformance cases.
// Usage: node web/traces.mjs PZL FOLDER [EVERY]

import { deepStrictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as page from "./built/pzl.mjs";
import * as studio from "./built/studio.mjs";
import { unpackModule } from "./page/module.mjs";

/**
 * @typedef {{script: string, level: number, seed: string, moves: string, continue: boolean}} Case
 * @typedef {Omit<Case, "script" | "continue"> & {name: string, source?: string, game?: string, fork?: string,
 *   edits?: [number, string][], continue?: boolean, trace?: unknown}} Listed
 */

const CLASSIC = ["recorded", "solutions", "published", "legacy", "probes", "reports", "mutants"];
const SUITES = [...CLASSIC, "fork-recorded", "fork-published", "fork-probes", "fork-journeys"];

/**
 * @param {string} folder
 * @param {Listed} listed
 */
function scriptOf(folder, { source, game, fork, edits = [] }) {
  const file = join(folder, fork ? "forks" : "games", `${fork ?? game}.pzl`);
  const lines = (source ?? readFileSync(file, "utf8")).split("\n");
  for (const [line, text] of edits) lines[line - 1] = text;
  // Decoded as a file would be: with no byte order mark, and no half of a surrogate pair.
  return new TextDecoder().decode(Buffer.from(lines.join("\n")));
}

/**
 * @param {string} lines of JSON
 * @returns {unknown[]}
 */
function steps(lines) {
  return JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`);
}

/**
 * @param {string} pzl
 * @param {Case} played
 */
function native(pzl, { script, level, seed, moves, continue: goesOn }) {
  const args = ["run", "-", "--trace", `--level=${level}`, `--seed=${seed}`, `--moves=${moves}`];
  if (goesOn) args.push("--continue");
  const { error, stdout } = spawnSync(pzl, args, { input: script, encoding: "utf8", maxBuffer: 1 << 30 });
  if (error) throw error;
  return steps(stdout);
}

const [pzl, folder, every = "10"] = process.argv.slice(2);
if (!pzl || !folder) {
  console.error("usage: node web/traces.mjs PZL FOLDER [EVERY]");
  process.exit(2);
}
for (const [name, module] of Object.entries({ pzl: page, studio })) {
  module.initSync({
    module: await unpackModule(readFileSync(new URL(`built/${name}.wasm.txt`, import.meta.url), "utf8")),
  });
}
const total = { cases: 0, steps: 0, differ: 0 };
for (const suite of SUITES) {
  const lines = gunzipSync(readFileSync(join(folder, "data", `${suite}.jsonl.gz`))).toString();
  for (const line of lines.split("\n").filter((line, index) => line && index % Number(every) === 0)) {
    /** @type {Listed} */
    const listed = JSON.parse(line);
    if (!listed.trace) continue;
    const { level, seed, moves } = listed;
    /** @type {Case} */
    const played = { script: scriptOf(folder, listed), level, seed, moves, continue: Boolean(listed.continue) };
    const wanted = native(pzl, played);
    total.cases += 1;
    total.steps += wanted.length;
    try {
      for (const { trace } of [page, studio]) deepStrictEqual(steps(trace(JSON.stringify(played))), wanted);
    } catch (error) {
      total.differ += 1;
      console.error(`${suite} ${listed.name}: ${String(error).slice(0, 600)}`);
    }
  }
}
console.log(`${total.cases} cases of ${total.steps} steps in all: ${total.differ} differ`);
process.exitCode = total.differ > 0 || total.steps === 0 ? 1 : 0;
