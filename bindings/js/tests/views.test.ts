import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "camber";
import { Matrix4, Quaternion, Vector3 } from "three";
import { near, nearVector, run } from "./support.ts";

const camber = await load();
const row = (count: number) => Array.from({ length: count }, (_, i) => ({ position: { x: 0, y: 8 * i }, speed: 5 }));

test("the arrays of a view stay live when the memory grows", () => {
  using world = camber.createWorld();
  const cars = world.spawnMany({}, row(3));
  const { positions, orientations } = world.viewPoses(cars);
  const { throttle } = world.viewControls(cars);
  // 64 MiB of heights cannot fit in the memory that the module starts with.
  camber.heightfieldGround({ columns: 4096, rows: 4096, heights: new Float32Array(4096 ** 2) }).dispose();
  throttle[2] = 1;
  run(world, 1);
  const { position, orientation } = cars[2].pose();
  assert.deepEqual([...positions.subarray(6)], Object.values(position));
  assert.deepEqual([...orientations.subarray(8)], Object.values(orientation));
  assert.ok(positions[6] > positions[0] + 0.5);
});

test("a view of controls gives the same bits as a call for each car", () => {
  const controls = {
    throttle: 0.75,
    brake: 0.125,
    handbrake: 0.25,
    steer: -0.5,
    clutch: 0.0625,
    gear: 2,
    drift: 0.375,
  };
  using byCall = camber.createWorld();
  using byView = camber.createWorld();
  byCall.spawnMany({}, row(2))[1].setControls(controls);
  const view = byView.viewControls(byView.spawnMany({}, row(2)));
  for (const [name, value] of Object.entries(controls)) view[name as keyof typeof controls][1] = value;
  run(byCall, 1);
  run(byView, 1);
  assert.equal(byView.hash(), byCall.hash());

  view.dispose();
  view.vehicles[1].setControls({});
  byView.step(1 / 60);
  assert.equal(view.vehicles[1].telemetry().controls.throttle, 0);
});

test("views pass over a removed vehicle, and take it back after a rollback", () => {
  using world = camber.createWorld();
  const cars = world.spawnMany({}, row(3));
  const poses = world.viewPoses(cars);
  world.viewControls(cars).steer[2] = 0.5;
  using snapshot = world.save();
  cars[1].remove();
  run(world, 1);
  assert.equal(poses.at(1).position.x, 0);
  assert.deepEqual(poses.at(2), cars[2].pose());
  assert.equal(cars[2].telemetry().controls.steer, 0.5);
  world.restore(snapshot);
  assert.equal(poses.at(2).position.x, 0);
  run(world, 1);
  assert.deepEqual(poses.at(1), cars[1].pose());
});

test("blending runs from the last step but one to the last", () => {
  using world = camber.createWorld();
  const ship = world.spawn({}, { model: "ship", speed: 10 });
  const poses = world.viewPoses([ship]);
  for (let step = 0; step < 3; step++) world.step(0.1);
  for (const share of [0.25, 0, 1]) {
    poses.blend(share);
    near(poses.positions[0], 2 + share, 1e-5);
  }
  ship.teleport({ position: { x: 100, y: 0 } });
  poses.refresh();
  poses.blend(0.5);
  assert.equal(poses.positions[0], 100);
});

test("matrices are those that three.js composes", async () => {
  using world = (await load({ up: "y" })).createWorld();
  const cars = world.spawnMany({}, [{}, { position: { x: 9, z: 3 } }]);
  const orientation = new Quaternion(0.1, 0.5, -0.3, 0.8).normalize();
  const position = new Vector3(1, 20, 3);
  cars[1].setMotion({ position, orientation });
  const poses = world.viewPoses(cars);
  const matrices = new Float32Array(32);
  poses.toMatrices(matrices);
  nearVector(poses.at(1).position, position, 1e-6);
  new Matrix4().compose(position, orientation, new Vector3(1, 1, 1)).elements.forEach((expected, i) => {
    near(matrices[16 + i], expected, 1e-5);
  });
});
