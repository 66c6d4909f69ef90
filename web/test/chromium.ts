// Tests that share one Chromium and one site, each in a fresh profile.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { freshProfile, pzl, scratch, serve, startChromium } from "./browser.ts";
import { SHED } from "./games.ts";
import { fragment, Studio } from "./studio.ts";

const file = join(scratch, "studio.html");
pzl("studio", "-o", file);

export const site = await serve(file);
const browser = await startChromium();
after(() => browser.close());

/** Fails too if a page throws. */
export function inProfile(name: string, check: (profile: BrowserContext) => Promise<void>): void {
  test(name, async () => {
    const [profile, errors] = [await freshProfile(browser), [] as unknown[]];
    profile.on("weberror", (error) => errors.push(error.error()));
    await check(profile).finally(() => profile.close());
    assert.deepEqual(errors, []);
  });
}

export function inStudio(name: string, check: (studio: Studio) => Promise<void>, script = SHED): void {
  inProfile(name, async (profile) => check(await Studio.open(profile, site.address + fragment("edit", script))));
}
