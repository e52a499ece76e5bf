// For the package's tests and the playground's.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The one on the PATH, with WebGL in software where there is no graphics card. */
export function launchChromium(...flags: string[]) {
  const executablePath =
    process.env.PATH?.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find((file) => existsSync(file)) ?? assert.fail("this needs chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader", ...flags] });
}
