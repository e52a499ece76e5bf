import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { advance, hold, speedOf, telemetry } from "./game.ts";
import { gzippedSize, openSite } from "./support.ts";

const site = await openSite();
after(() => site.close());

/** The card in the corner, by its labels. The wireframe is quick to draw. */
async function readings(page: Page): Promise<Record<string, string>> {
  await page.evaluate(() => window.playground.draw());
  const [labels, values] = await Promise.all(
    ["dt", "dd"].map((tag) => page.locator(`#readings ${tag}`).allTextContents()),
  );
  return Object.fromEntries(labels.map((label, i) => [label, values[i]]));
}

const secondsOf = (clock: string) => clock.split(":").reduce((total, part) => 60 * total + Number(part), 0);

test("it opens on a car that laps by itself, until a key takes over", async () => {
  await site.visit({ query: "manual&view=wireframe" }, async (page) => {
    assert.ok(await page.locator("#keys").isVisible());
    await advance(page, 110);
    const { Last: lap, Place: place } = await readings(page);
    // The circuit is 3 km long, so this is a mean of 100 to 180 km/h.
    assert.ok(secondsOf(lap) > 60 && secondsOf(lap) < 108, lap);
    assert.match(place, /^[1-7]\/7$/);

    await hold(page, ["ArrowDown"], 0.1);
    await hold(page, ["Space"], 15);
    assert.ok(speedOf(await telemetry(page)) < 1);
    await page.keyboard.press("r");
    const tags = await page.evaluate(() =>
      window.playground
        .vehicle()
        .wheels()
        .map(({ surfaceTag }) => surfaceTag),
    );
    assert.deepEqual(tags, [0, 0, 0, 0], "a reset puts the car on the road");

    // Two who were side by side are put one behind the other.
    await page.evaluate(() => {
      window.playground.game.choosePlayers(2);
      for (const seat of [0, 1])
        window.playground.vehicle(seat).teleport({ position: { x: 3 * seat, z: 30 }, speed: 0 });
      window.playground.advance(0.1);
    });
    await page.keyboard.press("r");
    const [first, second] = [(await telemetry(page, 0)).position, (await telemetry(page, 1)).position];
    const apart = Math.hypot(first.x - second.x, first.z - second.z);
    assert.ok(apart > 4.3 && apart < 10, `cars 4.3 m long stand ${apart} m apart`);
  });
});

test("parking lends the valet car, counts bumps and bays, and gives the player's car back", async () => {
  await site.visit({ query: "manual&scene=ground&car=rally&model=planar" }, async (page) => {
    await page.getByRole("button", { name: "Parking" }).click();
    assert.equal(await page.locator("#car-name").textContent(), "Valet");
    await page.keyboard.press("v");
    await hold(page, ["ArrowUp"], 4);
    assert.notEqual((await readings(page)).Bumps, "0");

    const parkInFirstBay = async (heading: number) => {
      const placement = { position: { x: -18.15, z: 19.8 }, heading, speed: 0 };
      await page.evaluate((place) => window.playground.vehicle().teleport(place), placement);
      await advance(page, 1.5);
      return (await readings(page)).Parked;
    };
    assert.equal(await parkInFirstBay(0.7), "0/5", "askew, it is over the lines");
    assert.equal(await parkInFirstBay(0), "1/5");
    await page.keyboard.press("r");
    assert.equal((await readings(page)).Parked, "0/5");

    await page.getByRole("button", { name: "Test ground" }).click();
    assert.equal(await page.locator("#car-name").textContent(), "Marten R4");
    assert.equal((await telemetry(page)).model, "planar");
  });
});

test("5,000 vehicles keep moving without a crash, the nearest in full detail", async () => {
  await site.visit({ query: "manual&scene=traffic&view=wireframe" }, async (page) => {
    const { crashes, others } = await page.evaluate(() => {
      const { world } = window.playground.vehicle();
      let contacts = 0;
      for (let step = 0; step < 600; step++) {
        window.playground.advance(1 / 60);
        contacts += world.events().contacts.length;
      }
      const cars = world.vehicles().filter((vehicle) => vehicle !== window.playground.vehicle());
      return {
        crashes: contacts,
        others: cars.map((car) => car.telemetry()).map((now) => [now.model, now.forwardSpeed] as const),
      };
    });
    assert.equal(crashes, 0);
    assert.equal(others.filter(([, speed]) => speed > 2).length, 5000);
    assert.deepEqual(new Set(others.map(([model]) => model)), new Set(["full", "planar", "bicycle"]));
    assert.match((await readings(page))["Physics step"], /^\d+\.\d ms$/);
  });
});

test("every scene, view, car and overlay draws", async () => {
  const query = "manual&players=2&vectors=1&forces=1&circles=1&hulls=1&plots=1";
  await site.visit({ query, viewport: { width: 320, height: 200 } }, async (page) => {
    const colorCounts = await page.evaluate(() => {
      const { game, camber } = window.playground;
      const countColors = () => {
        window.playground.advance(0.1);
        window.playground.draw();
        const source = document.getElementById(game.settings.view === "wireframe" ? "overlay" : "world");
        const copy = new OffscreenCanvas(80, 50).getContext("2d") as OffscreenCanvasRenderingContext2D;
        copy.drawImage(source as HTMLCanvasElement, 0, 0, 80, 50);
        return new Set(new Uint32Array(copy.getImageData(0, 0, 80, 50).data.buffer)).size;
      };
      const counts = game.scenes.flatMap((scene) => {
        game.chooseScene(scene);
        return (["chase", "top", "wireframe"] as const).map((view) => (game.chooseView(view), countColors()));
      });
      game.chooseScene(game.scenes[1]);
      game.choosePlayers(1);
      game.chooseView("top");
      for (const car of camber.bundledCars) counts.push((game.chooseCar(car), countColors()));
      for (const model of ["ship", "brick"] as const) counts.push((game.chooseModel(model), countColors()));
      return counts;
    });
    assert.ok(Math.min(...colorCounts) > 30, `a blank picture has one color; these have ${colorCounts.join(", ")}`);
  });
});

test("no run of keys breaks any scene", async () => {
  await site.visit(
    { query: "manual&view=wireframe&players=2", viewport: { width: 320, height: 200 } },
    async (page) => {
      const heights = await page.evaluate(() => {
        const { game, camber } = window.playground;
        let seed = 8;
        const oneOf = <T>(list: readonly T[]) => list[(seed = (seed * 48271) % 2147483647) % list.length];
        const held = "ArrowUp ArrowUp ArrowDown ArrowLeft ArrowRight Space ShiftRight KeyW KeyA Backspace".split(" ");
        const shortcuts = "1 2 3 4 5 6 7 8 9 r p o . b g x z h f c n y t".split(" ");
        return game.scenes.flatMap((scene) => {
          game.chooseScene(scene);
          return Array.from({ length: 36 }, (_, turn) => {
            for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: oneOf(held) }));
            dispatchEvent(new KeyboardEvent("keydown", { key: oneOf(shortcuts) }));
            if (turn % 6 === 0) game.chooseCar(oneOf(camber.bundledCars));
            window.playground.advance(0.25);
            if (turn % 6 === 0) window.playground.draw();
            return window.playground.vehicle().pose().position.y;
          });
        });
      });
      assert.ok(
        heights.every((height) => height > 0 && height < 15),
        "a car left the ground for good",
      );
    },
  );
});

test("left to itself, it runs", async () => {
  await site.visit({ query: "view=wireframe", viewport: { width: 320, height: 200 } }, async (page) => {
    await page.waitForFunction(() => window.playground.vehicle().world.time > 0.3);
  });
});

test("the whole site is under 1 MB gzipped", (context) => {
  const bytes = gzippedSize();
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 400_000 && bytes < 1_000_000);
});
