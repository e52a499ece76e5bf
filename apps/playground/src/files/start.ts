// Where to put a car on a level that nobody has described.

import type { Camber, Ground, World } from "camber";
import { Box3, Mesh, Vector3, type BufferGeometry, type Object3D } from "three";
import type { Start } from "./dropped.ts";

// In meters.
const halfLength = 2.5;
const halfWidth = 1.2;
const stride = 2.5;
const goodRun = 60;
const maxBump = 0.12;

const maxStartSlope = 0.1;
const maxRunSlope = 0.3;
const headings = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);

const directionOf = (heading: number) => new Vector3(Math.sin(heading), 0, Math.cos(heading));

/** An empty node named "start" or "spawn", which faces along its z. */
function markedStart(scene: Object3D, ground: Ground): Start | undefined {
  const marks: Object3D[] = [];
  scene.traverse((node) => {
    if (/^(start|spawn)$/i.test(node.name) && !(node instanceof Mesh) && node.children.length === 0) marks.push(node);
  });
  if (marks.length === 0) return undefined;
  const { x, y, z } = marks[0].getWorldPosition(new Vector3());
  const floor = ground.at({ x, z }, y + 1);
  if (!floor.found) return undefined;
  const ahead = marks[0].getWorldDirection(new Vector3());
  const start = { position: { x, z }, heading: Math.atan2(ahead.x, ahead.z) };
  return ground.at({ x, z }).height > floor.height ? { ...start, height: floor.height + 1 } : start;
}

/** Around most of the vertices: the part that was modeled with care, without the endless plane under it. */
function heartOf(scene: Object3D): Box3 {
  const points: Vector3[] = [];
  scene.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const position = (node.geometry as BufferGeometry).getAttribute("position");
    for (let i = 0; i < position.count; i += position.count > 64 ? 13 : 1) {
      points.push(new Vector3().fromBufferAttribute(position, i).applyMatrix4(node.matrixWorld));
    }
  });
  const [xs, zs] = (["x", "z"] as const).map((axis) => Float64Array.from(points, (point) => point[axis]).sort());
  const corner = (share: number) => {
    const i = Math.floor(share * points.length);
    return new Vector3(xs[i], 0, zs[i]);
  };
  return new Box3(corner(0.05), corner(0.95));
}

/** Evenly over a box, from its middle outward, as the seeds of a sunflower lie. */
function placesIn(box: Box3, count: number): Vector3[] {
  const [center, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return Array.from({ length: count }, (_, i) =>
    directionOf(i * goldenAngle)
      .multiply(size)
      .multiplyScalar(Math.sqrt(i / count / 2))
      .add(center),
  );
}

/** Whether a car could stand there, whichever way it faces. It lifts the place onto the ground. */
function settle(ground: Ground, place: Vector3): boolean {
  const { found, height, normal } = ground.at(place);
  place.y = height;
  if (!found || Math.hypot(normal.x, normal.z) > maxStartSlope) return false;
  return headings.every((heading, i) => {
    const offset = directionOf(heading).multiplyScalar(i % 2 === 0 ? halfLength : halfWidth);
    const around = ground.at(place.clone().add(offset));
    return around.found && Math.abs(around.height - height + offset.dot(normal)) < maxBump;
  });
}

/** How far one wheel can roll before a wall, an edge or a steep slope. */
function runOf(world: World, from: Vector3, direction: Vector3, limit: number): number {
  const bumperHeight = 0.4;
  let at = from.clone().setY(from.y + bumperHeight);
  for (let run = 0; run < limit; run += stride) {
    const next = at.clone().addScaledVector(direction, stride);
    const { found, height } = world.groundAt(next, at.y + stride);
    next.y = height + bumperHeight;
    if (!found || Math.abs(next.y - at.y) > maxRunSlope * stride) return run;
    if (world.castRay({ from: at, direction: next.clone().sub(at), reach: stride }).kind !== "nothing") return run;
    at = next;
  }
  return limit;
}

function clearRun(world: World, place: Vector3, heading: number): number {
  const [ahead, left] = [directionOf(heading), directionOf(heading + Math.PI / 2)];
  return [0, halfWidth, -halfWidth].reduce(
    (limit, side) => runOf(world, place.clone().addScaledVector(left, side), ahead, limit),
    goodRun,
  );
}

/** The flat place nearest the heart of the level that has a good run ahead, or else the one with the longest. */
export function findStart(camber: Camber, scene: Object3D, ground: Ground): Start {
  const marked = markedStart(scene, ground);
  if (marked) return marked;

  const world = camber.createWorld({ ground });
  let best: { start: Start; run: number } | undefined;
  for (const place of [...placesIn(heartOf(scene), 1500), ...placesIn(new Box3().setFromObject(scene), 500)]) {
    if (!settle(ground, place)) continue;
    for (const heading of headings) {
      const run = clearRun(world, place, heading);
      if (!best || run > best.run) best = { start: { position: { x: place.x, z: place.z }, heading }, run };
    }
    if (best?.run === goodRun) break;
  }
  world.dispose();
  if (best) return best.start;
  throw new Error(
    'it has no flat place as large as a car; export a level in meters with y up, or add an empty node named "start". ' +
      'If it is a car, put "wheel" in the name of each wheel',
  );
}
