// Where to put a car on a level that nobody has described.

import type { Camber, Ground, World } from "camber";
import { Box3, Mesh, Triangle, Vector3, type Object3D } from "three";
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

const isMesh = (node: Object3D): node is Mesh => node instanceof Mesh;
const middleOf = (triangle: Triangle) => triangle.getMidpoint(new Vector3());
const facesUp = (triangle: Triangle) => Math.abs(triangle.getNormal(new Vector3()).y) > 0.9;
const directionOf = (heading: number) => new Vector3(Math.sin(heading), 0, Math.cos(heading));

/** An empty node named "start" or "spawn", which faces along its z. */
function markedStart(scene: Object3D, ground: Ground): Start | undefined {
  const marks: Object3D[] = [];
  scene.traverse((node) => {
    if (/^(start|spawn)$/i.test(node.name) && !isMesh(node) && node.children.length === 0) marks.push(node);
  });
  if (marks.length === 0) return undefined;
  const { x, y, z } = marks[0].getWorldPosition(new Vector3());
  const floor = ground.at({ x, z }, y + 1);
  if (!floor.found) return undefined;
  const ahead = marks[0].getWorldDirection(new Vector3());
  const start = { position: { x, z }, heading: Math.atan2(ahead.x, ahead.z) };
  return ground.at({ x, z }).height > floor.height ? { ...start, height: floor.height + 1 } : start;
}

/** Evenly picked triangles, at most about `count`, of those meshes that `wanted` takes. */
function sampleTriangles(scene: Object3D, count: number, wanted: (mesh: Mesh) => boolean): Triangle[] {
  const meshes = scene.getObjectsByProperty("isMesh", true).filter(isMesh).filter(wanted);
  const trianglesOf = ({ geometry }: Mesh) =>
    Math.floor((geometry.index ?? geometry.getAttribute("position")).count / 3);
  const every = Math.ceil(meshes.reduce((sum, mesh) => sum + trianglesOf(mesh), 0) / count);
  const picked: Triangle[] = [];
  let triangle = 0;
  for (const mesh of meshes) {
    const vertexAt = (corner: number) =>
      mesh.getVertexPosition(mesh.geometry.index?.getX(corner) ?? corner, new Vector3());
    for (; triangle < trianglesOf(mesh); triangle += every) {
      const [a, b, c] = [0, 1, 2].map((corner) => vertexAt(3 * triangle + corner).applyMatrix4(mesh.matrixWorld));
      picked.push(new Triangle(a, b, c));
    }
    triangle -= trianglesOf(mesh);
  }
  return picked;
}

/** Around most of the triangles: the part that was modeled with care, without the endless plane under it. */
function heartOf(scene: Object3D): Box3 {
  const points = sampleTriangles(scene, 2000, () => true).map(middleOf);
  const [xs, zs] = (["x", "z"] as const).map((axis) => Float64Array.from(points, (point) => point[axis]).sort());
  const corner = (share: number) => {
    const i = Math.floor(share * points.length);
    return new Vector3(xs[i], 0, zs[i]);
  };
  return new Box3(corner(0.05), corner(0.95));
}

const soundsLikeRoad = ({ name, material }: Mesh) =>
  [name, ...[material].flat().map((part) => part.name)].some((text) => /road|street|asphalt|tarmac/i.test(text));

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

/** The first flat place with a good run ahead, or else the one with the longest. */
function bestOf(places: Vector3[], world: World, ground: Ground): { start: Start; run: number } | undefined {
  let best: ReturnType<typeof bestOf>;
  for (const place of places) {
    if (!settle(ground, place)) continue;
    for (const heading of headings) {
      const run = clearRun(world, place, heading);
      if (!best || run > best.run) best = { start: { position: { x: place.x, z: place.z }, heading }, run };
    }
    if (best?.run === goodRun) break;
  }
  return best;
}

/** At the level's own mark, or else on a road, or else as near to its heart as will do. */
export function findStart(camber: Camber, scene: Object3D, ground: Ground): Start {
  const marked = markedStart(scene, ground);
  if (marked) return marked;

  const world = camber.createWorld({ ground });
  const onRoad = bestOf(sampleTriangles(scene, 500, soundsLikeRoad).filter(facesUp).map(middleOf), world, ground);
  const anywhere = [...placesIn(heartOf(scene), 1500), ...placesIn(new Box3().setFromObject(scene), 500)];
  const best = onRoad && onRoad.run >= goodRun / 3 ? onRoad : bestOf(anywhere, world, ground);
  world.dispose();
  if (best) return best.start;
  throw new Error(
    'it has no flat place as large as a car; export a level in meters with y up, or add an empty node named "start". ' +
      'If it is a car, put "wheel" in the name of each wheel',
  );
}
