import assert from "node:assert/strict";
import { test } from "node:test";
import { CamberError, load } from "camber";
import { BoxGeometry } from "three";
import { run, square } from "./support.ts";

const camber = await load();

/** A value that the type checker would have caught. */
const wrong = (value: unknown) => value as never;

test("a wrong type or shape is named, and changes nothing", async () => {
  using world = camber.createWorld();
  const car = world.spawn({}, { speed: 10 });
  const stranger = camber.createWorld().spawn();
  const foreignGround = (await load()).planeGround();
  const heights = new Float32Array(4);
  const before = world.toBytes();

  const cases: [() => unknown, ErrorConstructor, RegExp][] = [
    [() => world.step(wrong("0.1")), TypeError, /seconds is "0.1"; it must be a number/],
    [() => car.setControls(wrong({ throttle: true })), TypeError, /throttle is true/],
    [() => car.setControls(wrong({ throtle: 1 })), TypeError, /has no "throtle"; it takes: throttle/],
    [() => car.setControls(wrong([1, 0])), TypeError, /controls is of type Array/],
    [() => car.setControls({ gear: 1.5 }), RangeError, /gear is 1.5/],
    [() => car.setModel(wrong("tank")), RangeError, /one of: kinematic/],
    [() => car.setGrab(wrong(undefined)), TypeError, /grab is undefined/],
    [() => car.setMotion(wrong({ velocity: { x: 1, y: 0, z: 0 } })), TypeError, /position is undefined/],
    [() => car.setState(new Uint8Array(3)), RangeError, /state has 3 entries/],
    [() => car.teleport({ position: { x: 1, z: 2 } }), TypeError, /position.y is undefined/],
    [() => world.spawn(wrong(Promise.resolve({}))), TypeError, /car is of type Promise/],
    [() => world.spawn(wrong({ mass_kg: null })), TypeError, /mass_kg is null/],
    [() => world.spawn(wrong({ gearbox: { ratios: [3, "2"] } })), TypeError, /gearbox.ratios\[1]/],
    [() => world.spawn({}, { tag: -1 }), RangeError, /tag is -1/],
    [() => world.spawnMany({}, [{}, wrong({ speed: "9" })]), TypeError, /spawns\[1]: speed/],
    [() => world.remove([car, stranger]), TypeError, /vehicles\[1].*another world/],
    [() => world.restore(wrong(new ArrayBuffer(8))), TypeError, /a Snapshot or a Uint8Array/],
    [() => world.viewPoses([car]).toMatrices(new Float64Array(16)), TypeError, /Float32Array/],
    [() => world.viewPoses([car]).toMatrices(new Float32Array(15)), RangeError, /needs 16/],
    [() => Object.assign(world.viewPoses([car]), { positions: heights }), TypeError, /read only/],
    [() => camber.createWorld({ ground: foreignGround }), TypeError, /another call of load/],
    [() => camber.createWorld({ ground: wrong(world) }), TypeError, /of type Ground/],
    [() => camber.heightfieldGround({ columns: 2, rows: 3, heights }), RangeError, /needs 6/],
    [() => camber.heightfieldGround({ columns: 2, rows: 2, heights: wrong([0, 0, 0, 0]) }), TypeError, /Float32Array/],
    [() => camber.meshGround({ vertices: heights, triangles: Uint16Array.of(0, 1, 2) }), RangeError, /three for each/],
    [() => camber.threeGround(new BoxGeometry().setIndex([0, 1, 99])), RangeError, /vertex index is 99/],
  ];
  for (const [call, type, message] of cases) assert.throws(call, { name: type.name, message });
  assert.deepEqual(world.toBytes(), before);
});

test("the library's refusals are errors with a code", () => {
  using world = camber.createWorld();
  const car = world.spawn();
  const bytes = world.toBytes();
  assert.throws(() => world.step(NaN), CamberError);
  assert.throws(() => car.setControls({ steer: NaN }), { code: "invalidArgument" });
  assert.throws(() => world.restore(bytes.subarray(0, -1)), CamberError);
  const sloped = camber.createWorld({ ground: camber.planeGround({ slope: 0.1 }) });
  assert.throws(() => sloped.restore(bytes), { code: "incompatible" });
  car.remove();
  world.spawn();
  assert.equal(car.exists, false);
  assert.throws(() => car.pose(), { name: "CamberError", code: "staleId" });
  assert.throws(() => world.viewPoses([car]), { code: "staleId" });
});

test("a disposed object refuses calls, and those made from it go on", () => {
  const ground = camber.planeGround({ height: 5 });
  const world = camber.createWorld({ ground });
  ground.dispose();
  ground.dispose();
  const car = world.spawn();
  run(world, 1);
  assert.ok(car.pose().position.z > 5);
  assert.throws(() => camber.createWorld({ ground }), { code: "staleId", message: /Ground has been disposed/ });
  world.dispose();
  assert.throws(() => car.pose(), /World has been disposed/);
});

test("no method crashes on any arguments", () => {
  const world = camber.createWorld();
  const car = world.spawn();
  const track = camber.createTrack(square(0, 0, 50).map((position) => ({ position })));
  const path = camber.drivingLine(track);
  const skill = camber.createSkill({});
  const objects = [
    ...[camber, world, car, track, path, skill, camber.createPlan(path, skill), camber.createDriver()],
    ...[camber.planeGround(), camber.createFixedStep(), camber.createInputShaper(), camber.createChaseCamera()],
    ...[camber.createTopDownCamera(), camber.createLevelOfDetail(world), world.viewPoses([car]), world.addPlatform({})],
  ];
  const point = { x: NaN, y: 1e30, z: -Infinity };
  const values = [
    undefined,
    null,
    NaN,
    -1,
    0.5,
    1e300,
    1n,
    "",
    "full",
    {},
    [],
    [{}],
    [car],
    point,
    [point, point, point],
  ];
  const pool = [...values, { position: point }, { center: point }, new Uint8Array(9), ...objects];
  let seed = 1;
  const pick = () => pool[(seed = (seed * 48271) % 2147483647) % pool.length];

  let refusals = 0;
  for (const object of objects) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)))) {
      if (typeof value !== "function" || ["constructor", "remove"].includes(name)) continue;
      for (let i = 0; i < 100; i++) {
        try {
          Reflect.apply(value as () => unknown, object, [pick(), pick(), pick(), pick()].slice(0, i % 5));
        } catch (error) {
          const isFault = error instanceof CamberError && error.code === "internal";
          const isOrdinary = [CamberError, TypeError, RangeError].some((type) => error instanceof type);
          assert.ok(isOrdinary && !isFault, `${name}: ${String(error)}`);
          refusals++;
        }
      }
    }
  }
  assert.ok(refusals > 1000);
  run(world, 0.1);
});

test("a refused call gives its memory back", () => {
  // Two hundred of these would not fit in WebAssembly's 2 GiB.
  const field = { columns: 2048, rows: 2048, heights: new Float32Array(2048 ** 2), surfaces: [wrong("ice")] };
  for (let i = 0; i < 200; i++) assert.throws(() => camber.heightfieldGround(field), TypeError);
});

test("loading fails with an ordinary error", async () => {
  await assert.rejects(load({ wasm: new URL("missing.wasm", import.meta.url) }), /ENOENT/);
  await assert.rejects(load({ up: wrong("x") }), RangeError);
});
