// The road, and what stands beside it, for any track.

import { Group, type Object3D } from "three";
import { groundMesh, lettering, solidMesh } from "../art/meshes.ts";
import { trees } from "../art/nature.ts";
import { colors, paints } from "../art/palette.ts";
import { between, oneOf, range, seed } from "../art/random.ts";
import { rectangle, shade, Shapes, type Point, type Spot, type Tint } from "../art/shapes.ts";
import { beside, headingAt, type Station } from "./roadway.ts";

/** From the white line to the grass, and to the fence, in m. */
export const shoulder = 1.3;
export const runOff = 11;

const sides = [1, -1];
const isBend = ({ curvature }: Station) => Math.abs(curvature) > 1 / 190;

/** Each coat is narrower than the last, so the road stays whole where it crosses itself. */
export function roadPaint(stations: readonly Station[]): Object3D {
  const shapes = new Shapes();
  const coat = (beyond: number, colorAt: (index: number) => Tint) => {
    const [left, right] = sides.map((side) => stations.map((station) => beside(station, side, beyond)));
    shapes.band(left, right, colorAt);
  };
  coat(runOff, (i) => shade(colors.verge, i % 8 < 4 ? 1 : 0.86));
  coat(shoulder + 0.5, () => "#b9b27c");
  coat(shoulder, (i) => (isBend(stations[i]) ? [colors.curb, colors.chalk][i % 2] : colors.shoulder));
  coat(0, () => colors.chalk);
  coat(-0.22, () => colors.asphalt);

  atStart(shapes, stations[0], (left, right) => {
    const square = (left + right) / 16;
    for (const i of range(48)) {
      const [column, row] = [i % 16, Math.floor(i / 16)];
      const outline = rectangle((column + 0.5) * square - right, row * square, square, square);
      shapes.flat(outline, (column + row) % 2 ? colors.trim : colors.chalk);
    }
  });
  for (const slot of range(10)) {
    atStart(shapes, stations[stations.length - 3 * (slot + 1)], (left) => {
      const x = 0.42 * left * sides[slot % 2];
      shapes.flat(rectangle(x, 0, 2.8, 0.2), colors.chalk);
      for (const side of sides) shapes.flat(rectangle(x + 1.3 * side, -0.6, 0.2, 1.2), colors.chalk);
    });
  }
  return groundMesh(shapes);
}

/** Builds with z along the road, and gives its widths. */
function atStart(shapes: Shapes, station: Station, build: (left: number, right: number) => void) {
  shapes.at([station.center.x, 0, station.center.y], headingAt(station), () =>
    build(station.leftWidth, station.rightWidth),
  );
}

export interface FencePanel {
  ends: [Spot, Spot];
  station: Station;
  side: number;
  index: number;
}

export function fenceMesh(panels: readonly FencePanel[]): Object3D {
  const shapes = new Shapes();
  for (const { ends, station, side, index } of panels) {
    const [[ax, az], [bx, bz]] = ends;
    const length = Math.hypot(bx - ax, bz - az);
    shapes.at([(ax + bx) / 2, 0, (az + bz) / 2], Math.atan2(bx - ax, bz - az), () => {
      const outsideOfBend = isBend(station) && station.curvature * side < 0;
      if (outsideOfBend) {
        shapes.box([0.4 * side, 0.55, 0], [0.8, 1.1, length], index % 2 ? paints.blue : colors.chalk);
      } else {
        shapes.box([0.06 * side, 0.62, 0], [0.12, 0.42, length], colors.steel);
        shapes.box([0.2 * side, 0.42, 0], [0.16, 0.84, 0.16], paints.graphite);
      }
    });
  }
  return solidMesh(shapes);
}

/** A bridge over the road, with a banner that faces the cars. */
export function gantry(station: Station, text: string, color: string): Object3D {
  const shapes = new Shapes();
  const [left, right] = [station.leftWidth + runOff + 1, station.rightWidth + runOff + 1];
  for (const x of [left, -right]) shapes.box([x, 4.2, 0], [0.9, 8.4, 0.9], colors.chalk);
  for (const y of [6.6, 8.2]) shapes.box([(left - right) / 2, y, 0], [left + right, 0.3, 0.5], colors.chalk);
  shapes.box([0, 7.4, 0], [17, 2.7, 0.8], colors.navy).box([0, 6, 0], [17, 0.22, 0.85], color);
  const banner = lettering(text, 2.5, "white");
  banner.position.set(0, 7.4, -0.5);
  banner.rotation.y = Math.PI;
  banner.material.emissive.set("#999");

  const group = new Group().add(solidMesh(shapes), banner);
  group.position.set(station.center.x, 0, station.center.y);
  group.rotation.y = headingAt(station);
  return group;
}

/** How far a building beside the road reaches behind the fence, and how long it is, in m. */
export const plot = { depth: 16, length: 36 };

export function buildings(sites: readonly { station: Station; side: number }[]): Object3D {
  seed(6);
  const shapes = new Shapes();
  for (const { station, side } of sites) {
    const [x, z] = beside(station, side, runOff + 3);
    // Each is built with its back to +x.
    shapes.at([x, 0, z], headingAt(station) + (side > 0 ? 0 : Math.PI), () => (side > 0 ? addPits : addStand)(shapes));
  }
  return solidMesh(shapes);
}

function addStand(shapes: Shapes) {
  const length = plot.length - 3;
  for (const row of range(7)) {
    const [x, top] = [0.7 + 1.4 * row, 1.2 + 0.75 * row];
    shapes.box([x, top / 2, 0], [1.4, top, length], colors.concrete);
    for (const seat of range(32).filter(() => between(0, 1) < 0.7)) {
      shapes.box([x, top + 0.35, seat - 15.5], [0.45, 0.7, 0.55], oneOf(Object.values(paints)));
      shapes.box([x, top + 0.85, seat - 15.5], [0.3, 0.3, 0.3], oneOf(["#f0c29b", "#c68a5e", "#7a4e32"]));
    }
  }
  const roofAt = (z: number): Point[] => [[-0.5, 10.4, z], [10.5, 9, z], [10.5, 8.6, z], [-0.5, 10.2, z]]; // prettier-ignore
  const roof = range(12).map((i) => roofAt(3 * i - length / 2));
  shapes.loft(roof, (_, ring) => (ring % 2 ? colors.chalk : colors.curb));
  for (const z of [-16, 0, 16]) shapes.box([9.9, 4.4, z], [0.4, 8.8, 0.4], colors.chalk);
}

function addPits(shapes: Shapes) {
  const { length } = plot;
  shapes.box([6, 2.2, 0], [10, 4.4, length], colors.chalk).box([7, 5.7, 0], [8, 2.6, length - 2], "#4c7ba6");
  shapes.box([6.2, 7.2, 0], [11, 0.4, length], colors.chalk, colors.concrete);
  for (const bay of range(6)) {
    const z = 6 * bay - 15;
    shapes.box([1, 1.5, z], [0.1, 3, 4.8], colors.navy).box([1, 3.5, z], [0.2, 0.6, 4.8], oneOf(Object.values(paints)));
    shapes.box([3, 5.7, z], [0.15, 2.6, 0.2], colors.chalk);
  }
}

/** Clumps of trees on both sides, wherever there is room. */
export function forest(stations: readonly Station[], isFree: (spot: Spot) => boolean): Object3D {
  seed(7);
  const spots = range(230).flatMap(() => {
    const [x, z] = beside(oneOf(stations), oneOf(sides), runOff + 8 + 110 * between(0, 1) ** 2);
    return range(7).map((): Spot => [x + between(-15, 15), z + between(-15, 15)]);
  });
  return trees(spots.filter(isFree), 0.5, 1.15);
}
