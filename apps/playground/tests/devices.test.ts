// Slow devices, other keyboards and browsers that lack something.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { QualityGovernor, type Quality } from "../src/view/quality.ts";
import { advance, near, telemetry, worldTime } from "./game.ts";
import { openSite } from "./support.ts";

const site = await openSite();
after(() => site.close());

/** Gives the quality of each frame of a device that takes so many seconds for one. */
function play(seconds: number, frameTime: (quality: Quality, now: number) => number): Quality[] {
  const governor = new QualityGovernor();
  const shown = [];
  for (let now = 0; now < seconds;) {
    const quality = governor.qualityFor("auto");
    const frame = frameTime(quality, now);
    governor.observe(frame);
    shown.push(quality);
    now += frame;
  }
  return shown;
}

const [best, least] = (["high", "low"] as const).map((name) => new QualityGovernor().qualityFor(name));

test("a device that keeps up has the best picture, through stalls and while it saves power", () => {
  for (const rate of [30, 60, 144]) {
    const shown = play(20, (_, now) => (now > 5 && now < 7 ? 1.1 : 1 / rate));
    assert.deepEqual(new Set(shown), new Set([best]));
  }
});

test("a slow device soon gets a simpler picture, and the best again when it is free", () => {
  assert.equal(play(4, () => 1).at(-1), least);
  assert.equal(play(90, (_, now) => (now < 4 ? 1 : 1 / 60)).at(-1), best);
});

test("a device between two qualities seldom tries the better", () => {
  const shown = play(600, ({ shadows }) => (shadows ? 1 / 15 : 1 / 60));
  assert.ok(shown.filter(({ shadows }, i) => shadows && i > 0 && !shown[i - 1].shadows).length < 10);
});

test("slow frames keep real time, and still draw", () =>
  site.visit({ query: "manual&scene=ground&view=top", viewport: { width: 200, height: 120 } }, async (page) => {
    const { width, colors } = await page.evaluate(() => {
      for (let now = 0; now <= 1200; now += 200) window.playground.frame(now);
      const canvas = document.getElementById("world") as HTMLCanvasElement;
      const copy = new OffscreenCanvas(80, 50).getContext("2d") as OffscreenCanvasRenderingContext2D;
      copy.drawImage(canvas, 0, 0, 80, 50);
      return {
        width: canvas.width,
        colors: new Set(new Uint32Array(copy.getImageData(0, 0, 80, 50).data.buffer)).size,
      };
    });
    near(await worldTime(page), 1.2, 0.02);
    assert.ok(width < 200 && colors > 30, `${width} pixels across, in ${colors} colors`);
  }));

test("a tap between two frames counts, shortcuts suit any keyboard, and without WebGL there is the wireframe", () =>
  site.visit({ query: "manual&scene=ground&view=wireframe&players=abc&forces=false" }, async (page) => {
    await page.keyboard.press("ArrowUp", { delay: 50 });
    await advance(page, 0.04);
    assert.ok((await telemetry(page)).controls.throttle > 0);
    await advance(page, 0.6);
    assert.equal((await telemetry(page)).controls.throttle, 0);

    const reachesBrowser = (key: { code: string; key: string; ctrlKey?: true; metaKey?: true }) =>
      page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })), key);
    assert.ok(await reachesBrowser({ code: "KeyF", key: "f", ctrlKey: true }));
    assert.ok(await reachesBrowser({ code: "Digit2", key: "2", metaKey: true }));
    // French keyboards have M and 4 here, and Russian ones no H at all.
    await reachesBrowser({ code: "Semicolon", key: "m" });
    await reachesBrowser({ code: "Digit4", key: "'" });
    await reachesBrowser({ code: "KeyH", key: "р" });
    assert.equal(
      new URL(page.url()).search,
      "?manual=&scene=ground&view=wireframe&car=gt&model=arcade&sound=0&vectors=1",
    );

    await page.evaluate(() => {
      (document.getElementById("world") as HTMLCanvasElement).getContext = () => null;
      window.playground.game.chooseView("chase");
      window.playground.draw();
    });
    assert.equal(await page.locator("#view-name").textContent(), "Wireframe");
    assert.match(await page.locator("#toast").innerText(), /no WebGL/);
  }));
