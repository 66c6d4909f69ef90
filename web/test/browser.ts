// Browsers that can reach no other host, and a site that serves the studio.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, firefox } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
/** The program under test. */
export const PZL = process.env.PZL ?? join(ROOT, "target/debug/pzl");

export const scratch = mkdtempSync(join(tmpdir(), "pzl-studio-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function pzl(...args: string[]): string {
  return execFileSync(PZL, args, {
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: "pipe",
    env: { ...process.env, PZL_DATA_DIR: scratch },
  });
}

function program(...names: string[]): string {
  const paths = names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed`);
  return found;
}

export function startChromium(): Promise<Browser> {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath: program("chromium", "chromium-browser", "google-chrome"), args });
}

export function startFirefox(): Promise<Browser> {
  const firefoxUserPrefs = {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "app.normandy.enabled": false,
  };
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: program("firefox-esr", "firefox"),
    firefoxUserPrefs,
  });
}

/** With no storage of any other's. Firefox cannot be told of a preference for colours, so by default none is told. */
export async function freshProfile(browser: Browser, options: BrowserContextOptions = {}): Promise<BrowserContext> {
  const usual = {
    viewport: { width: 1280, height: 800 },
    colorScheme: null,
    reducedMotion: null,
    forcedColors: null,
    contrast: null,
  };
  const context = await browser.newContext({ ...usual, ...options });
  context.setDefaultTimeout(30_000);
  return context;
}

export interface Site {
  address: string;
  /** The path of each request so far. */
  requests: string[];
}

/** Serves a file at `/`, and an empty page at any other path. */
export async function serve(file: string): Promise<Site> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    response
      .setHeader("content-type", "text/html")
      .end(request.url === "/" ? readFileSync(file) : "<link rel=icon href=data:,>");
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, requests };
}
