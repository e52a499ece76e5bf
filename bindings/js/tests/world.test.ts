import assert from "node:assert/strict";
import { test } from "node:test";
import { gears, load, type Events } from "camber";
import { near, nearVector, run, square } from "./support.ts";

const camber = await load();

test("every model moves, and says which it is", () => {
  using world = camber.createWorld();
  const cars = world.spawnMany(
    {},
    camber.models.map((model, i) => ({ model, position: { x: 0, y: 10 * i }, speed: 10 })),
  );
  for (const car of cars) car.setControls({ throttle: 1 });
  run(world, 1);
  assert.deepEqual(
    cars.map((car) => car.telemetry().model),
    camber.models,
  );
  for (const car of cars) assert.ok(car.pose().position.x > 5);
  near(world.time, 1, 1e-6);
});

test("a dropped car falls by gravity, and lands with an event", () => {
  using world = camber.createWorld({ gravity: { x: 0, y: 0, z: -4 } });
  const car = world.spawn({}, { height: 10, tag: 2 ** 53 - 1 });
  run(world, 1);
  near(car.motion().velocity.z, -4, 0.05);
  const landings: Events["landings"] = [];
  run(world, 2, () => landings.push(...world.events().landings));
  assert.equal(landings[0].vehicle, car);
  assert.equal(landings[0].tag, 2 ** 53 - 1);
  near(landings[0].speed, Math.sqrt(2 * 4 * 9.4), 0.3);
});

test("the wheels carry the car and its load", () => {
  using world = camber.createWorld();
  const car = world.spawn("truck");
  car.addLoad({ mass: 1000 });
  run(world, 4);
  const wheels = car.wheels();
  assert.equal(wheels.length, 6);
  near(
    wheels.reduce((sum, { load }) => sum + load, 0),
    car.telemetry().mass * 9.81,
    1500,
  );
  const laden = car.telemetry().mass;
  car.clearLoads();
  near(laden - car.telemetry().mass, 1000, 0.1);
});

test("controls that are left out are released", () => {
  using world = camber.createWorld();
  const car = world.spawn();
  car.setControls({ brake: 1, gear: gears.reverse });
  assert.equal(car.telemetry().controls.gear, -1);
  car.setControls({ steer: 0.5 });
  const { brake, steer, gear } = car.telemetry().controls;
  assert.deepEqual([brake, steer, gear], [0, 0.5, gears.automatic]);
});

test("pushes change the velocity by impulse over mass", () => {
  using world = camber.createWorld();
  const ship = world.spawn({ mass_kg: 1000 }, { model: "ship", heading: Math.PI / 2 });
  ship.applyImpulse({ impulse: { x: 2000, y: 0, z: 0 }, frame: "body" });
  ship.applyForce({ force: { x: 60_000, y: 0, z: 0 } });
  world.step(1 / 60);
  nearVector(ship.motion().velocity, { x: 1, y: 2, z: 0 }, 1e-3);
});

test("a grab drags a brick to the pointer, until it lets go", () => {
  using world = camber.createWorld();
  const brick = world.spawn({}, { model: "brick" });
  brick.setGrab({ target: { x: 3, y: -4 } });
  run(world, 3);
  brick.setGrab(null);
  nearVector(brick.pose2d().position, { x: 3, y: -4, z: 0 }, 0.1);
  brick.teleport({ position: { x: 50, y: 0 }, speed: 0 });
  run(world, 1);
  near(brick.pose().position.x, 50, 0.01);
});

test("a vehicle keeps its momentum through a change of model and of tune", () => {
  using world = camber.createWorld();
  const car = world.spawn("roadster", { speed: 20 });
  car.setModel("classic");
  car.retune("truck");
  assert.equal(car.telemetry().model, "classic");
  assert.equal(car.car().mass_kg, camber.readCar("truck").mass_kg);
  near(car.telemetry().forwardSpeed, 20, 1e-3);
});

test("a clone or a copied state goes on as the original does", () => {
  using world = camber.createWorld();
  const filter = { hits: ~1 };
  const car = world.spawn({}, { speed: 10, filter });
  car.setControls({ throttle: 1, steer: 0.2 });
  run(world, 0.5);
  const [clone, other] = [car.clone(), world.spawn({}, { filter })];
  other.setState(car.state());
  run(world, 0.5);
  assert.equal(world.hash([clone]), world.hash([car]));
  assert.deepEqual(other.motion(), car.motion());
});

test("walls, sensors and other cars are told of in events and found by rays", () => {
  using world = camber.createWorld();
  const car = world.spawn({}, { model: "planar", speed: 15 });
  const wall = world.addWall({ from: { x: 20, y: -9 }, to: { x: 20, y: 9 }, tag: 7 });
  const sensor = world.addSensor(square(10, 0, 2), 8);
  const ahead = { from: { x: -10, y: 0, z: 0.5 }, direction: { x: 1, y: 0, z: 0 } };
  const [first, second] = world.castRays([ahead, { ...ahead, ignored: car }]);
  assert.equal(first.vehicle, car);
  assert.deepEqual([second.kind, second.tag, second.distance, second.vehicle], ["wall", 7, 30, undefined]);

  const seen: Events[] = [];
  run(world, 2, () => seen.push(world.events()));
  const crossings = seen.flatMap(({ sensors }) => sensors);
  assert.deepEqual(
    crossings.map(({ entered, sensorTag }) => [entered, sensorTag]),
    [
      [true, 8],
      [false, 8],
    ],
  );
  assert.equal(crossings[0].sensor, sensor);
  const [contact] = seen.flatMap(({ contacts }) => contacts);
  assert.deepEqual([contact.other, contact.otherTag, contact.otherVehicle], ["wall", 7, undefined]);
  nearVector(contact.normal, { x: -1, y: 0, z: 0 }, 1e-4);

  wall.remove();
  assert.equal(world.castRay({ ...ahead, targets: { vehicles: false } }).kind, "nothing");
});

test("zones, platforms and the playfield come and go", () => {
  using world = camber.createWorld();
  const zone = world.addZone(square(0, 0, 5), { friction: 0.25, tag: 3 });
  assert.deepEqual(world.groundAt({ x: 1, y: 1 }).surface, { friction: 0.25, drag: 0, tag: 3 });
  zone.remove();
  assert.equal(world.groundAt({ x: 1, y: 1 }).surface.friction, 1);

  const lift = world.addPlatform({ pose: { position: { x: 40, y: 0, z: 1 } }, size: { x: 8, y: 8, z: 1 } });
  lift.set({ velocity: { x: 0, y: 0, z: 2 } });
  const car = world.spawn({}, { model: "ship", speed: 30, heading: Math.PI });
  world.setPlayfield({ min: { x: -10, y: -10 }, max: { x: 10, y: 10 } });
  run(world, 1);
  near(lift.get().pose.position.z, 3, 1e-4);
  near(world.groundAt({ x: 40, y: 0 }).height, 3.5, 1e-4);
  assert.ok(car.motion().velocity.x > 0);
  world.setPlayfield(null);
  run(world, 3);
  assert.ok(car.pose().position.x > 10);
});

test("a rollback replays to the same bits, and brings back the same objects", () => {
  using world = camber.createWorld();
  const [car, other] = world.spawnMany({}, [{ speed: 20 }, { position: { x: 15, y: 0.5 } }]);
  using snapshot = world.save();
  run(world, 2);
  const hash = world.hash();
  other.remove();
  assert.equal(world.vehicle(other.id), undefined);
  world.restore(snapshot);
  run(world, 2);
  assert.equal(world.hash(), hash);
  assert.equal(world.vehicles()[0], car);
  assert.equal(world.vehicle(other.id), other);
});

test("bytes carry a world to another instance, whole and as changes", async () => {
  using world = camber.createWorld();
  const car = world.spawn("rally", { speed: 20 });
  using peer = (await load()).createWorld();
  peer.restore(world.toBytes());
  using since = world.save();
  run(world, 1);
  peer.restore(world.toBytes(since));
  assert.equal(peer.hash(), world.hash());
  assert.deepEqual(peer.vehicle(car.id)?.telemetry(), car.telemetry());
});
