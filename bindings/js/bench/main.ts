// Times the package beside jolt-physics, in one thread and one run.

import { parseArgs } from "node:util";
import { load } from "camber";
import loadJolt from "jolt-physics/wasm";
import loadSimdJolt from "jolt-physics/wasm-multithread";
import { camberFleet, referenceCar } from "./camber-fleet.ts";
import { joltFleet } from "./jolt-fleet.ts";
import type { Fleet, FleetMaker } from "./scene.ts";

const runs = Number(parseArgs({ options: { runs: { type: "string", default: "3" } } }).values.runs);
if (!Number.isInteger(runs) || runs < 1) throw new RangeError("--runs takes a whole number from 1");

const goal = { count: 1024, ratio: 10 };
const warmUpSteps = 60;
const blockCount = 24;
const blockSteps = 5;

/** Short blocks of a few cars need the fine clock; long ones need the one that stops while others run. */
function elapsedNs(work: () => void): number {
  const cpu = process.cpuUsage();
  const start = performance.now();
  work();
  const wallNs = (performance.now() - start) * 1e6;
  const { user, system } = process.cpuUsage(cpu);
  return wallNs < 1e6 ? wallNs : Math.min(wallNs, (user + system) * 1e3);
}

/** Drives a new fleet, and lowers the record of each block of steps that it beats. */
function runOnce(fleet: Fleet, count: number, bestNs: number[]): number {
  let step = 0;
  const drive = (steps: number) => {
    for (const end = step + steps; step < end; step++) fleet.step(step);
  };
  drive(warmUpSteps);
  bestNs.forEach(
    (best, block) =>
      (bestNs[block] = Math.min(
        best,
        elapsedNs(() => drive(blockSteps)),
      )),
  );
  const meanSpeed = Array.from({ length: count }, (_, i) => fleet.speedOf(i)).reduce((a, b) => a + b) / count;
  fleet.dispose();
  return meanSpeed;
}

function timeFleets(makers: Record<string, FleetMaker>, count: number) {
  const entrants = Object.entries(makers).map(([name, make]) => ({
    name,
    make,
    bestNs: new Array<number>(blockCount).fill(Infinity),
    speed: 0,
  }));
  // A few cars run more often, so that the engine has compiled its best code for them too.
  for (let run = 0; run < (count > 10_000 ? 1 : runs * Math.ceil(32 / count)); run++) {
    for (const entrant of entrants) entrant.speed = runOnce(entrant.make(count), count, entrant.bestNs);
  }
  return entrants.map(({ name, bestNs, speed }) => ({
    name,
    speed,
    ns: bestNs.reduce((a, b) => a + b) / (blockCount * blockSteps * count),
  }));
}

const camber = await load();
const [jolt, simdJolt] = [await loadJolt(), await loadSimdJolt()];
const makers: Record<string, FleetMaker> = {
  "full, with views": (count) => camberFleet(camber, count, "full", true),
  "full, a call a car": (count) => camberFleet(camber, count, "full", false),
  "raycast, with views": (count) => camberFleet(camber, count, "raycast", true),
  "planar, with views": (count) => camberFleet(camber, count, "planar", true),
  "bicycle, with views": (count) => camberFleet(camber, count, "bicycle", true),
  "Jolt, default build": (count) => joltFleet(jolt, count),
  "Jolt, SIMD build": (count) => joltFleet(simdJolt, count),
};

const row = (name: string, ...cells: string[]) =>
  console.log(name.padEnd(24) + cells.map((c) => c.padStart(18)).join(""));

for (const count of [goal.count, 8, 1]) {
  const timings = timeFleets(makers, count);
  const joltNs = Math.min(...timings.filter(({ name }) => name.startsWith("Jolt")).map(({ ns }) => ns));
  row(`\n${count} on a plane `, "ns a car a step", "× the faster Jolt", "mean speed, m/s");
  for (const { name, ns, speed } of timings) row(name, ns.toFixed(0), (joltNs / ns).toFixed(1), speed.toFixed(1));
  if (count === goal.count) {
    console.log(`The goal for full is ${goal.ratio} ×: ${joltNs / timings[0].ns >= goal.ratio ? "met" : "MISSED"}`);
  }
}

// One run is for a quick look, and this takes ten seconds.
if (runs > 1) {
  const [{ name, ns, speed }] = timeFleets({ "full, with views": makers["full, with views"] }, 100_000);
  row("\n100000 on a plane ", "ns a car a step", "mean speed, m/s");
  row(name, ns.toFixed(0), speed.toFixed(1));
}

const world = camber.createWorld();
const vehicle = world.spawn(referenceCar);
const snapshot = world.save();
const calls: Record<string, () => unknown> = {
  setControls: () => vehicle.setControls({ throttle: 0.5, steer: 0.1 }),
  pose: () => vehicle.pose(),
  telemetry: () => vehicle.telemetry(),
  wheels: () => vehicle.wheels(),
  events: () => world.events(),
  castRay: () => world.castRay({ from: { x: 9, y: 0, z: 1 } }),
  save: () => world.save(snapshot),
  restore: () => world.restore(snapshot),
  retune: () => vehicle.retune(referenceCar),
};
row("\nOne call, one car ", "ns");
for (const [name, call] of Object.entries(calls)) {
  const repeats = 100;
  const batch = () => {
    for (let i = 0; i < repeats; i++) call();
  };
  const bestNs = Math.min(...Array.from({ length: name === "retune" ? 20 : 300 }, () => elapsedNs(batch)));
  row(name, (bestNs / repeats).toFixed(0));
}
