import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "camber";
import { near, nearVector, run } from "./support.ts";

const camber = await load({ up: "y" });
const circle = Array.from({ length: 64 }, (_, i) => ({
  x: 50 * Math.cos((i * Math.PI) / 32),
  z: 50 * Math.sin((i * Math.PI) / 32),
}));

test("drivers lap a circle in the time that its length and their limit give", () => {
  using world = camber.createWorld();
  const path = camber.createPath(circle, { closed: true });
  near(path.length, 100 * Math.PI, 0.1);
  near(path.find({ x: 0, z: 52 }).distance, 25 * Math.PI, 0.1);
  near(Math.abs(path.follow({ x: 0, z: 52 }, 70).offset), 2, 0.01);
  const plan = camber.createPlan(path.withRoom(4, 4), camber.createSkill({}), [{ speed: 12 }]);
  near(plan.speedAt(30), 12, 1e-3);
  near(plan.lapTime, path.length / 12, 0.01);

  const [first, second] = [-5, -60].map((distance) => ({
    vehicle: world.spawn({}, { ...path.placementAt(distance), speed: 12 }),
    driver: camber.createDriver(),
    plan,
  }));
  const traffic = camber.createTraffic();
  run(world, 33, () => {
    world.drive([first, { vehicle: second.vehicle }], 1 / 60, traffic);
    second.vehicle.setControls(second.driver.drive(second.vehicle, plan, 1 / 60));
  });
  for (const { driver } of [first, second]) near(driver.progress().lastLap, plan.lapTime, 0.5);
  assert.deepEqual(camber.createDriver().copyFrom(first.driver).progress(), first.driver.progress());
});

test("a driver stops for a red light and for a crate, and chases a target", () => {
  const skill = camber.createSkill({}, { speedLimit: 15 });
  const plan = camber.createPlan(
    camber.createPath([
      { x: 0, z: 0 },
      { x: 0, z: 300 },
    ]),
    skill,
  );
  const crate = { position: { x: 0, z: 51 }, size: { x: 2, y: 2 } };
  for (const situation of [{ stopAt: 50 }, { others: [crate] }, undefined]) {
    using world = camber.createWorld();
    using driver = camber.createDriver();
    const car = world.spawn();
    run(world, 15, () =>
      car.setControls(
        situation ? driver.drive(car, plan, 1 / 60, situation) : driver.pursue(car, skill, 1 / 60, crate),
      ),
    );
    near(car.pose().position.z, 45, 5);
    near(car.telemetry().forwardSpeed, 0, 0.5);
  }
});

test("frames become whole steps, and keys become gradual controls", () => {
  using clock = camber.createFixedStep({ step: 0.01 });
  assert.equal(clock.advance(0.025), 2);
  near(clock.share, 0.5, 1e-6);
  assert.equal(camber.createFixedStep().copyFrom(clock).advance(0.006), 1);
  using shaper = camber.createInputShaper({ steerTime: 0.5 });
  near(shaper.shape({ steer: 1 }, 0, 0.25).steer, 0.5, 1e-6);
});

test("cameras and screens keep to the chosen axes", () => {
  const car = { position: { x: 10, y: 1, z: 20 } };
  const { eye } = camber.createChaseCamera({ distance: 5, height: 3 }).follow(car, 0.1);
  nearVector(eye, { x: 10, y: 4, z: 15 }, 1e-5);

  const view = camber.createTopDownCamera({ height: 30 }).follow(car.position, 0, 0.1);
  assert.deepEqual(view, { center: { x: 10, y: 0, z: 20 }, height: 30 });
  const screen = camber.screenFor(view, { x: 800, y: 600 });
  assert.deepEqual(screen.spriteOf({ position: { x: 12, z: 21 } }).center, { x: 420, y: 260 });
  nearVector(screen.placeAt({ x: 420, y: 260 }), { x: 12, y: 0, z: 21 }, 1e-5);
  near(camber.viewOfAll(circle, { x: 800, y: 600 }, 5).height, 110, 1e-3);
});

test("poses and wheels blend between two steps", () => {
  using world = camber.createWorld();
  const car = world.spawn({}, { speed: 6 });
  const [pose, flat, wheels] = [car.pose(), car.pose2d(), car.wheels()];
  world.step(1 / 60);
  const body = camber.blendPose(pose, car.pose(), 0.5);
  near(body.position.z, 0.05, 1e-3);
  near(camber.blendPose2d(flat, car.pose2d(), 0.5).position.z, 0.05, 1e-3);
  const [wheel] = camber.blendWheels(wheels, car.wheels(), 0.5, body, 1 / 60);
  near(wheel.rolled - wheels[0].rolled, 0.05 / wheel.radius, 0.01);
});

test("distant vehicles take simpler models", () => {
  using world = camber.createWorld();
  const cars = world.spawnMany(
    {},
    [0, 70, 200, 210].map((x) => ({ position: { x, z: 0 } })),
  );
  using detail = camber.createLevelOfDetail(world, { fullWithin: 20, planarWithin: 100 });
  detail.enroll(cars);
  detail.release([cars[3]]);
  run(world, 0.5, () => detail.update([{ x: 0, z: 0 }]));
  assert.deepEqual(
    cars.map((car) => car.telemetry().model),
    ["full", "planar", "bicycle", "full"],
  );
});
