// The tarball, as a user has it: installed in an empty folder outside the project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { build, createServer, preview, type InlineConfig } from "vite";
import { launchChromium } from "./chromium.ts";
import { projectFile, runProgram } from "./support.ts";

const nativeHash = runProgram("run", projectFile("tests/data/every-model.toml"), "--hash");
const { version } = JSON.parse(readFileSync(projectFile("bindings/js/package.json"), "utf8")) as { version: string };

const root = mkdtempSync(join(tmpdir(), "camber-"));
const inRoot = (program: string, ...parameters: string[]) =>
  execFileSync(program, parameters, { cwd: root, encoding: "utf8" });
writeFileSync(join(root, "package.json"), '{ "type": "module" }');
inRoot("npm", "install", "--offline", "--no-audit", "--loglevel=error", projectFile(`dist/camber-${version}.tgz`));
for (const folder of ["examples", "tests/consumer"])
  cpSync(projectFile(`bindings/js/${folder}`), root, { recursive: true });

const vite: InlineConfig = {
  root,
  configFile: false,
  logLevel: "warn",
  resolve: { alias: { three: projectFile("bindings/js/node_modules/three") } },
  server: { host: "127.0.0.1", port: 0 },
  preview: { host: "127.0.0.1", port: 0 },
};
const input = ["every-model", "three", "canvas"].map((page) => join(root, `${page}.html`));
await build({ ...vite, build: { chunkSizeWarningLimit: 1000, rolldownOptions: { input } } });
const site = await preview(vite);

const browser = await launchChromium();

after(async () => {
  await Promise.all([browser.close(), site.close()]);
  rmSync(root, { recursive: true });
});

/** Fails on an error in the page, and on a request for anything but the site. */
async function visit(server: Pick<typeof site, "resolvedUrls">, name: string, use: (page: Page) => Promise<void>) {
  const address = server.resolvedUrls?.local[0] ?? assert.fail("the server has no address");
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  const faults: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(`${address}${name}.html`);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

async function expectNativeHash(page: Page) {
  assert.equal(await page.locator("output:not(:empty)").textContent(), nativeHash);
}

test("it has no dependencies, and its examples run in Node", () => {
  assert.deepEqual(
    readdirSync(join(root, "node_modules")).filter((name) => !name.startsWith(".")),
    ["camber"],
  );
  assert.ok(Number(inRoot(process.execPath, "first-car.js").trim().split(" ").at(-1)) > 15);
  assert.match(inRoot(process.execPath, "tour.js"), /hit wall 7[^]*a lap took [1-9]\d+\./);
});

test("its types stand alone", () => {
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    types: [],
  };
  writeFileSync(join(root, "check.json"), JSON.stringify({ compilerOptions, files: ["tour.js", "canvas.js"] }));
  assert.equal(inRoot("tsc", "--project", "check.json"), "");
});

// The goal is 250 KB, and is not met. This only keeps the package from growing unnoticed.
test("all of the package stays under 380 KB, bundled and gzipped", (context) => {
  const assets = join(root, "dist/assets");
  const files = readdirSync(assets).filter((file) => !/^(three|canvas|keys)-/.test(file));
  const sizes = files.map((file) => gzipSync(readFileSync(join(assets, file)), { level: 9 }).length);
  const total = sizes.reduce((a, b) => a + b);
  context.diagnostic(`${total} bytes: ${files.map((file, i) => `${file} ${sizes[i]}`).join(", ")}`);
  assert.ok(files.some((file) => file.endsWith(".wasm")) && total < 380_000);
});

test("every model ends on the native hash in Node", () => {
  const script = 'import { playEveryModel } from "./every-model.js"; console.log(await playEveryModel());';
  assert.equal(inRoot(process.execPath, "--input-type=module", "--eval", script).trim(), nativeHash);
});

test("every model ends on the native hash in a Vite build in Chromium", async () => {
  await visit(site, "every-model", expectNativeHash);
});

test("and under Vite's development server", async () => {
  const server = await (await createServer({ ...vite, optimizeDeps: { entries: "every-model.html" } })).listen();
  await visit(server, "every-model", expectNativeHash).finally(() => server.close());
});

for (const example of ["three", "canvas"]) {
  test(`the ${example} example drives by the keyboard`, async () => {
    await visit(site, example, async (page) => {
      await page.locator("canvas").waitFor();
      await page.keyboard.down("ArrowUp");
      await page.waitForFunction(() => Number(document.querySelector("output")?.value) > 25);
      await page.screenshot({ path: projectFile(`build/screenshots/${example}.png`) });
    });
  });
}
