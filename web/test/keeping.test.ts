// Nothing typed is lost, and nothing that comes from outside does harm.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SCRIPT_BYTES } from "../studio/protocol.ts";
import { PZL, pzl, ROOT, scratch, serve } from "./browser.ts";
import { inProfile, inStudio, site } from "./chromium.ts";
import { COLOURS, SHED } from "./games.ts";
import { findColour, fragment, Studio, until } from "./studio.ts";

const KEPT = "Kept in this browser";

function sample(name: string): string {
  return readFileSync(join(ROOT, "tests/samples", name), "utf8");
}

inStudio("a reload in mid-edit loses no key, and makes no second project", async (studio) => {
  await studio.shows(KEPT);
  await studio.select("Shed");
  // The page closes with its write to the database undone.
  await studio.page.evaluate(() => {
    Object.assign(IDBObjectStore.prototype, { get: Promise.race.bind(Promise, []) });
  });
  await studio.page.keyboard.type("Barn door");
  await studio.page.reload();
  await studio.has("title Barn door\n");
  await studio.button(/^Projects/).click();
  await studio.shows("Shed open");
  assert.equal(await studio.page.getByRole("list", { name: "Projects" }).getByRole("listitem").count(), 1);
});

inStudio("two tabs on one project never overwrite each other", async (first) => {
  await first.shows(KEPT);
  const second = await Studio.open(first.page.context(), site.address);
  await second.replace("title Shed", "title Second");
  await second.shows(KEPT);
  await first.replace("title Shed", "title First");
  await first.shows("Another tab has changed “Shed”, so yours is now “Shed (copy)”.");
  for (const [studio, title] of [
    [first, "title First"],
    [second, "title Second"],
  ] as const) {
    await studio.page.reload();
    await studio.has(title);
  }

  const third = await Studio.open(first.page.context(), site.address);
  await third.replace("title First", "title Third");
  await third.shows(KEPT);
  await first.page.evaluate(() => dispatchEvent(new Event("focus")));
  await first.has("title Third");
});

inStudio("what is deleted can be had back after a reload", async (studio) => {
  await studio.shows(KEPT);
  await studio.replace(SHED, "gone");
  await studio.shows(KEPT);
  await studio.page.reload();
  await studio.button(/^Projects/).click();
  await studio.button("Restore").first().click();
  assert.equal(await studio.has("LEVELS"), SHED);
});

inProfile("full storage is told at once, and the text is kept once there is room", async (profile) => {
  const page = await profile.newPage();
  const [control, origin] = [await profile.newCDPSession(page), site.address.slice(0, -1)];
  await control.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 100_000 });
  await page.goto(site.address + fragment("edit", SHED));
  const studio = new Studio(page);
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(65_000)))
    .toString("hex")
    .replace(/.{80}/g, "$&\n");
  await studio.select("title Shed");
  await studio.paste(`title Full\n(${noise}${[...noise].reverse().join("")})`);
  await studio.shows("Your changes are not being kept. This browser's storage is full.");
  assert.equal((await studio.download("Script")).bytes.toString(), await studio.text());

  await control.send("Storage.overrideQuotaForOrigin", { origin });
  await studio.shows(KEPT);
  await page.reload();
  await studio.has("title Full");
});

inProfile("a browser that keeps nothing is told of at once, and the studio still works", async (profile) => {
  await profile.addInitScript(`for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("It is switched off", "SecurityError"); } });
  }`);
  const studio = await Studio.open(profile, site.address);
  await studio.shows("This browser keeps nothing for this page.");
  await studio.shows("2 of 2 solved");
});

inProfile("a damaged or oversized link is refused, and costs no project", async (profile) => {
  await (await Studio.open(profile, site.address + fragment("edit", SHED))).shows(KEPT);
  const links: [string, string][] = [
    [fragment("edit", SHED).slice(0, -20), "This link is damaged or cut short."],
    ["#edit=!!!%", "This link is damaged or cut short."],
    [fragment("edit", Buffer.from([0xff, 0xfe, 0x41])), "This link is damaged or cut short."],
    [fragment("edit", Buffer.alloc(30 * SCRIPT_BYTES, " ")), `too long: the limit is ${SCRIPT_BYTES} bytes`],
  ];
  for (const [link, words] of links) {
    const studio = await Studio.open(profile, site.address + link);
    await studio.shows(words);
    assert.equal(await studio.text(), SHED);
    await studio.page.goto("about:blank");
    await studio.page.goto(site.address + link.replace("edit", "play"));
    await studio.shows(words);
    await studio.page.close();
  }
});

inProfile("markup in a script stays text, and the page can fetch nothing", async (profile) => {
  const markup = `</script><img src=${site.address}leak onerror="top.hacked=1"><script>top.hacked=1</script>![x]{${site.address}leak}`;
  const script = SHED.replace(
    "title Shed",
    `extensions\ntitle ../${markup}\nauthor ${markup}\nhomepage javascript:top.hacked=1`,
  )
    .replace("LEVELS", `LEVELS\nlevel ${markup}\nhint ${markup}`)
    .replace("Crate ]\n", `Crate ] message ${markup}\n`);
  const studio = await Studio.open(profile, site.address + fragment("edit", script));
  await studio.shows("</script><img", ".strip");
  await studio.play("rr");
  await studio.button("Step").click();
  await studio.press("Step on");
  await studio.shows("<script>top.hacked", ".account");
  await studio.page.locator(".cm-line", { hasText: "message" }).getByText("->").hover();
  await studio.page.locator(".hover").waitFor();
  assert.match((await studio.download("Script")).name, /^[\w-]+\.pzl$/);
  await studio.replace("all Target", "all <b>Target</b>");
  await studio.tab("Problems");
  await studio.shows("error line", ".panel");
  assert.equal(
    await studio.page.evaluate(
      (leak) =>
        fetch(leak).then(
          () => "fetched",
          () => "refused",
        ),
      `${site.address}leak`,
    ),
    "refused",
  );
  assert.equal(
    await studio.page.evaluate(() => "hacked" in window || document.querySelector("img[onerror]") !== null),
    false,
  );

  const page = await profile.newPage();
  await page.goto(site.address + fragment("play", script));
  await page.frameLocator("iframe").locator("body[data-state=playing]").waitFor();
  assert.equal(await page.title(), `../${markup}`);
  assert.equal(await page.evaluate(() => "hacked" in window), false);
  assert(!site.requests.includes("/leak"));
});

inStudio("a worker that dies costs a message, and the next edit brings it back", async (studio) => {
  await studio.shows("2 of 2 solved");
  for (const worker of studio.page.workers())
    await worker.evaluate('setTimeout(() => { throw new Error("out of memory"); })');
  await studio.shows("The game has stopped");
  await studio.replace(COLOURS.player, COLOURS.ghost);
  await until(
    () => findColour(studio.canvas, COLOURS.ghost),
    ({ count }) => assert(count > 0),
  );
  await studio.replace("#P.*..O#", "#P*O...#");
  await studio.shows("Solvable, par 1");
  studio.page.context().removeAllListeners("weberror");
});

inStudio("files open as people save them, and a script goes back as it came", async (studio) => {
  const accented = SHED.replace("Shed", "Café");
  const utf16 = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  await studio.drop({ "old.txt": Buffer.from(accented.replaceAll("\n", "\r"), "latin1") });
  assert.equal(await studio.has("Café"), accented);
  await studio.drop({ "two.sok": "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n" });
  await studio.shows(/Level 1 .*par 1 .*Level 2 .*par 2/, ".strip");
  await studio.drop({ "photo.png": Buffer.alloc(400, 1) });
  await studio.shows("Cannot read photo.png: it is not plain text");

  await studio.page.evaluate(
    async (bytes) => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle("wide.pzl", { create: true });
      const stream = await handle.createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
      Object.assign(window, { handle });
    },
    [...utf16(accented)],
  );
  await studio.page.evaluate("void (window.showOpenFilePicker = async () => [handle])");
  await studio.button("Open").click();
  await studio.shows("wide", ".top");
  await studio.replace("Café", "Thé");
  await studio.page.keyboard.press("Control+s");
  await studio.shows("Saved wide.pzl.");
  const saved = await studio.page.evaluate(async () => [
    ...new Uint8Array(await (await Reflect.get(window, "handle").getFile()).arrayBuffer()),
  ]);
  assert.deepEqual(Buffer.from(saved), utf16(SHED.replace("Shed", "Thé")));
});

inProfile("pzl studio GAME opens on that game, errors and all, and then on its edits", async (profile) => {
  const [game, page] = [join(scratch, "shed.pzl"), join(scratch, "shed-studio.html")];
  writeFileSync(game, SHED.replace("LEVELS", "LEVLES"));
  pzl("studio", game, "-o", page);
  const own = await serve(page);
  const studio = await Studio.open(profile, own.address);
  await studio.shows("The script cannot be played yet.");
  await studio.replace("LEVLES", "LEVELS");
  await studio.shows(KEPT);
  await (await Studio.open(profile, own.address)).shows("2 of 2 solved");
});

inProfile("pzl studio hands the page to the desktop, or says where it is", async (profile) => {
  const [folder, opened] = [mkdtempSync(join(scratch, "bin")), join(scratch, "opened")];
  const run = () => spawnSync(PZL, ["studio"], { encoding: "utf8", env: { PATH: folder, PZL_DATA_DIR: scratch } });
  assert.match(run().stderr, /opening .*studio\.html\n.*cannot start a browser/);
  writeFileSync(join(folder, "xdg-open"), `#!/bin/sh\nprintf %s "$1" >${opened}\n`, { mode: 0o755 });
  assert.equal(run().status, 0);
  const path = await until(async () => readFileSync(opened, "utf8"), assert.ok);
  await (await Studio.open(profile, pathToFileURL(path).href)).shows("2 of 2 solved");
});

inProfile("links and projects of version 1 open whole", async (profile) => {
  const page = await profile.newPage();
  await page.goto(`${site.address}empty`);
  const stored = JSON.parse(sample("studio-projects-v1.json"));
  await page.evaluate(
    ({ projects, files, versions }) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("pzl-studio", 1);
        opening.onupgradeneeded = () => {
          opening.result.createObjectStore("projects", { keyPath: "id" }).put(projects[0]);
          opening.result.createObjectStore("files").put(files[projects[0].id], projects[0].id);
          opening.result.createObjectStore("versions", { keyPath: ["project", "time"] }).put(versions[0]);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    stored,
  );
  const studio = await Studio.open(profile, site.address);
  assert.equal(await studio.text(), stored.projects[0].script);
  assert.equal((await studio.download("Tests")).bytes.toString(), stored.projects[0].tests);
  await studio.tab("Sounds");
  await studio.shows("music hum.wav");
  await studio.button(/^Projects/).click();
  await studio.button("Restore").click();
  await until(
    () => studio.text(),
    (text) => assert.equal(text, stored.versions[0].script),
  );

  const linked = await Studio.open(profile, site.address + sample("studio-link-v1.txt").trim());
  assert.equal(await linked.text(), sample("stored-game.pzl"));
});
