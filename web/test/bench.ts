// Times the studio in Chromium: `npm run bench -- FOLDER`, where FOLDER has published games, and PZL names a release build.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { freshProfile, pzl, scratch, startChromium } from "./browser.ts";
import { Studio } from "./studio.ts";

const SAMPLED = 41;
const KEYS = 150;
/** In seconds: a level is used if its par takes natively between these to prove. */
const SOLVING = [0.25, 1.5] as const;

const [folder = ".", ...only] = process.argv.slice(2);
const games = readdirSync(folder)
  .filter((name) => name.endsWith(".pzl"))
  .map((name) => resolve(folder, name));
games.sort((one, other) => statSync(one).size - statSync(other).size);

/** Evenly by size. */
function sample(length: number): string[] {
  return Array.from({ length }, (_, at) => games[Math.floor(((at + 0.5) * games.length) / length)] as string);
}

const file = join(scratch, "studio.html");
pzl("studio", "-o", file);
const browser = await startChromium();

/** Notes in `times` when the page can be typed in, when the game first shows, and how long after each key it has followed. */
const PROBE = `{
  const times = (window.times = { typed: [], keys: [], follows: [] });
  let key;
  const afterPaint = (job) => requestAnimationFrame(() => setTimeout(job));
  new MutationObserver(() => {
    if (document.querySelector(".cm-content")) afterPaint(() => (times.ready ??= performance.now()));
  }).observe(document, { childList: true, subtree: true });
  addEventListener("keydown", ({ timeStamp }) => {
    key = timeStamp;
    afterPaint(() => times.keys.push(performance.now() - timeStamp));
  }, true);
  // By now the editor has taken the key.
  addEventListener("input", () => times.typed.push(performance.now() - key));
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const since = key;
    const hear = ({ data }) => data.id === message.id && afterPaint(() => {
      times.running ??= performance.now();
      if (since) times.follows.push(performance.now() - since);
    });
    if (message.request === "follow") this.addEventListener("message", hear);
    post.call(this, message);
  };
}`;

interface Times {
  ready: number;
  running: number;
  typed: number[];
  keys: number[];
  follows: number[];
}

function percentile(values: number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.round(share * (values.length - 1))] ?? Number.NaN;
}

function spread(values: number[]): string {
  return [0.5, 0.95, 1]
    .map((share, at) => `${["median", "95%", "worst"][at]} ${percentile(values, share).toFixed(0)}`)
    .join(", ");
}

async function withStudio<Result>(game: string | undefined, job: (studio: Studio) => Promise<Result>): Promise<Result> {
  const profile = await freshProfile(browser);
  await profile.addInitScript(PROBE);
  const studio = await Studio.open(profile, pathToFileURL(file).href);
  if (game) {
    await studio.drop({ "timed.pzl": readFileSync(game) });
    await studio.shows("timed", ".top");
    await studio.page.locator(".card img").first().waitFor();
  }
  return job(studio).finally(() => profile.close());
}

function timesOf(studio: Studio): Promise<Times> {
  return studio.page.evaluate("times");
}

/** Types into a comment at the head of the rules. */
async function type(studio: Studio, keys: number, pause: number): Promise<Times> {
  const heading = /^\s*rules\s*\n(=+\s*\n)?/im.exec(await studio.text())?.[0] ?? "";
  await studio.select(heading);
  await studio.paste(`${heading}(typed)\n`);
  await studio.select("typed)");
  await studio.page.keyboard.press("ArrowLeft");
  await studio.page.waitForTimeout(700);
  await studio.page.evaluate("times.typed = []; times.keys = []; times.follows = []");
  for (let at = 0; at < keys; at++) {
    await studio.page.keyboard.press("a");
    // Now and then a pause lets all the workers start again.
    await studio.page.waitForTimeout(at % 10 === 9 ? 1500 : pause);
  }
  assert.equal(await studio.page.getByText("without a new error").count(), 0);
  return timesOf(studio);
}

async function opening(): Promise<void> {
  const runs: Times[] = [];
  for (let run = 0; run < 9; run++)
    runs.push(await withStudio(undefined, (studio) => studio.shows("par 3").then(() => timesOf(studio))));
  console.log(`ready to type, ms: ${spread(runs.map(({ ready }) => ready))}`);
  console.log(`game running, ms: ${spread(runs.map(({ running }) => running))}`);
}

async function following(): Promise<void> {
  const medians: number[] = [];
  for (const game of sample(SAMPLED))
    medians.push(percentile((await withStudio(game, (studio) => type(studio, 5, 250))).follows, 0.5));
  console.log(`from a key to the running game, ms, over ${SAMPLED} scripts: ${spread(medians)}`);
}

async function typing(): Promise<void> {
  for (const game of games.slice(-3)) {
    const { typed, keys } = await withStudio(game, (studio) => type(studio, KEYS, 90));
    console.log(
      `in ${statSync(game).size} bytes, ms from a key to the text: ${spread(typed)}; to the screen: ${spread(keys)}`,
    );
  }
}

function seconds(job: () => unknown): number {
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000;
}

/** A test of a level's par, which both builds prove by the same search. */
function parTest(game: string): string | undefined {
  for (const level of ["2", "4", "6"]) {
    try {
      const found = JSON.parse(
        pzl("solve", game, "--level", level, "--optimal", "--threads", "1", "--timeout", String(SOLVING[1]), "--json"),
      );
      if (found.optimal && found.seconds >= SOLVING[0])
        return `pzl tests 2\ntest par\nlevel ${level}\ntakes ${found.length}\n`;
    } catch {
      return undefined;
    }
  }
}

async function solving(): Promise<void> {
  const shares: number[] = [];
  for (const game of sample(2 * SAMPLED)) {
    const tests = parTest(game);
    if (!tests) continue;
    writeFileSync(join(scratch, "timed.pzl"), readFileSync(game));
    writeFileSync(join(scratch, "timed.tests"), tests);
    const native = Math.min(...[0, 1, 2].map(() => seconds(() => pzl("test", join(scratch, "timed.pzl")))));
    const inPage = await withStudio(game, async (studio) => {
      await studio.page.getByLabel("Solve in the background").uncheck();
      await studio.drop({ "timed.tests": tests });
      const runs: number[] = [];
      for (let run = 0; run < 3; run++) {
        await studio.button("Run").waitFor();
        runs.push(
          await studio.button("Run").evaluate(async (button: HTMLButtonElement) => {
            const start = performance.now();
            button.click();
            do await new Promise((resolve) => new MutationObserver(resolve).observe(button, { attributes: true }));
            while (button.disabled);
            return (performance.now() - start) / 1000;
          }),
        );
      }
      await studio.shows("1 test passed");
      return Math.min(...runs);
    });
    shares.push(native / inPage);
    console.log(`  ${game.replace(/.*\//, "")}: ${native.toFixed(2)} s natively, ${inPage.toFixed(2)} s in the page`);
  }
  const mean = Math.exp(shares.reduce((sum, share) => sum + Math.log(share), 0) / shares.length);
  console.log(
    `the solver's share of its native speed, over ${shares.length} levels: ${mean.toFixed(2)}, from ${Math.min(...shares).toFixed(2)} to ${Math.max(...shares).toFixed(2)}`,
  );
}

for (const [name, part] of Object.entries({ opening, following, typing, solving })) {
  if (only.length === 0 || only.includes(name)) await part();
}
await browser.close();
