// The text, the game and each panel.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pzl, ROOT, scratch } from "./browser.ts";
import { inStudio } from "./chromium.ts";
import { COLOURS, PUSH, SHED } from "./games.ts";
import { findColour, type Studio, until } from "./studio.ts";

const PUSH_LINE = SHED.split("\n").indexOf(PUSH) + 1;

/** In the first level of SHED, which is 8 cells wide and fills the canvas's width. */
function isInColumn(studio: Studio, colour: string, column: number): Promise<unknown> {
  return until(
    () => findColour(studio.canvas, colour),
    ({ x }) => assert.equal(Math.floor(8 * x), column),
  );
}

inStudio(
  "the text has what the language server knows, past characters of any width",
  async (studio) => {
    const { keyboard } = studio.page;
    await studio.replace("| Crate ]", "| Crat ]");
    await studio.tab("Problems");
    await studio.shows(`error line ${PUSH_LINE}`);
    await studio.shows("This is the last version without a new error.");
    await studio.press("Change `Crat` to `Crate`");
    await studio.has(PUSH);
    await studio.shows("No problems.");

    await studio.replace("all Target", "all ");
    await keyboard.type("Ta");
    await studio.page.getByRole("option", { name: /^Target/, selected: true }).waitFor();
    // CodeMirror takes no choice from a list that has only just opened.
    await studio.page.waitForTimeout(200);
    await keyboard.press("Enter");
    await studio.has("all Target on");

    await studio.page.locator(".cm-line", { hasText: "all Target" }).getByText("Crate").hover();
    await studio.page.locator(".hover img").waitFor();
    await studio.select("Crate ] ->");
    await keyboard.press("ArrowLeft");
    await keyboard.press("F2");
    await studio.page.getByLabel("Rename to").fill("Barrel");
    await keyboard.press("Enter");
    assert(!(await studio.has("[ > Player | Barrel ]")).includes("Crate"));
    await keyboard.press("F12");
    await studio.shows("Barrel", ".script .cm-activeLine");
    await until(
      () => studio.page.locator(".script .cm-activeLineGutter").allInnerTexts(),
      (texts) => assert(texts.includes("14")),
    );
    await keyboard.press("Control+Shift+BracketLeft");
    await studio.page.locator(".cm-foldPlaceholder").waitFor();

    await studio.replace("[ > Player | Barrel ]", "[>  Player|Barrel]");
    await studio.button("Format").click();
    await studio.has("[ > Player | Barrel ]");
    await studio.select("#101010");
    await studio.page.getByLabel("Change this colour").first().fill("#1d57f7");
    await studio.has("Background\nblue\n");
  },
  SHED.replace("title Shed", "title Shéd 😀"),
);

inStudio(
  "lines that come at once, as from dictation, change nothing else in a long text",
  async (studio) => {
    // @codemirror/view 6.44.5 drops a line end at the edge of what it has drawn, which is why package.json has an earlier one.
    const before = await studio.text();
    await studio.select("WINCONDITIONS");
    await studio.shows("all Target on Crate", ".script");
    await studio.page.keyboard.insertText("(end)\nWINCONDITIONS");
    assert.equal(await studio.has("(end)"), before.replace("WINCONDITIONS", "(end)\nWINCONDITIONS"));
  },
  SHED.replace("OBJECTS", `${"(a remark)\n".repeat(300)}OBJECTS`),
);

inStudio("the game follows each edit, keeps its position, and goes to a level that is clicked", async (studio) => {
  await studio.play("rr");
  await isInColumn(studio, COLOURS.player, 3);
  await studio.replace(COLOURS.player, COLOURS.ghost);
  await isInColumn(studio, COLOURS.ghost, 3);
  await studio.replace(PUSH, "");
  await isInColumn(studio, COLOURS.ghost, 2);
  await studio.shows(/Level 1 unsolvable was par 4/, ".strip");
  await studio.page.keyboard.press("Control+z");
  await isInColumn(studio, COLOURS.ghost, 3);

  await studio.select("#....O#");
  await studio.page.keyboard.press("ArrowLeft");
  await studio.page.getByText("#.P*..#").click();
  await studio.shows("Level 2", ".stage");
});

inStudio("levels are reordered, copied and deleted, and a solution is watched and stepped", async (studio) => {
  await studio.shows("2 of 2 solved");
  await studio.press("Later");
  await studio.shows(/Level 1 par 5 .*Level 2 par 4/, ".strip");
  await studio.press("Copy");
  await studio.shows("3 of 3 solved");
  await studio.press(/^Level 3/);
  await studio.page.locator(".card").nth(2).dragTo(studio.page.locator(".card").first());
  await studio.shows(/Level 1 par 4 .*Level 2 par 5 .*Level 3 par 4/, ".strip");
  await studio.press(/^Level 3/);
  await studio.shows("Level 3", ".stage");
  await studio.press("Delete");
  await until(
    () => studio.text(),
    (text) => assert.equal(text, SHED),
  );

  await studio.press(/^Level 1/);
  await studio.press("Watch");
  await until(
    () => findColour(studio.canvas, COLOURS.target),
    ({ count }) => assert.equal(count, 0),
  );
  await studio.button("The move before").click();
  await until(
    () => findColour(studio.canvas, COLOURS.target),
    ({ count }) => assert(count > 0),
  );
  assert.equal((await studio.download("GIF")).bytes.subarray(0, 6).toString(), "GIF89a");
});

inStudio("a stroke in the level editor is one step of the text's undo", async (studio) => {
  await studio.button("Edit").click();
  await studio.page.getByLabel("Find a brush").fill("wal");
  await until(
    () => studio.page.locator(".brushes button").count(),
    (count) => assert.equal(count, 1),
  );
  await studio.press("Rectangle");
  await studio.drag(COLOURS.player, COLOURS.crate);
  await studio.has("####..O#");
  await studio.page.keyboard.press("Control+z");
  await studio.has("#P.*..O#");

  await studio.press("Select");
  await studio.drag(COLOURS.player, COLOURS.crate);
  await studio.press("Mirror");
  await studio.has("#*.P..O#");
  await studio.play("d");
  await studio.has("#.....O#\n#*.P...#");
  await studio.page.getByLabel("Target", { exact: true }).click();
  await until(
    () => findColour(studio.canvas, COLOURS.target),
    ({ count }) => assert.equal(count, 0),
  );

  await studio.replace("RULES", "RULES\n[ oops");
  await studio.press("Turn");
  await studio.shows("last version");
  assert((await studio.text()).includes("#*.P...#"));
});

inStudio("a pasted image becomes a sprite, and a sound has variations", async (studio) => {
  await studio.select("gray");
  await studio.page.locator(".sprite").first().waitFor();
  await studio.editor.evaluate(async (editor) => {
    const canvas = new OffscreenCanvas(50, 50);
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.fillRect(0, 0, 50, 10);
    context.fillStyle = "#123456";
    context.fillRect(20, 10, 10, 40);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], "t.png", { type: "image/png" }));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await studio.has("Wall\nblack #123456\n00000\n..1..\n..1..\n..1..\n..1..\n\n");

  await studio.page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = () => document.body.setAttribute("data-heard", "");
  });
  await studio.select("endlevel");
  await studio.page.locator(".seed").click();
  await studio.page.locator("body[data-heard]").waitFor();
  await studio.tab("Sounds");
  await studio.press("vary");
  await studio.press("Put in the script");
  await until(
    () => studio.text(),
    (text) => assert.match(text, /SOUNDS\n\nendlevel (?!71340203)\d+3\n\n/),
  );
});

inStudio("rules are marked, stopped at, stepped through and explained", async (studio) => {
  await studio.play("r");
  await studio.select(PUSH);
  await studio.page.keyboard.press("F4");
  await studio.shows(/did not fire/i, ".panel");
  await studio.page.keyboard.press("F9");
  await studio.page.locator(".rule-mark.break").waitFor();
  await studio.replace("title Shed", "title Shed\n\n");
  await studio.shows(`Stop at line 3`, ".panel");
  await studio.play("r");
  await studio.shows(`line ${PUSH_LINE + 2} ${PUSH}`, ".account");
  await studio.shows(PUSH, ".stepped");
  await studio.page.locator(".rule-mark.fired").waitFor();
  await studio.press("Step on");
  await studio.shows("moved", ".account");
  await studio.press("Assembly");
  await studio.shows(/RIGHT \[ right player \| crate \]/i, ".panel");
  await studio.button("Play").click();
  await studio.play("d");
  await studio.page.locator(".rule-mark.earlier").waitFor();
});

inStudio("tests are recorded from the designer's wins and the solver's, and pzl test takes them", async (studio) => {
  await studio.play("durrrr");
  await until(
    () => findColour(studio.canvas, COLOURS.target),
    ({ count }) => assert.equal(count, 0),
  );
  await studio.tab("Tests");
  await studio.press("Record");
  await studio.shows("Level 1: recorded your own win. Level 2: recorded the solver's win.");
  await studio.shows("2 tests passed");
  for (const choice of ["Script", "Tests"]) {
    const { name, bytes } = await studio.download(choice);
    writeFileSync(join(scratch, name), bytes);
  }
  assert.match(pzl("test", join(scratch, "Shed.pzl")), /2 passed/);
  await studio.replace(PUSH, "");
  await studio.press("Run");
  await studio.shows("0 tests passed, 2 failed");
});

inStudio("an idea is tried without a change to the text, and kept with its par", async (studio) => {
  await studio.press(/^Level 2/);
  await studio.tab("Ideas");
  await studio.press("Vary level 2");
  const card = studio.page.locator(".ideas li").first();
  const par = await card.locator("b").innerText();
  await card.getByRole("button", { name: "Try" }).click();
  await studio.shows("This level is a trial");
  assert.equal(await studio.text(), SHED);
  await card.getByRole("button", { name: "Keep" }).click();
  await studio.has(`(${par},`);
  await studio.tab("Levels");
  await studio.shows(`Level 3 ${par}`, ".strip");
});

inStudio("a world keeps its music through a page, which is the one that pzl export writes", async (studio) => {
  await studio.button("New").click();
  await studio.button(/^tidekeeper/).click();
  await studio.has("title Tidekeeper");
  await studio.shows(/Level 2 The Causeway exit in \d+/, ".strip");
  const page = (await studio.download("Page")).bytes;
  const exported = join(scratch, "tidekeeper.html");
  writeFileSync(exported, page);
  assert.equal(pzl("extract", exported), readFileSync(join(ROOT, "games/tidekeeper.pzl"), "utf8"));
  assert(page.length < 1_500_000);
  assert((await studio.download("Plain page")).bytes.includes("pzl: plain"));

  await studio.drop({ "tidekeeper.pzl": readFileSync(join(ROOT, "games/tidekeeper.pzl")) });
  await studio.tab("Problems");
  await studio.shows("the project has no file for the music");
  await studio.drop({ "saved.html": page });
  await studio.shows("saved", ".top");
  await studio.shows("No problems.");
  await studio.tab("Sounds");
  await studio.shows("music tidekeeper.ogg");
});

inStudio("the manual's pages lead to each other", async (studio) => {
  await studio.button("Manual").click();
  await studio.shows("Hosting", "article");
  await studio.page.locator("article").getByRole("button", { name: "tutorial" }).first().click();
  await studio.shows("WINCONDITIONS", "article");
});
