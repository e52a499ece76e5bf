// A paved square with one of everything. Players start in the middle, and +x is to their left.

import type { Camber } from "camber";
import { Group, MathUtils, type Mesh } from "three";
import { groundLettering, groundMesh, layers, solidMesh } from "../art/meshes.ts";
import { boundsAround, field, woods } from "../art/nature.ts";
import { colors, paints, surfaces } from "../art/palette.ts";
import { range } from "../art/random.ts";
import { circle, rectangle, shade, Shapes, type Point, type Spot, type Tint } from "../art/shapes.ts";
import { stepTime } from "../game/actor.ts";
import { Platforms } from "./platforms.ts";
import { addWalls, spawnProps } from "./props.ts";
import type { Stage } from "./stage.ts";

const side = 240;
const start = { x: 0, z: -60 };
const paving = "#7b8494";
const skidPad = { x: 70, z: -60, radius: 30 };
const ferry = { x: -80, z: 70, side: 12, height: 1.6, travel: 11, period: 26 };
const wall = { z: 100, length: 44 };

const slalom = range(8).map((i): Spot => [20, -40 + 16 * i]);
const crates = range(4).flatMap((row) => range(row + 1).map((i): Spot => [1.6 * (i - row / 2), 78 + 1.6 * row]));
const patches = surfaces.slice(1).map((surface, i) => ({ ...surface, tag: i + 1, x: -20 - 17 * i, z: -10 }));
const patchOutline = ({ x, z }: { x: number; z: number }) => rectangle(x, z, 15, 56);

const signs: [text: string, x: number, z: number][] = [
  ["JUMP", 0, 0],
  ["SLALOM", 20, -48],
  ["SKID PAD", skidPad.x, skidPad.z],
  ["CURBS", -45, -100],
  ["TURNTABLE", -90, -98],
  ["FERRY", ferry.x, 31],
  ["HANDBRAKE ON BOARD", ferry.x, 26],
  ["10°", 58, 22],
  ["20°", 82, 35],
  ["WALL", 0, 93],
  ...patches.map(({ name, x }): [string, number, number] => [name.toUpperCase(), x, -41]),
];

function pavement(): Mesh {
  const shapes = new Shapes().flat(rectangle(0, 0, side + 6, side + 6), colors.concrete);
  shapes.flat(rectangle(0, 0, side, side), paving);
  for (const i of range(side / 10 - 1)) {
    const [at, color] = [10 * (i + 1) - side / 2, shade(paving, 1.6)];
    shapes.flat(rectangle(at, 0, 0.14, side), color).flat(rectangle(0, at, side, 0.14), color);
  }
  // The wireframe has a grid of its own.
  return Object.assign(groundMesh(shapes, layers.pavement), { userData: { outlined: false } });
}

function paintwork(): Shapes {
  const shapes = new Shapes();
  for (const patch of patches) {
    shapes.flat(rectangle(patch.x, patch.z, 15.6, 56.6), colors.chalk).flat(patchOutline(patch), patch.color);
  }

  const around = (radius: number) => circle(skidPad.x, skidPad.z, radius, 72);
  shapes.band(around(skidPad.radius - 7), around(skidPad.radius + 7), () => colors.asphalt);
  shapes.band(around(skidPad.radius - 8), around(skidPad.radius - 7), (i) => (i % 2 ? colors.curb : colors.chalk));
  shapes.band(around(skidPad.radius + 7), around(skidPad.radius + 7.3), () => colors.chalk);
  shapes.band(around(skidPad.radius - 0.15), around(skidPad.radius + 0.15), (i) => (i % 2 ? colors.amber : undefined));

  shapes.flat(rectangle(0, 12, 14.6, 168.6), colors.chalk).flat(rectangle(0, 12, 14, 168), colors.asphalt);
  shapes.flat(rectangle(0, start.z + 4, 14, 0.5), colors.chalk);
  for (const i of range(4)) {
    const z = -46 + 10 * i;
    for (const x of [2.2, -2.2])
      shapes.flat(
        [
          [0, z + 2],
          [x, z],
          [x, z + 1.1],
          [0, z + 3.1],
        ],
        colors.amber,
      );
  }
  for (const [x, z] of slalom) shapes.band(circle(x, z, 0.9, 16), circle(x, z, 1.1, 16), () => colors.chalk);
  return shapes;
}

/** A solid with this profile of [z, height] points, and white edges. */
function addRamp(shapes: Shapes, x: number, width: number, profile: readonly Spot[], color: Tint) {
  const across = [-width / 2, 0.3 - width / 2, width / 2 - 0.3, width / 2];
  const rings = across.map((offset) => profile.map(([z, y]): Point => [x + offset, y, z]));
  const colorOf = (face: number, ring: number) => (ring === 1 ? shade(color, face % 2 ? 0.85 : 1) : colors.chalk);
  shapes.loft(rings, colorOf, colors.navy);
}

// prettier-ignore
function relief(): Shapes {
  const shapes = new Shapes();
  addRamp(shapes, 0, 9, [[10, 0], [14, 0.25], [18, 0.8], [22, 1.6], [28, 1.6], [50, 0]], paints.orange);

  const [height, top] = [6, 62];
  for (const [x, degrees] of [[58, 10], [82, 20]]) {
    const run = height / Math.tan(MathUtils.degToRad(degrees));
    addRamp(shapes, x, 24, [[top - run, 0], [top, height], [top + 14, height], [top + 14 + run, 0]], paints.teal);
  }

  for (const i of range(7)) {
    const [z, tall] = [-92 + 5 * i, 0.04 + 0.012 * i];
    const profile: Spot[] = [[z, 0], [z + 0.25, tall], [z + 0.85, tall], [z + 1.1, 0]];
    addRamp(shapes, i % 2 ? -42.5 : -47.5, 7, profile, i % 2 ? colors.amber : colors.curb);
  }

  for (const end of [1, -1]) {
    const edge = ferry.z + end * (ferry.travel + ferry.side / 2 + 0.05);
    const profile: Spot[] = [[edge, 0], [edge, ferry.height], [edge + end * 6, ferry.height], [edge + end * 18, 0]];
    addRamp(shapes, ferry.x, ferry.side, profile, paints.blue);
  }
  return shapes;
}

function wallBlocks(): Shapes {
  const shapes = new Shapes();
  for (const i of range(wall.length / 4))
    shapes.box([4 * i + 2 - wall.length / 2, 1, wall.z + 0.5], [4, 2, 1], i % 2 ? colors.chalk : colors.curb);
  return shapes;
}

export function testGround(camber: Camber): Stage {
  const bounds = boundsAround(0, 0, side, side);
  const [grass, ramps] = [field(bounds), solidMesh(relief())];
  const floor = groundMesh(new Shapes().flat(rectangle(0, 0, 20_000, 20_000), paving));
  const world = camber.createWorld({ ground: camber.threeGround(new Group().add(floor, ramps)) });
  for (const { friction, drag, tag, ...patch } of patches) {
    const outline = patchOutline(patch).map(([x, z]) => ({ x, z }));
    world.addZone(outline, { friction, drag, tag });
  }
  const footprint = rectangle(0, wall.z + 0.5, wall.length, 1);
  addWalls(world, [...footprint, footprint[0]]);

  const platforms = new Platforms(world);
  platforms.add(-90, -78, 20, 0.06, { angularVelocity: { x: 0, y: 0.45, z: 0 } });
  const shuttle = platforms.add(ferry.x, ferry.z, ferry.side, ferry.height);

  const object = new Group().add(
    grass,
    pavement(),
    groundMesh(paintwork()),
    ramps,
    solidMesh(wallBlocks()),
    platforms.object,
  );
  object.add(woods(bounds, 1100), ...signs.map(([text, x, z]) => groundLettering(text, x, z, 3.6, colors.chalk)));

  return {
    world,
    object,
    bounds,
    extras: [...spawnProps(world, "cone", slalom), ...spawnProps(world, "crate", crates)],
    viewHeight: 32,
    startOf: (seat) => ({ position: { x: start.x + [0, 3.5, -3.5, 0][seat], z: start.z - (seat === 3 ? 7 : 0) } }),
    beforeStep() {
      // A sine with its peaks cut off, so that the ferry waits at each end.
      const swing = 1.5 * Math.sin((2 * Math.PI * world.time) / ferry.period);
      const wanted = ferry.z + ferry.travel * (2 * MathUtils.smoothstep(swing, -1, 1) - 1);
      shuttle.set({ velocity: { x: 0, y: 0, z: (wanted - shuttle.get().pose.position.z) / stepTime } });
    },
    draw: (share) => platforms.draw(share),
  };
}
