import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { modelEntries } from "../src/game/models.ts";
import { advance, hold, near, speedOf, telemetry, worldTime } from "./game.ts";
import { openSite } from "./support.ts";

const site = await openSite();
after(() => site.close());

const onGround = (rest = "") => ({ query: `manual&scene=ground${rest}` });

test("every model drives, turns left and stops by the keyboard", async () => {
  await site.visit(onGround(), async (page) => {
    for (const [i, { model }] of modelEntries.entries()) {
      await page.keyboard.press(`Digit${i + 1}`);
      await page.keyboard.press("r");
      await hold(page, ["ArrowUp"], 1);
      const moving = await telemetry(page);
      assert.equal(moving.model, model);
      assert.ok(moving.forwardSpeed > 4, `${model} reached ${moving.forwardSpeed} m/s`);

      await hold(page, ["w", "a"], 0.5);
      const turned = await telemetry(page);
      assert.ok(turned.angles.yaw > 0.05, `${model} turned ${turned.angles.yaw} rad`);

      await hold(page, ["ArrowDown"], 0.6);
      assert.ok((await telemetry(page)).forwardSpeed < 0.7 * turned.forwardSpeed, `${model} did not slow`);
    }
  });
});

test("a switch of model keeps place, velocity and spin", async () => {
  await site.visit(onGround("&model=classic"), async (page) => {
    await hold(page, ["ArrowUp"], 1.5);
    await hold(page, ["ArrowUp", "ArrowLeft"], 0.3);
    const before = await telemetry(page);
    assert.ok(speedOf(before) > 10 && before.yawRate > 0.3);
    for (const key of ["2", "9", "8", "4", "1", "3"]) {
      await page.keyboard.press(key);
      const now = await telemetry(page);
      for (const axis of ["x", "z"] as const) {
        near(now.position[axis], before.position[axis], 0.001);
        near(now.velocity[axis], before.velocity[axis], 0.001);
      }
      near(now.yawRate, before.yawRate, 0.001);
    }
    // Nothing acts on a brick.
    await advance(page, 0.5);
    const brick = await telemetry(page);
    near(brick.position.z, before.position.z + 0.5 * before.velocity.z, 0.01);
    near(speedOf(brick), speedOf(before), 0.001);
  });
});

test("the pointer drags the brick to where it points, and then lets go", async () => {
  await site.visit(onGround("&model=brick&view=top"), async (page) => {
    await advance(page, 0.1);
    const { position } = await telemetry(page);
    const target = { x: position.x - 6, y: 1.27, z: position.z + 5 };
    const moveTo = async (point: typeof target) => {
      const pixel = (await page.evaluate((at) => window.playground.pixelOf(at), point)) ?? assert.fail("not in view");
      await page.mouse.move(pixel.x, pixel.y);
    };
    await moveTo(position);
    await page.mouse.down();
    await moveTo(target);
    await advance(page, 4);
    await page.mouse.up();
    await page.mouse.move(300, 300);
    await advance(page, 0.5);
    const dragged = await telemetry(page);
    near(dragged.position.x, target.x, 0.3);
    near(dragged.position.z, target.z, 0.3);
  });
});

test("gravity drops a ship onto the barrier, or past where it was", async () => {
  await site.visit(onGround("&model=ship&gravity=1"), async (page) => {
    await advance(page, 20);
    // The ground ends 120 m from its middle, and the hull is 4.3 m long.
    near((await telemetry(page)).position.z, -120 + 4.3 / 2, 0.1);
    await page.keyboard.press("b");
    await advance(page, 2);
    assert.ok((await telemetry(page)).position.z < -122);
  });
});

test("two thumbs drive on a phone", async () => {
  const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
  await site.visit({ ...onGround(), ...phone }, async (page) => {
    const pointOn = async (selector: string, share: number, id: number) => {
      const { x, y, width, height } = (await page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);
      return { x: x + share * width, y: y + height / 2, id };
    };
    const screen = await page.context().newCDPSession(page);
    const touchPoints = [await pointOn("#accelerate", 0.5, 0), await pointOn("#steer", 0.9, 1)];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await advance(page, 1.5);
    const { forwardSpeed, angles } = await telemetry(page);
    assert.ok(forwardSpeed > 4 && angles.yaw < -0.3, `${forwardSpeed} m/s, ${angles.yaw} rad`);

    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await advance(page, 0.5);
    const { throttle, steer } = (await telemetry(page)).controls;
    assert.deepEqual([throttle, Math.abs(steer)], [0, 0]);
  });
});

/** Connects one gamepad, in the second of the browser's slots, with these buttons down by so much. */
const setGamepad = (page: Page, stick: number, pressed: Partial<Record<number, number>>) =>
  page.evaluate(
    ([axis, values]) => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ value: values[i] ?? 0 }));
      navigator.getGamepads = () => [null, { axes: [axis, 0], buttons } as unknown as Gamepad];
    },
    [stick, pressed] as const,
  );

test("a gamepad drives by degrees, and a bumper changes the model once for each press", async () => {
  const [rightBumper, rightTrigger] = [5, 7];
  await site.visit(onGround(), async (page) => {
    await setGamepad(page, -0.6, { [rightTrigger]: 0.5 });
    await advance(page, 1.5);
    const { controls, angles } = await telemetry(page);
    assert.equal(controls.throttle, 0.5);
    assert.ok(controls.steer > 0.2 && controls.steer < 0.6 && angles.yaw > 0.1);

    await setGamepad(page, 0, { [rightBumper]: 1 });
    await advance(page, 0.5);
    assert.equal((await telemetry(page)).model, "classic");
  });
});

test("four players each have their own keys", async () => {
  await site.visit(onGround("&players=4"), async (page) => {
    for (const [seat, key] of ["ArrowUp", "KeyW", "KeyI", "Numpad8"].entries()) {
      await page.keyboard.press("r");
      await hold(page, [key], 0.5);
      const moving = [];
      for (const each of [0, 1, 2, 3]) if (speedOf(await telemetry(page, each)) > 0.5) moving.push(each);
      assert.deepEqual(moving, [seat]);
    }
  });
});

test("pause, single step, slow motion and rewind", async () => {
  await site.visit(onGround(), async (page) => {
    await hold(page, ["ArrowUp"], 1);
    const earlier = await telemetry(page);
    await hold(page, ["ArrowUp"], 1);

    await page.keyboard.press("p");
    await advance(page, 1);
    near(await worldTime(page), 2, 0.001);

    // It runs back at twice the speed, even in a pause, and keeps a model that was chosen since.
    await page.keyboard.press("7");
    await hold(page, ["Backspace"], 0.5);
    const rewound = await telemetry(page);
    near(await worldTime(page), 1, 0.001);
    near(rewound.position.z, earlier.position.z, 0.001);
    near(rewound.forwardSpeed, earlier.forwardSpeed, 0.01);
    assert.equal(rewound.model, "planar");

    await page.keyboard.press(".");
    near(await worldTime(page), 1 + 1 / 60, 0.001);
    await page.keyboard.press("p");
    await page.keyboard.press("o");
    await advance(page, 2);
    near(await worldTime(page), 1.5 + 1 / 60, 0.02);
  });
});

test("a lost focus or a hidden tab leaves no key down and no jump in time", async () => {
  await site.visit(onGround("&view=wireframe"), async (page) => {
    for (const event of ["blur", "visibilitychange"]) {
      await page.keyboard.down("ArrowUp");
      await advance(page, 0.2);
      assert.equal((await telemetry(page)).controls.throttle, 1);
      await page.evaluate((type) => document.dispatchEvent(new Event(type, { bubbles: true })), event);
      await advance(page, 0.2);
      assert.equal((await telemetry(page)).controls.throttle, 0);
      await page.keyboard.up("ArrowUp");
    }

    const before = await worldTime(page);
    await page.evaluate(() => {
      window.playground.frame(1000);
      window.playground.frame(1050);
      document.dispatchEvent(new Event("visibilitychange"));
      window.playground.frame(61_000);
    });
    near((await worldTime(page)) - before, 0.05, 0.02);
  });
});

test("the engine's note follows its revs, and a pause silences it", async () => {
  await site.visit(onGround(), async (page) => {
    const listen = await page.evaluateHandle(() => {
      let analyser: AnalyserNode;
      window.DynamicsCompressorNode = class extends DynamicsCompressorNode {
        constructor(context: BaseAudioContext) {
          super(context);
          this.connect((analyser = new AnalyserNode(context, { fftSize: 8192, smoothingTimeConstant: 0 })));
        }
      };
      return () => {
        const levels = new Float32Array(analyser.frequencyBinCount);
        analyser.getFloatFrequencyData(levels);
        const decibels = Math.max(...levels);
        return { decibels, hertz: (levels.indexOf(decibels) * analyser.context.sampleRate) / analyser.fftSize };
      };
    });
    await hold(page, ["ArrowUp"], 1.5);
    // Four cylinders fire twice in each turn.
    const firing = (2 * (await telemetry(page)).engineRpm) / 60;
    await page.waitForFunction(([hear, hertz]) => Math.abs(hear().hertz - hertz) < 6 && hear().decibels > -50, [
      listen,
      firing,
    ] as const);
    await page.keyboard.press("p");
    await advance(page, 0.1);
    await page.waitForFunction((hear) => hear().decibels < -90, listen);
  });
});
