// The main path: from nothing to a game that someone else wins from a link.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { freshProfile, pzl, scratch, serve, startChromium, startFirefox } from "./browser.ts";
import { findColour, pressMoves, Studio, until } from "./studio.ts";

const file = join(scratch, "studio.html");
pzl("studio", "-o", file);

const FIRST_DRAFT = `title Snail Mail
key_repeat_interval 30

OBJECTS

Background
darkgreen

Wall
darkgrey

Player
orange

Letter
white

Box
red

LEGEND

. = Background
# = Wall
P = Player
L = Letter
B = Box

SOUNDS

COLLISIONLAYERS

Background
Box
Player, Wall, Letter

RULES

[ > Player | Letter ] -> [ > Player | > Letter ]

WINCONDITIONS

all Box on Letter

LEVELS

#######
#.....#
#P.L.B#
#.....#
#######
`;

async function paintSprite(studio: Studio): Promise<void> {
  await studio.page.getByTitle("Paint Player").click();
  const easel = studio.page.locator(".easel");
  await studio.press("Transparent");
  await easel.click({ position: { x: 4, y: 4 } });
  await studio.has("orange\n.0000\n00000\n");
  await studio.press("Paint with pink");
  await easel.click();
  await studio.has("orange pink\n.0000\n00000\n00100\n00000\n");
}

/** Adds a level, and paints a letter and a box in it by the keys. */
async function drawLevel(studio: Studio, number: number, keys: string, row: string): Promise<void> {
  await studio.button("Play", ".stage").click();
  await studio.tab("Levels");
  await studio.press("Add");
  await studio.shows(`Level ${number}`, ".stage");
  await studio.button("Edit", ".stage").click();
  await studio.button("B Box").waitFor();
  await studio.canvas.focus();
  for (const key of keys.split(" ")) await studio.page.keyboard.press(key);
  await studio.has(row);
}

async function makeShareAndWin(browser: Browser): Promise<void> {
  const site = await serve(file);
  const studio = await Studio.open(await freshProfile(browser), site.address);
  await studio.shows("Solvable, par 3");
  await studio.button("New").click();
  await studio.button(/^untitled/).click();
  await studio.shows("The script cannot be played yet.");
  await studio.editor.focus();
  await studio.page.keyboard.insertText(FIRST_DRAFT);
  await studio.shows("Solvable, par 3");
  await studio.select("title");
  await paintSprite(studio);

  await studio.tab("Sounds");
  await studio.press("pickup");
  await studio.press("Put in the script");
  assert.match(await studio.has("endlevel"), /SOUNDS\nendlevel \d+0\n/);

  await drawLevel(studio, 2, "ArrowRight l Space ArrowRight b Space", "#PLB..#");
  await drawLevel(studio, 3, "ArrowRight l Space ArrowRight ArrowRight ArrowRight b Space", "#PL..B#");
  await studio.button("Play", ".stage").click();
  await studio.shows(/Level 1 par 3 .*Level 2 par 1 .*Level 3 par 3/, ".strip");

  const script = await studio.text();
  await studio.page.reload();
  await studio.started();
  assert.equal(await studio.text(), script);
  await studio.shows("3 of 3 solved");
  await studio.button("Share").click();
  const link = await studio.page.getByLabel("Link to play").inputValue();
  assert.deepEqual(studio.errors, []);

  const page = await (await freshProfile(browser)).newPage();
  await page.goto(link);
  const screen = page.frameLocator("iframe").locator("body[data-state=playing] canvas");
  await screen.waitFor();
  const saved = () =>
    page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("pzl/replays/")).length);
  const isInLevel = async () =>
    (await findColour(screen, "#de65e2")).count > 0 && (await findColour(screen, "#be2633")).count > 0;
  for (const [won, moves] of ["rrr", "r", "rrr"].entries()) {
    await until(async () => {
      if (await isInLevel()) return true;
      await page.keyboard.press("Enter");
      await page.waitForTimeout(700);
    }, assert.ok);
    await pressMoves(page, moves);
    await until(saved, (count) => assert(count > won));
    await until(isInLevel, (is) => assert(!is));
  }
  assert.equal(await page.title(), "Snail Mail");
  await page.getByRole("link", { name: "Edit this game" }).click();
  assert.equal(await new Studio(page).has("Snail Mail"), script);
  assert.deepEqual(new Set(site.requests), new Set(["/"]));
}

async function workFromADisk(browser: Browser): Promise<void> {
  const studio = await Studio.open(await freshProfile(browser), pathToFileURL(file).href);
  await studio.replace("#P.*.O#", "#P*..O#");
  await studio.shows("2 of 2 solved");
  await studio.page.reload();
  await studio.has("#P*..O#");
  await studio.button("Share").click();
  await studio.shows("A link for others needs a hosted studio");
}

for (const [name, start] of Object.entries({ Chromium: startChromium, Firefox: startFirefox })) {
  test(name, async (suite) => {
    const browser = await start();
    suite.after(() => browser.close());
    await suite.test("a game is made from nothing, shared, and won from its link", () => makeShareAndWin(browser));
    await suite.test("it works from a disk", () => workFromADisk(browser));
  });
}
