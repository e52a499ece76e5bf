// A car's body, lofted to fit its own hull and axles. Its origin is the ground under the hull's middle.

import { MathUtils } from "three";
import type { Dimensions } from "../game/dimensions.ts";
import type { BodyStyle } from "./car-styles.ts";
import { colors } from "./palette.ts";
import type { Point, Shapes } from "./shapes.ts";
import { tireWidth } from "./wheel.ts";

export const bothSides = [1, -1];

/** Where the surfaces of one body lie. */
export class Lines {
  readonly size: Dimensions;
  readonly style: BodyStyle;
  readonly halfWidth: number;
  readonly roofHeight: number;
  /** A meter on a car of ordinary size, for the details. */
  readonly unit: number;

  constructor(size: Dimensions, style: BodyStyle) {
    const [{ track, radius }] = size.axles;
    this.size = size;
    this.style = style;
    this.halfWidth = Math.min(size.width / 2, track / 2 + 0.42 * tireWidth(radius));
    // A hull may be lower than its wheels leave room for.
    this.roofHeight = Math.max(size.height, 3.4 * radius, size.clearance + 4 * radius - 0.45 * this.halfWidth);
    this.unit = this.halfWidth / 0.9;
  }

  zAt(along: number): number {
    return (along - 0.5) * this.size.length;
  }

  deckAt(z: number): number {
    const { deck } = this.style;
    const along = MathUtils.clamp(z / this.size.length + 0.5, 0, 1);
    const next = deck.findIndex(([place], i) => i > 0 && place >= along);
    const [[a, low], [b, high]] = [deck[next - 1], deck[next]];
    return this.roofHeight * MathUtils.mapLinear(along, a, b, low, high);
  }

  /** The corners are rounded off, as seen from above. */
  halfWidthAt(z: number): number {
    const fromEnd = (this.size.length / 2 - Math.abs(z)) / this.unit;
    return this.halfWidth * (1 - (z > 0 ? 0.2 : 0.12) * Math.max(0, 1 - fromEnd / 0.55) ** 2);
  }

  /** The floor sweeps up behind the last axle, which shows the tires to a chase camera. */
  floorAt(z: number): number {
    const { axles, clearance, length } = this.size;
    const { z: hub, radius } = axles[axles.length - 1];
    const share = MathUtils.clamp(MathUtils.inverseLerp(hub, -length / 2, z), 0, 1);
    return MathUtils.lerp(clearance, Math.max(clearance, radius), Math.sqrt(share));
  }

  /** The lower edge of the side, which rises over each wheel. */
  sillAt(z: number): number {
    const arches = this.size.axles.map(({ z: hub, radius }) => {
      const squared = (archShare * radius) ** 2 - (z - hub) ** 2;
      return squared > -1e-9 ? radius + Math.sqrt(Math.max(squared, 0)) : 0;
    });
    return Math.max(this.floorAt(z), ...arches);
  }
}

const archShare = 1.17;

function stationsOf(lines: Lines): number[] {
  const { size, style, unit } = lines;
  const half = size.length / 2;
  const arches = size.axles.flatMap(({ z, radius }) =>
    [-1.03, -1, -0.87, -0.5, 0, 0.5, 0.87, 1, 1.03].map((share) => z + share * archShare * radius),
  );
  const corners = bothSides.map((end) => end * (half - 0.25 * unit));
  const all = [...style.deck.map(([along]) => lines.zAt(along)), ...arches, ...corners];
  return all.filter((z) => Math.abs(z) <= half).sort((a, b) => a - b);
}

/** Half of a cross-section, from under the floor to the middle of the deck. */
function sectionAt(lines: Lines, z: number): (readonly [x: number, y: number])[] {
  const { unit, size } = lines;
  const [width, deck, sill, floor] = [lines.halfWidthAt(z), lines.deckAt(z), lines.sillAt(z), lines.floorAt(z)];
  const fender = Math.max(
    deck - 0.04 * unit,
    ...size.axles.map(({ z: hub, radius }) => (1 + archShare) * radius + 0.07 * unit - (0.14 * (z - hub) ** 2) / unit),
  );
  const skirt = Math.max(sill, floor + 0.07 * unit);
  return [
    [0.6 * width, floor],
    [0.6 * width, sill],
    [0.95 * width, sill],
    [0.97 * width, skirt],
    [width, Math.max(sill + 0.01 * unit, MathUtils.lerp(floor, fender, 0.66))],
    [0.95 * width, fender - 0.025 * unit],
    [0.8 * width, fender + 0.02 * unit],
    [0.52 * width, deck],
    [0.23 * unit, deck + 0.012 * unit],
    [0.05 * unit, deck + 0.016 * unit],
  ];
}

/** Completes a half section, and gives each side the color of its mirror image. */
function mirroredLoft(
  shapes: Shapes,
  halves: Point[][],
  colorOf: (side: number, ring: number) => string,
  ends: string,
) {
  const rings = halves.map((half) => [...half, ...half.map(([x, y, z]): Point => [-x, y, z]).reverse()]);
  const last = rings[0].length - 1;
  shapes.loft(
    rings,
    (side, ring) => (side === last ? colors.trim : colorOf(Math.min(side, last - 1 - side), ring)),
    ends,
  );
}

export function addLowerBody(shapes: Shapes, lines: Lines, paint: string): void {
  const stripe = lines.style.extras.includes("stripes") ? colors.chalk : paint;
  const sideColors = [colors.trim, colors.trim, colors.trim, paint, paint, paint, paint, paint, stripe, paint];
  const halves = stationsOf(lines).map((z) => sectionAt(lines, z).map(([x, y]): Point => [x, y, z]));
  mirroredLoft(shapes, halves, (side) => sideColors[side], paint);
}

/** A pane within a quadrilateral, given by its shares across (from a to b) and up (from a to d). */
function addPane(shapes: Shapes, [a, b, c, d]: Point[], [left, right, low, high]: number[], outward: Point) {
  const at = (across: number, up: number) =>
    [0, 1, 2].map((k) => {
      const [bottom, top] = [MathUtils.lerp(a[k], b[k], across), MathUtils.lerp(d[k], c[k], across)];
      return MathUtils.lerp(bottom, top, up) + outward[k];
    }) as unknown as Point;
  shapes.face([at(left, low), at(right, low), at(right, high), at(left, high)], colors.glass, outward);
}

export function addCabin(shapes: Shapes, lines: Lines, paint: string): void {
  const { style, unit, halfWidth, roofHeight } = lines;
  const roofPaint = style.roof === "white" ? colors.chalk : style.roof === "black" ? colors.trim : paint;
  const stripe = style.extras.includes("stripes") ? colors.chalk : roofPaint;
  const [footWidth, topWidth] = [Math.min(style.roofWidth + 0.22, 0.92) * halfWidth, style.roofWidth * halfWidth];
  const [rearFoot, rearTop, frontTop, frontFoot] = style.cabin.map((along) => lines.zAt(along));
  const eaves = roofHeight - 0.04 * unit;
  const foot = (side: number, z: number): Point => [side * footWidth, lines.deckAt(z) - 0.03 * unit, z];
  const top = (side: number, z: number): Point => [side * topWidth, eaves, z];
  const sideOf = (side: number) => [
    foot(side, rearFoot),
    foot(side, frontFoot),
    top(side, frontTop),
    top(side, rearTop),
  ];
  shapes.loft(bothSides.map(sideOf), style.roof === "black" ? colors.trim : paint);

  const lift = 0.012 * unit;
  const screen = (footZ: number, topZ: number) => [foot(1, footZ), foot(-1, footZ), top(-1, topZ), top(1, topZ)];
  addPane(shapes, screen(frontFoot, frontTop), [0.05, 0.95, 0.14, 0.96], [0, lift, lift]);
  addPane(shapes, screen(rearFoot, rearTop), [0.1, 0.9, 0.28, 0.93], [0, lift, -lift]);
  for (const side of bothSides) {
    addPane(shapes, sideOf(side), [0.13, 0.42, 0.2, 0.92], [side * lift, 0, 0]);
    addPane(shapes, sideOf(side), [0.46, 0.94, 0.2, 0.92], [side * lift, 0, 0]);
  }

  const bevel = 0.12 * (frontTop - rearTop);
  const roofSection = (z: number, y: number): Point[] => [
    [topWidth, eaves, z],
    [0.8 * topWidth, y, z],
    [0.23 * unit, y, z],
    [0.05 * unit, y, z],
  ];
  const roof = [
    roofSection(rearTop, eaves),
    roofSection(rearTop + bevel, roofHeight),
    roofSection(frontTop - bevel, roofHeight),
    roofSection(frontTop, eaves),
  ];
  mirroredLoft(shapes, roof, (side) => (side === 2 ? stripe : roofPaint), roofPaint);
}
