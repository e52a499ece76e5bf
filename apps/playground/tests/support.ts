// Serves the built site on localhost, and opens it in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import type { BrowserContextOptions, Page } from "playwright-core";
import { preview } from "vite";
import { launchChromium } from "../../../bindings/js/tests/chromium.ts";

export const projectFile = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const siteFolder = process.env.CAMBER_SITE ?? projectFile("dist/playground");

/** Of all the site's files, in bytes. */
export const gzippedSize = () =>
  readdirSync(siteFolder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + gzipSync(readFileSync(join(parentPath, name))).length, 0);

export interface Visit extends BrowserContextOptions {
  /** What follows the "?" of the address. With "manual", time passes only by `playground.advance`. */
  query?: string;
}

export interface Site {
  /** Fails on an error in the page, and on a request for anything but the site. */
  visit(options: Visit, use: (page: Page) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** Call it after a reload too. */
export const started = (page: Page) => page.locator("body[data-ready]").waitFor({ state: "attached" });

export async function openSite(): Promise<Site> {
  const server = await preview({
    configFile: false,
    logLevel: "warn",
    // Not the server's top folder, which shows that the site's addresses are relative.
    base: "/some/folder/",
    build: { outDir: siteFolder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const address = server.resolvedUrls?.local[0] ?? assert.fail("the server has no address");
  // With no graphics card, the page around the WebGL canvas is far quicker to draw without one that is emulated.
  const browser = await launchChromium("--disable-gpu-compositing", "--disable-gpu-rasterization");
  const isOwn = (url: string) => url.startsWith(address) || /^(blob|data):/.test(url);

  return {
    async visit({ query = "manual", ...options }, use) {
      const page = await browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
      const faults: string[] = [];
      page.setDefaultTimeout(120_000);
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      try {
        await page.goto(`${address}?${query}`);
        await Promise.race([started(page), page.waitForEvent("pageerror")]);
        assert.deepEqual(faults, []);
        await use(page);
      } finally {
        await page.close();
        assert.deepEqual(faults, []);
      }
    },
    async close() {
      await Promise.all([browser.close(), server.close()]);
    },
  };
}
