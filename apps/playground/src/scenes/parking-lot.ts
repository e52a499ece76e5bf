// The lot's plan, and its scenery.

import { Group, type Mesh } from "three";
import { groundLettering, groundMesh, solidMesh } from "../art/meshes.ts";
import { boundsAround, field, trees, woods } from "../art/nature.ts";
import { colors, paints } from "../art/palette.ts";
import { range } from "../art/random.ts";
import { raised, rectangle, shade, Shapes, type Point, type Spot } from "../art/shapes.ts";

export const lot = { width: 56, length: 46 };
export const baySize = { width: 3.3, length: 5.6 };

export interface Bay {
  x: number;
  z: number;
  heading: number;
}

const row = (count: number, z: number, heading: number) =>
  range(count).map((i): Bay => ({ x: (i - (count - 1) / 2) * baySize.width, z, heading }));

export const bays = [...row(14, 19.8, 0), ...row(10, 3.8, Math.PI), ...row(10, -3.8, 0), ...row(14, -19.8, Math.PI)];

/** A planted strip between the middle rows. */
export const island = rectangle(0, 0, 10 * baySize.width, 1.4);

export function speedHumps(): Mesh {
  const shapes = new Shapes();
  const addHump = (x: number, z: number, heading: number) => {
    const section = (across: number) =>
      [0, 0.1, 0.14, 0.1, 0].map((height, i): Point => [across, height, 0.45 * (i - 2)]);
    const rings = range(10).map((i) => section(i - 4.5));
    shapes.at([x, 0, z], heading, () => shapes.loft(rings, (_, ring) => (ring % 2 ? colors.trim : colors.amber)));
  };
  for (const side of [1, -1]) {
    addHump(22.3 * side, 0, 0);
    addHump(0, 11.8 * side, Math.PI / 2);
  }
  return solidMesh(shapes);
}

function markings(): Shapes {
  const shapes = new Shapes().flat(rectangle(0, 0, lot.width + 7, lot.length + 7), "#d5cdbd");
  shapes.flat(rectangle(0, 0, lot.width, lot.length), colors.shoulder);
  for (const { x, z } of bays) shapes.flat(rectangle(x, z, baySize.width + 0.14, baySize.length), colors.chalk);
  for (const { x, z } of bays) shapes.flat(rectangle(x, z, baySize.width - 0.14, baySize.length), colors.asphalt);
  for (const side of [1, -1]) {
    for (const x of [-12, 12]) {
      shapes.at([x, 0, 11.8 * side], (side * Math.PI) / 2, () => {
        shapes.flat(rectangle(0, -0.6, 0.35, 1.8), colors.chalk);
        shapes.flat([[-0.7, 0.3], [0.7, 0.3], [0, 1.6]], colors.chalk); // prettier-ignore
      });
    }
  }
  return shapes;
}

function surroundings(): Shapes {
  const shapes = new Shapes().prism(island, 0, 0.3, colors.chalk).box([0, 0.45, 0], [32, 0.7, 0.9], colors.leaves[0]);
  for (const side of [1, -1]) {
    shapes.box([side * (lot.width / 2 + 0.5), 0.5, 0], [1, 1, lot.length + 2], colors.leaves[3]);
    shapes.box([0, 0.5, side * (lot.length / 2 + 0.5)], [lot.width, 1, 1], colors.leaves[3]);
  }

  // The hotel.
  const front = lot.length / 2 + 5;
  shapes.box([0, 6, front + 6], [44, 12, 12], "#f0d9b5");
  const tiers = range(6).map((i) => raised(rectangle(0, front + 6, 45.5 - 2.6 * i, 13.4 - 2.6 * i), 12 + 0.8 * i));
  shapes.loft(tiers, (_, tier) => shade("#c96f4a", tier % 2 ? 0.86 : 1));
  for (const i of range(30))
    shapes.box([4.2 * ((i % 10) - 4.5), 2.2 + 3.6 * Math.floor(i / 10), front], [2.2, 2.1, 0.2], shade("#4c7ba6", 0.8));
  const awningAt = (x: number): Point[] => [[x, 4.4, front], [x, 3.3, front - 3], [x, 3, front - 3], [x, 4, front]]; // prettier-ignore
  const awning = range(16).map((i) => awningAt(1.2 * (i - 7.5)));
  return shapes.loft(awning, (_, ring) => (ring % 2 ? colors.chalk : paints.red));
}

export function lotScenery(): Group {
  const grounds = boundsAround(0, 7, lot.width + 2, lot.length + 16);
  const planted = [-12, -4, 4, 12].map((x): Spot => [x, 0]);
  return new Group().add(
    field(grounds),
    groundMesh(markings()),
    groundLettering("VALET", -22.3, -10, 2.2, colors.amber),
    solidMesh(surroundings()),
    trees(planted, 0, 0.5),
    woods(grounds, 330, 45),
  );
}
