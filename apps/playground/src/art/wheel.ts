import { colors } from "./palette.ts";
import { range } from "./random.ts";
import { Shapes, type Point } from "./shapes.ts";

export const tireWidth = (radius: number) => 0.82 * radius;

/** Centered on its hub, with its axle along x. Its five spokes show it turning. */
export function addWheel(shapes: Shapes, radius: number): Shapes {
  const half = tireWidth(radius) / 2;
  const pointAt = (x: number, share: number, turns: number): Point => [
    x,
    share * radius * Math.cos(2 * Math.PI * turns),
    share * radius * Math.sin(2 * Math.PI * turns),
  ];
  const ring = (x: number, share: number) => range(15).map((i) => pointAt(x, share, i / 15));
  const outside = (side: number) => [
    ring(0.85 * side * half, 0.62),
    ring(side * half, 0.7),
    ring(side * half, 0.9),
    ring(0.7 * side * half, 1),
  ];
  const rings = [...outside(1), ...outside(-1).reverse()];
  shapes.loft(rings, (_, i) => (i === 0 || i === rings.length - 2 ? colors.steel : colors.rubber), "#0f1013");

  for (const x of [0.92 * half, -0.92 * half]) {
    for (const turns of range(5).map((spoke) => spoke / 5)) {
      const spoke = [
        pointAt(x, 0, 0),
        pointAt(x, 0.2, turns - 0.1),
        pointAt(x, 0.66, turns - 0.025),
        pointAt(x, 0.66, turns + 0.025),
        pointAt(x, 0.2, turns + 0.1),
      ];
      shapes.face(spoke, colors.steel, [x, 0, 0]);
    }
  }
  return shapes;
}
