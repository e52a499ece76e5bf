import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { BoxGeometry } from "three";
import { liveCar } from "./game.ts";
import { openSite, started } from "./support.ts";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "camber-"));
after(() => site.close());
after(() => rmSync(folder, { recursive: true }));

const query = "manual&scene=ground&model=full&car=roadster";

function write(name: string, content: string | Buffer): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** As from a file manager. Gives the message that follows. */
async function drop(page: Page, ...files: string[]): Promise<string> {
  const browser = await page.context().newCDPSession(page);
  const send = (type: "dragEnter" | "dragOver" | "drop") =>
    browser.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await send("dragEnter");
  await send("dragOver");
  await page.locator(".drop-hint").waitFor();
  await send("drop");
  await page.waitForFunction(() => document.querySelectorAll(".drop-hint[hidden], .drop-busy[hidden]").length === 2);
  return (await page.locator("#toast:visible").allTextContents()).join();
}

async function accelerate(page: Page, seconds: number) {
  await page.keyboard.down("ArrowUp");
  await page.evaluate((time) => window.playground.advance(time), seconds);
  await page.keyboard.up("ArrowUp");
  return page.evaluate(() => {
    const vehicle = window.playground.vehicle();
    return { ...vehicle.pose().position, speed: vehicle.telemetry().forwardSpeed };
  });
}

// ---- Models, made of boxes

const cube = Buffer.from(new BoxGeometry().toNonIndexed().getAttribute("position").array.buffer);
const positions = { bufferView: 0, componentType: 5126, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
const box = (name: string, translation: number[], scale: number[]) => ({ name, mesh: 0, translation, scale });

const gltfOf = (nodes: object[], changes: object = {}) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{}],
    accessors: [{ ...positions, count: 36 }],
    bufferViews: [{ buffer: 0, byteLength: cube.length }],
    buffers: [{ byteLength: cube.length }],
    ...changes,
  });

function glbOf(nodes: object[], changes?: object): Buffer {
  const text = gltfOf(nodes, changes);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);
  const parts = [
    "glTF",
    words(2, 28 + json.length + cube.length, json.length),
    "JSON",
    json,
    words(cube.length),
    "BIN\0",
  ];
  return Buffer.concat([...parts.map((part) => Buffer.from(part)), cube]);
}

/** A floor 7 m up and far from the origin, with a house in its middle and a tire to be no car for. */
const yard = [
  box("floor", [500, 6.5, -300], [120, 1, 120]),
  box("house", [500, 11, -300], [20, 8, 20]),
  box("tire", [450, 7.3, -350], [0.6, 0.6, 0.2]),
];

/** It faces -x, and stands on y = 1. */
const van = [
  box("Body", [0, 2.1, 0], [4.6, 1.6, 1.8]),
  box("Wheel.RL", [1.5, 1.4, 0.8], [0.8, 0.8, 0.25]),
  box("Wheel.FR", [-1.5, 1.35, -0.75], [0.7, 0.7, 0.25]),
  box("Wheel.RR", [1.5, 1.4, -0.8], [0.8, 0.8, 0.25]),
  box("Wheel.FL", [-1.5, 1.35, 0.75], [0.7, 0.7, 0.25]),
  box("Steering wheel", [-0.8, 2.2, 0.4], [0.05, 0.35, 0.35]),
];

test("a dropped car becomes the tune, and no bad file takes it away", () =>
  site.visit({ query }, async (page) => {
    const name = "<b>Coupe</b> & co";
    await drop(page, write("coupe.toml.txt", `\uFEFFname = "${name}"\r\nmass_kg = 1444\r\n`));
    const coupe = await liveCar(page);
    assert.equal(coupe.mass_kg, 1444);
    assert.equal(await page.locator("#car-name").textContent(), name);

    const looped = [{ ...yard[0], children: [1] }, { children: [0] }];
    const refusals: [string, string | Buffer, RegExp][] = [
      ["typo.toml", "# Mine\nwheelbase_m = 2570", /typo.toml:2: .*write 2.57/],
      ["word.toml", "truck", /not valid TOML/],
      ["empty.toml", "", /it is empty/],
      ["long.toml", "#".repeat(5 * 2 ** 20), /5 MiB, and a car file may have 4 MiB/],
      ["notes.csv", "milk,eggs", /no points in it; a track is rows of/],
      ["<b>photo.png", "PNG", /<b>photo.png is not .* give it a .toml/],
      ["cut.glb", glbOf(yard).subarray(0, -100), /cut short.*export it again/],
      ["looped.glb", glbOf(looped), /do not form a tree/],
      ["dense.glb", glbOf(yard, { accessors: [{ ...positions, count: 3e6 }] }), /3,000,000 triangles.*decimate/],
      ["draco.glb", glbOf(yard, { extensionsRequired: ["KHR_draco_mesh_compression"] }), /without compression/],
      ["crate.glb", glbOf([box("crate", [0, 0, 0], [1, 1, 1])]), /no flat place/],
      ["trike.glb", glbOf(van.toSpliced(1, 1)), /has 3 wheels/],
    ];
    for (const [file, content, message] of refusals) assert.match(await drop(page, write(file, content)), message);
    assert.deepEqual(await liveCar(page), coupe);

    await page.reload();
    await started(page);
    assert.deepEqual(await liveCar(page), coupe);
  }));

test("a track from the picker, a level and a car model can each be driven", () =>
  site.visit({ query }, async (page) => {
    const angles = Array.from({ length: 60 }, (_, i) => (i * Math.PI) / 30);
    const ring = angles.map((angle) => `${400 * Math.cos(angle)},${400 * Math.sin(angle)},6,6`).join("\n");
    await page.locator("#open-menu").click();
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.locator("#open-file").click()]);
    await picker.setFiles(write("ring.csv", ring));
    await page.locator("#scenes", { hasText: /ring$/ }).waitFor();
    const onRing = await accelerate(page, 0.5);
    assert.ok(Math.abs(Math.hypot(onRing.x, onRing.z) - 400) < 6);

    await drop(page, write("van.glb", glbOf(van)));
    const { wheelbase_m = 0, body, axle = [] } = await liveCar(page);
    assert.ok(Math.abs(wheelbase_m - 3) < 1e-3);
    assert.deepEqual([body?.length_m, body?.width_m, body?.height_m, body?.ground_clearance_m], [4.6, 1.8, 1.9, 0.3]);
    assert.deepEqual(
      axle.flatMap(({ track_m, wheels }) => [track_m, wheels?.radius_m]),
      [1.5, 0.35, 1.6, 0.4],
    );

    const hasArtwork = () => page.evaluate(() => window.playground.game.ride.livery.artwork !== undefined);
    await page.keyboard.press("t");
    await page.locator("#tuning").getByRole("button", { name: "Reset", exact: true }).click();
    assert.equal(await hasArtwork(), false);
    await page.getByRole("button", { name: "Undo reset" }).click();
    assert.equal(await hasArtwork(), true);

    // After 4 s it would have met the house, or fallen off its roof or the floor, from a careless start.
    await drop(page, write("yard.glb", glbOf(yard)));
    const { x, y, z, speed } = await accelerate(page, 4);
    assert.ok(Math.hypot(x - 500, z + 300) < 85 && y > 7 && y < 8 && speed > 8, `at ${x}, ${y}, ${z} and ${speed} m/s`);
    await page.evaluate(() => window.playground.draw());

    await drop(page, write("town.glb", glbOf([...yard, box("Main street", [545, 7, -300], [20, 0.02, 60])])));
    assert.ok(Math.abs((await accelerate(page, 0.1)).x - 545) < 10);

    const start = { name: "Start", translation: [470, 7, -280] };
    write("marked/data/yard mesh.bin", cube);
    write("marked/yard.gltf", gltfOf([...yard, start], { buffers: [{ uri: "data/yard%20mesh.bin" }] }));
    await drop(page, join(folder, "marked"));
    const marked = await accelerate(page, 1);
    assert.ok(Math.abs(marked.x - 470) < 0.1 && marked.z > -280 && marked.z < -260);
  }));

test("nothing is requested from an address that a model names", async (context) => {
  let requests = 0;
  const elsewhere = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  context.after(() => elsewhere.close());
  await once(elsewhere, "listening");
  const address = `http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}`;

  await site.visit({ query }, async (page) => {
    const textured = {
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri: `${address}/paint.png` }],
    };
    assert.match(await drop(page, write("painted.glb", glbOf(van, textured))), /without some textures.*paint.png/);
    const remote = { buffers: [{ uri: `${address}/yard.bin` }] };
    assert.match(await drop(page, write("remote.glb", glbOf(yard, remote))), /in yard.bin; drop the two together/);
  });
  assert.equal(requests, 0);
});
