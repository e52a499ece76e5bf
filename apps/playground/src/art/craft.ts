// Bodies without wheels. Like a car's, each stands on the ground under its hull's middle, and fills that hull.

import * as THREE from "three";
import type { Dimensions } from "../game/dimensions.ts";
import { bothSides } from "./coachwork.ts";
import { colors, paints } from "./palette.ts";
import { circle, raised, rectangle, shade, Shapes, type Point, type Spot } from "./shapes.ts";

/** Stretches what was built in a unit cube. */
const fitted = (shapes: Shapes, { width, height, length }: Dimensions) =>
  shapes.geometry().scale(width, height, length);

const thrusterHeight = 0.55;

export function shipGeometry(size: Dimensions, paint: string): THREE.BufferGeometry {
  const section = (z: number, width: number, height: number, y = thrusterHeight): Point[] =>
    circle(0, 0, 1, 6).map(([across, up]) => [up * width, y + across * height, z]);
  const shapes = new Shapes();
  const hull = [
    section(-0.42, 0.17, 0.2),
    section(-0.12, 0.24, 0.27),
    section(0.22, 0.15, 0.18),
    section(0.5, 0.02, 0.03),
  ];
  shapes.loft(hull, (_, ring) => (ring === 2 ? paint : paints.white));
  const canopy = [section(-0.2, 0.04, 0.04, 0.76), section(0, 0.12, 0.2, 0.76), section(0.24, 0.04, 0.04, 0.68)];
  shapes.loft(canopy, colors.glass);
  shapes.loft([section(-0.5, 0.16, 0.19), section(-0.42, 0.11, 0.13)], colors.trim, "#7fe3ff");
  for (const side of bothSides) {
    const airfoil = (x: number, y: number, front: number, rear: number): Point[] => [
      [side * x, y, front],
      [side * x, y + 0.07, rear + 0.08],
      [side * x, y, rear],
      [side * x, y - 0.04, rear + 0.08],
    ];
    shapes.loft([airfoil(0.12, 0.53, 0.2, -0.36), airfoil(0.56, 0.45, -0.26, -0.48)], paint);
    const fin = (x: number): Point[] => [
      [side * x, 0.4, -0.14],
      [side * (x + 0.04), 0.95, -0.44],
      [side * (x + 0.04), 0.95, -0.52],
      [side * x, 0.4, -0.48],
    ];
    shapes.loft([fin(0.55), fin(0.58)], paints.white);
  }
  return fitted(shapes, size);
}

/** A flame that reaches back from its origin by one hull's length, and where that origin lies. */
export function flameOf(size: Dimensions): { geometry: THREE.BufferGeometry; origin: THREE.Vector3 } {
  const tongue = (radius: number, length: number) =>
    new THREE.ConeGeometry(radius, length, 6).rotateX(-Math.PI / 2).translate(0, 0, -length / 2);
  const shapes = new Shapes().add(tongue(0.11, 1), colors.amber).add(tongue(0.16, 0.45), "#fff6d8");
  return {
    geometry: fitted(shapes, size),
    origin: new THREE.Vector3(0, thrusterHeight * size.height, -size.length / 2),
  };
}

export function brickGeometry(size: Dimensions): THREE.BufferGeometry {
  const { width, height, length } = size;
  const outline = new THREE.Shape(
    rectangle(0, 0, 0.96 * width, 0.98 * length).map((spot) => new THREE.Vector2(...spot)),
  );
  const radius = Math.min(0.2 * width, 0.1 * length);
  for (const share of [-0.3, 0, 0.3])
    outline.holes.push(new THREE.Path().absarc(0, share * length, radius, 0, 2 * Math.PI));
  const bevel = 0.02 * width;
  const options = { depth: 0.85 * height, bevelSize: bevel, bevelThickness: bevel, bevelSegments: 1, curveSegments: 6 };
  const clay = new THREE.ExtrudeGeometry(outline, options).rotateX(-Math.PI / 2).translate(0, bevel, 0);
  return new Shapes().add(clay, "#c9583a").geometry();
}

export function hovercraftGeometry(size: Dimensions, paint: string): THREE.BufferGeometry {
  const hull = (scale: number, y: number) =>
    raised(
      circle(0, 0, 1, 16).map(
        (spot) => spot.map((c) => 0.5 * scale * Math.sign(c) * Math.abs(c) ** 0.55) as unknown as Spot,
      ),
      y,
    );
  const shapes = new Shapes();
  shapes.loft([hull(0.9, 0.1), hull(1, 0.2), hull(0.94, 0.32)], colors.rubber);
  shapes.loft([hull(0.9, 0.32), hull(0.8, 0.43)], paint);
  const cabin = [raised(rectangle(0, 0.1, 0.56, 0.42), 0.43), raised(rectangle(0, 0.06, 0.44, 0.26), 0.7)];
  shapes.loft(cabin, colors.glass, colors.chalk);
  shapes.add(new THREE.TorusGeometry(0.26, 0.035, 4, 14).scale(0.8, 1.08, 1.6).translate(0, 0.7, -0.3), paint);
  shapes.box([0, 0.7, -0.3], [0.4, 0.06, 0.01], colors.trim).box([0, 0.68, -0.33], [0.02, 0.52, 0.12], colors.chalk);
  return fitted(shapes, size);
}

export function coneGeometry(size: Dimensions, paint: string): THREE.BufferGeometry {
  const rings = [0.06, 0.42, 0.66, 1].map((y) => raised(circle(0, 0, 0.38 - 0.31 * y, 8), y));
  const shapes = new Shapes().loft(rings, (_, ring) => (ring === 1 ? colors.chalk : paint));
  return fitted(shapes.box([0, 0.03, 0], [1, 0.06, 1], paint), size);
}

export function crateGeometry(size: Dimensions, paint: string): THREE.BufferGeometry {
  const shapes = new Shapes().box([0, 0.49, 0], [0.94, 0.96, 0.94], paint);
  const batten = shade(paint, 0.62);
  for (const [x, z] of rectangle(0, 0, 0.86, 0.86)) shapes.box([x, 0.5, z], [0.14, 0.99, 0.14], batten);
  for (const y of [0.07, 0.93]) {
    for (const side of bothSides) {
      shapes.box([side * 0.43, y, 0], [0.14, 0.14, 0.72], batten).box([0, y, side * 0.43], [0.72, 0.14, 0.14], batten);
    }
  }
  return fitted(shapes, size);
}
