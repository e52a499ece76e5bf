import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { CamberError, load } from "camber";
import type { Locator, Page } from "playwright-core";
import { parseNumber, snap, spanFor } from "../src/tuning/numbers.ts";
import { axleKey } from "../src/tuning/settings.ts";
import { Tune } from "../src/tuning/tune.ts";
import { hold, liveCar, telemetry } from "./game.ts";
import { openSite, started } from "./support.ts";

const camber = await load();
const site = await openSite();
after(() => site.close());

const rowOf = (page: Page, key: string) => page.locator(`[data-key="${key}"]`);
const search = (page: Page, words: string) => page.getByRole("searchbox").fill(words);

async function type(page: Page, key: string, text: string): Promise<void> {
  await rowOf(page, key).getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

async function centerOf(target: Locator): Promise<{ x: number; y: number }> {
  // This waits until the drawer has stopped moving.
  await target.hover();
  const { x, y, width, height } = (await target.boundingBox()) ?? assert.fail("it is not shown");
  return { x: x + width / 2, y: y + height / 2 };
}

async function swipe(page: Page, target: Locator, right: number, down: number): Promise<void> {
  const { x, y } = await centerOf(target);
  const browser = await page.context().newCDPSession(page);
  for (const share of [0, 0.5, 1]) {
    const touchPoints = [{ x: x + share * right, y: y + share * down }];
    await browser.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function drive(page: Page, keys: string[], seconds: number) {
  await hold(page, keys, seconds);
  return telemetry(page);
}

test("any slider of any bundled car takes its value or is refused, and undoing in reverse restores the car", () => {
  let seed = 8;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const sliders = [
    ...camber.carFields.map((field) => ({ field, key: field.key })),
    ...camber.axleFields.map((field) => ({ field, key: axleKey(1, field.key) })),
  ].filter(({ field }) => field.kind === "number");

  let [tried, taken] = [0, 0];
  for (const name of camber.bundledCars) {
    const base = camber.readCar(name);
    let tune = new Tune(camber, base);
    for (const { field, key } of sliders.filter(() => random() < 0.05)) {
      const usual = tune.valuesOf(key).find((value) => typeof value === "number");
      const { min, max, step } = spanFor(field, usual);
      assert.ok(field.min <= min && min < max && max <= field.max, key);
      const value = snap(min + random() * (max - min), step);
      tried++;
      try {
        tune = tune.with(key, value);
      } catch (error) {
        assert.ok(error instanceof CamberError, key);
        continue;
      }
      taken++;
      assert.deepEqual(tune.valuesOf(key), [value]);
    }
    for (const { key } of tune.edits.toReversed()) tune = tune.without(key);
    assert.deepEqual(tune.car, base);
  }
  assert.ok(taken > 0.85 * tried, `only ${taken} of ${tried} edits were taken`);
});

test("a setting displaces the one that says the same thing, until it is undone", () => {
  const base = { suspension: { stiffness_n_per_m: 30000, travel_m: 0.25 }, engine: { power_kw: 100, torque_nm: 200 } };
  const tune = new Tune(camber, base).with("suspension.frequency_hz", 2).with("engine.torque_curve_nm", [[0, 150]]);
  assert.deepEqual(tune.car, {
    suspension: { travel_m: 0.25, frequency_hz: 2 },
    engine: { torque_curve_nm: [[0, 150]] },
  });
  assert.deepEqual(tune.without("suspension.frequency_hz").without("engine.power_kw").car, base);
});

test("a decimal comma is read, unless it could be a thousands mark", () => {
  assert.deepEqual([" 1,5", "0,125", "−2", "1e3"].map(parseNumber), [1.5, 0.125, -2, 1000]);
  assert.throws(() => parseNumber("1,200"), /write 1200 or 1.200/);
  assert.throws(() => parseNumber("12 kg"), /without its unit/);
});

test("dragging the rear grip curve down makes the car slide", () =>
  site.visit({ query: "manual&scene=ground&model=raycast&car=roadster" }, async (page) => {
    const slipAngle = async () => {
      await page.keyboard.press("r");
      await drive(page, ["ArrowUp"], 1.5);
      const { forwardSpeed, lateralSpeed } = await drive(page, ["ArrowUp", "ArrowLeft"], 1);
      return Math.abs(Math.atan2(lateralSpeed, forwardSpeed));
    };
    const gripping = await slipAngle();

    await page.keyboard.press("t");
    const point = rowOf(page, "raycast.rear_grip_curve").getByRole("button", { name: /point 1/ });
    const { x, y } = await centerOf(point);
    await page.mouse.down();
    await page.mouse.move(x, y + 200, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual((await liveCar(page)).raycast?.rear_grip_curve, [[0, 0]]);

    // With no grip at the rear, nothing stops the front tires from swinging the car around.
    const sliding = await slipAngle();
    assert.ok(gripping < 0.3 && sliding > 0.7, `it slid at ${gripping} rad, and then at ${sliding}`);

    await point.focus();
    for (const key of ["Shift+ArrowUp", "+", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
    assert.deepEqual((await liveCar(page)).raycast?.rear_grip_curve, [
      [0, 0.1],
      [0.49, 0.11],
    ]);
    await page.keyboard.press("Delete");
    assert.deepEqual((await liveCar(page)).raycast?.rear_grip_curve, [[0, 0.1]]);
  }));

test("a finger edits a curve and a slider on a phone, and changes nothing by scrolling", () =>
  site.visit(
    {
      query: "manual&scene=ground&model=full&car=roadster",
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      isMobile: true,
    },
    async (page) => {
      const curve = async () => (await liveCar(page)).axle?.[0].tires?.side_curve_deg ?? [];
      await page.keyboard.press("t");
      await search(page, "side curve");
      const row = rowOf(page, "tires.side_curve_deg");
      await swipe(page, row.getByRole("button", { name: /point 5/ }), 0, 39);
      // A sport tire slides at 0.85 of its peak, and 39 pixels are 0.3 of the plot.
      assert.ok(Math.abs((await curve())[4][1] - 0.55) < 0.02);

      await row.locator("svg").tap({ position: { x: 150, y: 65 } });
      assert.equal((await curve()).length, 6);
      await row.getByRole("button", { name: "Undo" }).tap();
      assert.deepEqual(await curve(), []);

      await search(page, "mass");
      const slider = rowOf(page, "mass_kg").getByRole("slider");
      await swipe(page, slider, 0, -60);
      assert.equal((await liveCar(page)).mass_kg, 1120);
      await swipe(page, slider, 60, 0);
      assert.ok(Number((await liveCar(page)).mass_kg) > 2000);
    },
  ));

test("edits apply while driving, survive a reload, and can be undone", () =>
  site.visit({ query: "manual&scene=ground&model=full&car=roadster" }, async (page) => {
    const before = await drive(page, ["ArrowUp"], 2);
    await page.keyboard.press("t");
    // Outside the panel, these digits would switch the model.
    await rowOf(page, "mass_kg").getByRole("textbox").selectText();
    await page.keyboard.type("1523\n");
    const now = await drive(page, [], 1 / 60);
    assert.ok(before.forwardSpeed > 5 && Math.abs(now.forwardSpeed - before.forwardSpeed) < 0.2);
    assert.equal(now.model, "full");

    await type(page, "wheelbase_m", "2570");
    assert.match(await rowOf(page, "wheelbase_m").getByRole("alert").innerText(), /write 2.57/);
    await search(page, "peak force");
    await page.getByRole("button", { name: "Rear", exact: true }).click();
    await type(page, "axle[1].tires.friction", "0,9");

    await page.reload();
    await started(page);
    const figures = async () => {
      const { mass_kg, wheelbase_m, axle = [] } = await liveCar(page);
      return [mass_kg, wheelbase_m, ...axle.map(({ tires }) => tires?.friction)];
    };
    assert.deepEqual(await figures(), [1523, 2.36, 1.25, 0.9]);
    await page.keyboard.press("t");
    await page.locator("#tuning").getByRole("button", { name: "Reset" }).click();
    assert.deepEqual(await figures(), [1120, 2.36, 1.25, 1.25]);
    await page.getByRole("button", { name: "Undo reset" }).click();
    await page.getByRole("button", { name: "Undo Mass" }).click();
    assert.deepEqual(await figures(), [1120, 2.36, 1.25, 0.9]);

    await page.evaluate(() => {
      for (const key of Object.keys(localStorage).filter((name) => name.startsWith("camber.tune."))) {
        localStorage.setItem(key, '{"edits": [{"key": "mass_kg", "changes": {"mass_kg": -1}}]}');
      }
    });
    await page.reload();
    await started(page);
    assert.deepEqual(await figures(), [1120, 2.36, 1.25, 1.25]);
    assert.match(await page.locator("#toast").innerText(), /damaged/);

    await page.evaluate(() => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    });
    await page.keyboard.press("t");
    await type(page, "mass_kg", "900");
    assert.deepEqual(await figures(), [900, 2.36, 1.25, 1.25]);
    assert.match(await page.locator("#toast").innerText(), /Save it as TOML/);
  }));

test("a saved car reads the same in the native program, and its name stays text", () =>
  site.visit({ query: "manual&scene=ground&model=full&car=roadster" }, async (page) => {
    const name = `<img src="x" onerror="alert(1)"> 'Citroën' \\ #1`;
    await page.keyboard.press("t");
    await type(page, "name", name);
    assert.equal(await page.locator(".tuning-title").textContent(), name);
    assert.equal(await page.locator("#car-name").textContent(), name);
    assert.equal(await page.locator('img[src="x"]').count(), 0);
    await search(page, "frequency");
    await rowOf(page, "suspension.frequency_hz").getByRole("slider").fill("2.2");

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as TOML").click()]);
    const folder = mkdtempSync(join(tmpdir(), "camber-"));
    after(() => rmSync(folder, { recursive: true }));
    const file = join(folder, download.suggestedFilename());
    await download.saveAs(file);
    const program = process.env.CAMBER_PROGRAM ?? assert.fail("CAMBER_PROGRAM must be the path of a native camber");
    const shown = camber.readCar(execFileSync(program, ["show", file], { encoding: "utf8" }));
    assert.deepEqual(camber.completeCar(shown), await liveCar(page));

    // A front spring carries half of 51% of 1,120 kg, and k = m (2π f)².
    const stiffness = shown.axle?.[0].suspension?.stiffness_n_per_m ?? 0;
    assert.ok(Math.abs(stiffness / (285.6 * (2 * Math.PI * 2.2) ** 2) - 1) < 1e-3);
    assert.equal(shown.name, name);
  }));
