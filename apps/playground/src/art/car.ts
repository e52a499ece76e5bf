// A whole car: its coachwork, lights and trim.

import * as THREE from "three";
import type { Dimensions } from "../game/dimensions.ts";
import type { BodyStyle, Extra } from "./car-styles.ts";
import { addCabin, addLowerBody, bothSides, Lines } from "./coachwork.ts";
import { colors } from "./palette.ts";
import { Shapes, type Point } from "./shapes.ts";

export function carShapes(size: Dimensions, style: BodyStyle, paint: string): { body: Shapes; brakeLights: Shapes } {
  const [body, brakeLights] = [new Shapes(), new Shapes()];
  const lines = new Lines(size, style);
  addLowerBody(body, lines, paint);
  if (style.roof === "open") addCockpit(body, lines);
  else addCabin(body, lines, paint);
  addNose(body, lines);
  addTail(body, brakeLights, lines);
  addMirrors(body, lines, paint);
  for (const extra of style.extras) extras[extra](body, lines, paint);
  return { body, brakeLights };
}

function addNose(shapes: Shapes, lines: Lines) {
  const { unit: u, size } = lines;
  const z = size.length / 2;
  const [width, top] = [lines.halfWidthAt(z), lines.deckAt(z)];
  const face = top - size.clearance;
  shapes.box([0, size.clearance + 0.42 * face, z], [1.0 * width, 0.42 * face, 0.03 * u], colors.trim);
  shapes.box([0, size.clearance + 0.02 * u, z - 0.1 * u], [2.02 * width, 0.05 * u, 0.3 * u], colors.trim);
  for (const side of bothSides)
    shapes.box([side * 0.74 * width, top - 0.03 * u, z - 0.07 * u], [0.32 * u, 0.11 * u, 0.18 * u], colors.headlight);
}

function addTail(shapes: Shapes, brakeLights: Shapes, lines: Lines) {
  const { unit: u, size } = lines;
  const z = -size.length / 2;
  const [width, lamps] = [lines.halfWidthAt(z), lines.deckAt(z) - 0.12 * u];
  const bumper = lines.floorAt(z) + 0.04 * u;
  shapes.box([0, lamps, z], [1.8 * width, 0.15 * u, 0.02 * u], colors.trim);
  shapes.box([0, bumper, z + 0.05 * u], [1.5 * width, 0.13 * u, 0.18 * u], colors.trim);
  shapes.box([0, (lamps + bumper) / 2, z], [0.36 * u, 0.09 * u, 0.03 * u], colors.chalk);
  for (const side of bothSides) {
    const lamp: Point = [side * 0.6 * width, lamps, z];
    shapes.box(lamp, [0.5 * width, 0.085 * u, 0.04 * u], colors.taillight);
    brakeLights.box(lamp, [0.53 * width, 0.1 * u, 0.06 * u], "#ff7a5c");
    if (size.redline) shapes.add(disc(0.05 * u, 0.14 * u).translate(side * 0.55 * width, bumper, z), colors.steel);
  }
}

function addMirrors(shapes: Shapes, lines: Lines, paint: string) {
  const { unit: u, halfWidth, style } = lines;
  const z = lines.zAt(style.cabin[3]) - 0.35 * u;
  for (const side of bothSides)
    shapes.box([side * 0.94 * halfWidth, lines.deckAt(z) + 0.07 * u, z], [0.18 * u, 0.085 * u, 0.09 * u], paint);
}

function addCockpit(shapes: Shapes, lines: Lines) {
  const { unit: u, halfWidth, style } = lines;
  const [rear, , screenTop, front] = style.cabin.map((along) => lines.zAt(along));
  const deck = Math.max(lines.deckAt(rear), lines.deckAt(front));
  shapes.box([0, deck - 0.07 * u, (rear + front) / 2], [1.5 * halfWidth, 0.2 * u, front - rear], colors.trim);
  const screenAt = (side: number): Point[] => [
    [side * 0.8 * halfWidth, deck, front + 0.05 * u],
    [side * 0.8 * halfWidth, deck, front - 0.03 * u],
    [side * 0.68 * halfWidth, deck + 0.33 * u, screenTop],
    [side * 0.68 * halfWidth, deck + 0.35 * u, screenTop + 0.04 * u],
  ];
  shapes.loft(bothSides.map(screenAt), (side) => (side % 2 ? "#5f86a8" : colors.steel), colors.steel);
  for (const side of bothSides)
    shapes.box([side * 0.36 * u, deck + 0.1 * u, rear + 0.14 * u], [0.42 * u, 0.26 * u, 0.14 * u], "#c08a52");
  const helmet = new THREE.IcosahedronGeometry(0.16 * u, 1).translate(0.36 * u, deck + 0.27 * u, rear + 0.38 * u);
  shapes.add(helmet, colors.chalk);
  shapes.box([0.36 * u, deck + 0.06 * u, rear + 0.36 * u], [0.42 * u, 0.16 * u, 0.24 * u], colors.navy);
}

/** A short cylinder along z. */
const disc = (radius: number, depth: number) =>
  new THREE.CylinderGeometry(radius, radius, depth, 12).rotateX(Math.PI / 2);

const extras: Record<Extra, (shapes: Shapes, lines: Lines, paint: string) => void> = {
  // The coachwork paints them.
  stripes: () => undefined,
  wing(shapes, lines, paint) {
    const { unit: u, halfWidth } = lines;
    const z = lines.zAt(0.05);
    const y = lines.deckAt(z) + 0.32 * u;
    shapes.box([0, y, z], [1.9 * halfWidth, 0.035 * u, 0.36 * u], colors.trim);
    for (const side of bothSides) {
      shapes.box([side * 0.45 * halfWidth, y - 0.17 * u, z + 0.05 * u], [0.04 * u, 0.34 * u, 0.16 * u], colors.trim);
      shapes.box([side * 0.95 * halfWidth, y, z], [0.03 * u, 0.18 * u, 0.44 * u], paint);
    }
  },
  lip(shapes, lines) {
    const { unit: u, halfWidth } = lines;
    const z = lines.zAt(0.02);
    const y = lines.deckAt(z);
    const edgeAt = (side: number): Point[] => [
      [side * 0.82 * halfWidth, y + 0.02 * u, z + 0.2 * u],
      [side * 0.82 * halfWidth, y + 0.08 * u, z - 0.1 * u],
      [side * 0.8 * halfWidth, y + 0.01 * u, z - 0.06 * u],
    ];
    shapes.loft(bothSides.map(edgeAt), colors.trim);
  },
  roofSpoiler(shapes, lines) {
    const { unit: u, halfWidth, roofHeight, style } = lines;
    const size: Point = [2.05 * style.roofWidth * halfWidth, 0.04 * u, 0.3 * u];
    shapes.box([0, roofHeight - 0.03 * u, lines.zAt(style.cabin[1]) - 0.1 * u], size, colors.trim);
  },
  scoop(shapes, lines) {
    const z = lines.zAt((lines.style.cabin[3] + 0.92) / 2);
    shapes.box(
      [0, lines.deckAt(z) + 0.03 * lines.unit, z],
      [0.5 * lines.unit, 0.1 * lines.unit, 0.42 * lines.unit],
      colors.trim,
    );
  },
  lamps(shapes, lines) {
    const { unit: u, size } = lines;
    const z = size.length / 2;
    for (const side of bothSides)
      shapes.add(disc(0.11 * u, 0.12 * u).translate(side * 0.2 * u, lines.deckAt(z), z), colors.headlight);
  },
  roundel(shapes, lines) {
    const y = (lines.deckAt(0) + lines.size.clearance) / 2 + 0.02 * lines.unit;
    const through = disc(0.17 * lines.unit, 2.01 * lines.halfWidth).rotateY(Math.PI / 2);
    shapes.add(through.translate(0, y, 0), colors.chalk);
  },
  cargo(shapes, lines, paint) {
    const { halfWidth, roofHeight, unit: u } = lines;
    const [rear, front] = [lines.zAt(0), lines.zAt(0.715)];
    const [floor, z] = [lines.deckAt(rear), (rear + front) / 2];
    shapes.box([0, (floor + roofHeight) / 2, z], [2 * halfWidth, roofHeight - floor, front - rear], colors.chalk);
    shapes.box([0, floor + 0.4 * u, z], [2.02 * halfWidth, 0.25 * u, front - rear + 0.02 * u], paint);
  },
};
