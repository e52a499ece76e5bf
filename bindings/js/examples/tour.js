// Cars, fleets, scenery, drivers and rollback, without a screen.

import { CamberError, load } from "camber";

const camber = await load();
const world = camber.createWorld();

/** @type {import("camber").Car} */
const pickup = { mass_kg: 2100, drive: "all", engine: { power_kw: 180 }, tires: { preset: "off-road" } };
const car = world.spawn(pickup, { model: "raycast", position: { x: 0, y: -20 }, speed: 15 });
car.retune(camber.withSetting(pickup, "suspension.frequency_hz", 1.2));
const toml = camber.toToml(pickup);
console.log(camber.readCar(toml));

for (const { key, unit, meaning } of camber.carFields.slice(1, 3)) console.log(key, unit, meaning);

try {
  world.spawn({ mass_kg: -5 });
} catch (error) {
  if (error instanceof CamberError) console.log(error.code, error.field, error.message);
}

const spawns = Array.from({ length: 100 }, (_, i) => ({ position: { x: 0, y: 5 * i } }));
const fleet = world.spawnMany("hatchback", spawns);
const controls = world.viewControls(fleet);
const { positions } = world.viewPoses(fleet);
controls.throttle.fill(1);
world.step(1);
console.log("the first is at", positions[0], positions[1], positions[2]);

world.addWall({ from: { x: 20, y: -30 }, to: { x: 20, y: -10 }, tag: 7 });
const hit = world.castRay({ from: car.pose().position, direction: { x: 1, y: 0, z: 0 }, ignored: car });
world.step(1);
for (const contact of world.events().contacts) {
  if (contact.vehicle === car) console.log(`hit ${contact.other} ${contact.otherTag}, ${hit.distance} m on`);
}

const snapshot = world.save();
world.step(1);
const bytes = world.toBytes(snapshot);
world.restore(snapshot);
world.restore(bytes);
console.log(world.hash());
world.dispose();

const track = camber.createTrack("heron-park");
const circuit = camber.createWorld({ ground: camber.trackGround(track) });
const line = camber.drivingLine(track);
const plan = camber.createPlan(line, camber.createSkill("racer"));
const entrants = [-10, -25].map((distance) => ({
  vehicle: circuit.spawn("racer", line.placementAt(distance)),
  driver: camber.createDriver(),
  plan,
}));
const traffic = camber.createTraffic();
while (entrants[0].driver.progress().laps < 1 && circuit.time < 300) {
  circuit.drive(entrants, 1 / 60, traffic);
  circuit.step(1 / 60);
}
console.log(`a lap took ${entrants[0].driver.progress().lastLap} s`);
