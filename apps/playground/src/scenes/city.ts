// A grid of blocks. Cars circle each block clockwise, so neighbors make two-way streets and no paths cross.

import { Group } from "three";
import { groundMesh, layers, solidMesh } from "../art/meshes.ts";
import { boundsAround, field, trees } from "../art/nature.ts";
import { colors } from "../art/palette.ts";
import { between, oneOf, range, seed } from "../art/random.ts";
import { circle, rectangle, shade, Shapes, type Spot } from "../art/shapes.ts";

const [columns, rows] = [10, 20];
/** From one block's middle to the next, in m. */
export const pitch = 100;
/** The lane is a square with round corners: its distance from the block's middle, and their radius, in m. */
export const lane = { reach: 43.5, radius: 14 };
const sidewalkReach = 40;
export const buildingReach = 34;

export const blocks = range(columns * rows).map((i): Spot => [
  pitch * ((i % columns) - (columns - 1) / 2),
  pitch * (Math.floor(i / columns) - (rows - 1) / 2),
]);

export const cityBounds = boundsAround(0, 0, columns * pitch + 20, rows * pitch + 20);

function roundedSquare(reach: number): Spot[] {
  const straight = lane.reach - lane.radius;
  const arc = circle(0, 0, reach - straight, 32);
  return range(4).flatMap((quarter) =>
    range(9).map((i): Spot => {
      const [x, z] = arc[(8 * quarter + i) % 32];
      return [x + (quarter < 2 ? straight : -straight), z + (quarter % 3 === 0 ? straight : -straight)];
    }),
  );
}

function addStreets(shapes: Shapes) {
  const divider = lane.reach + 2.6;
  shapes.flat(roundedSquare(sidewalkReach + 0.4), colors.chalk).flat(roundedSquare(sidewalkReach), "#c9c4b8");
  for (const quarter of range(4)) {
    shapes.at([0, 0, 0], (quarter * Math.PI) / 2, () => {
      shapes.flat(rectangle(pitch / 2 - 0.15, 0, 0.14, 60), colors.amber);
      for (const dash of range(8)) shapes.flat(rectangle(divider, 7.5 * (dash - 3.5), 0.16, 3), colors.chalk);
      for (const bar of range(6))
        for (const z of [-32.5, 32.5]) shapes.flat(rectangle(41.6 + 1.52 * bar, z, 0.75, 3), colors.chalk);
    });
  }
}

const facades = ["#f0d9b5", "#e7a882", "#d97b5f", "#f2efe6", "#9fb9cf", "#c8d3bd", "#e9c46a"];

/** The top-down view sees little else of a building. */
function addRoofClutter(shapes: Shapes) {
  shapes.box([8, 1.3, 8], [between(5, 9), 2.6, between(5, 9)], colors.concrete, colors.chalk);
  for (const i of range(3))
    shapes
      .box([11 - 3.4 * i, 0.6, -10], [2.2, 1.2, 2.2], colors.steel)
      .flat(circle(11 - 3.4 * i, -10, 0.8, 8), colors.navy, 1.25);
  const use = oneOf(["panels", "garden", "pool"]);
  if (use === "panels") for (const i of range(7)) shapes.box([-7, 0.4, 3.6 * (i - 3)], [11, 0.3, 2.4], "#27467c");
  else
    shapes
      .box([-7, 0.2, 0], [12, 0.4, 24], "#e8dcc0")
      .flat(rectangle(-7, 0, 9.5, 21), use === "pool" ? "#4cc3e6" : colors.verge, 0.5);
}

function addBuilding(shapes: Shapes, [x, z]: Spot) {
  const [side, floors, facade] = [buildingReach - 1, Math.floor(between(2, 7)), oneOf(facades)];
  const height = 3.6 * floors + 1.2;
  shapes.box([x, height / 2, z], [side, height, side], facade);
  shapes.flat(rectangle(x, z, side - 1.6, side - 1.6), shade("#8b8f98", between(0.7, 1.3)), height + 0.08);
  shapes.at([x, height + 0.1, z], (Math.PI / 2) * oneOf(range(4)), () => addRoofClutter(shapes));
  // Glass runs right through the building, between piers that do too.
  for (const floor of range(floors)) {
    const y = 3.6 * floor + 2.2;
    shapes
      .box([x, y, z], [side + 0.2, 1.8, side - 3], "#3d5a7a")
      .box([x, y, z], [side - 3, 1.8, side + 0.2], "#3d5a7a");
  }
  for (const pier of [-9, -3, 3, 9]) {
    const y = height / 2 - 0.3;
    shapes
      .box([x + pier, y, z], [1.2, 2 * y, side + 0.5], facade)
      .box([x, y, z + pier], [side + 0.5, 2 * y, 1.2], facade);
  }
}

/** The blocks are copies of a few, each a mesh of its own so that those out of sight are skipped. */
export function cityScenery(): Group {
  const { min, max } = cityBounds;
  const asphalt = new Shapes().flat(rectangle(0, 0, max.x - min.x, max.z - min.z), colors.asphalt);
  const city = new Group().add(field(cityBounds), groundMesh(asphalt, layers.pavement));

  const streets = new Shapes();
  addStreets(streets);
  const corners = rectangle(0, 0, buildingReach + 1, buildingReach + 1);
  const avenue = [-20, 0, 20].flatMap((along) => [37.3, -37.3].flatMap((out): Spot[] => [[along, out], [out, along]])); // prettier-ignore
  const [paint, avenueTrees] = [groundMesh(streets), trees(avenue, 0, 0.75)];
  seed(9);
  const kinds = range(12).map(() => {
    const shapes = new Shapes();
    for (const corner of corners) addBuilding(shapes, corner);
    return new Group().add(solidMesh(shapes), paint.clone(), avenueTrees.clone());
  });
  for (const [x, z] of blocks) city.add(oneOf(kinds).clone().translateX(x).translateZ(z));
  return city;
}
