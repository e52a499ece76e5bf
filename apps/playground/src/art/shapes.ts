import * as THREE from "three";
import { range } from "./random.ts";

export type Point = readonly [x: number, y: number, z: number];
/** A place on the ground. */
export type Spot = readonly [x: number, z: number];
export type Tint = THREE.ColorRepresentation;

export const shade = (color: Tint, factor: number) => new THREE.Color(color).multiplyScalar(factor);

export const rectangle = (x: number, z: number, width: number, length: number): Spot[] => [
  [x - width / 2, z - length / 2],
  [x + width / 2, z - length / 2],
  [x + width / 2, z + length / 2],
  [x - width / 2, z + length / 2],
];

export const circle = (x: number, z: number, radius: number, sides = 48) =>
  range(sides).map((i): Spot => {
    const angle = (2 * Math.PI * i) / sides;
    return [x + radius * Math.sin(angle), z + radius * Math.cos(angle)];
  });

export const raised = (outline: readonly Spot[], y: number) => outline.map(([x, z]): Point => [x, y, z]);

const vectorOf = (point: Point) => new THREE.Vector3(...point);

/** Twice the area, in the direction from which the corners run counter-clockwise. */
function normalOf(corners: readonly Point[]): THREE.Vector3 {
  const normal = new THREE.Vector3();
  corners.forEach((corner, i) => normal.add(vectorOf(corner).cross(vectorOf(corners[(i + 1) % corners.length]))));
  return normal;
}

/** Collects flat-colored triangles into one geometry. It winds them itself, so corners may come in either order. */
export class Shapes {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];
  #placement = new THREE.Matrix4();

  /** Builds in a frame that is moved, and turned to a heading. */
  at(origin: Point, heading: number, build: () => void): this {
    const outer = this.#placement;
    this.#placement = new THREE.Matrix4()
      .makeRotationY(heading)
      .setPosition(...origin)
      .premultiply(outer);
    build();
    this.#placement = outer;
    return this;
  }

  /** A polygon that its first corner sees all of, visible from the side that it is `facing`. */
  face(corners: readonly Point[], color: Tint, facing: Point): this {
    return this.#fan(normalOf(corners).dot(vectorOf(facing)) < 0 ? corners.toReversed() : corners, color);
  }

  flat(outline: readonly Spot[], color: Tint, y = 0): this {
    return this.face(raised(outline, y), color, [0, 1, 0]);
  }

  /** The flat band between two closed outlines of as many corners. An undefined color leaves a gap. */
  band(inner: readonly Spot[], outer: readonly Spot[], colorAt: (index: number) => Tint | undefined): this {
    for (const i of inner.keys()) {
      const [next, color] = [(i + 1) % inner.length, colorAt(i)];
      if (color !== undefined) this.flat([inner[i], outer[i], outer[next], inner[next]], color);
    }
    return this;
  }

  /** A solid through a row of cross-sections. Each has as many corners, and side i runs from corner i to the next. */
  loft(rings: readonly (readonly Point[])[], color: Tint | ((side: number, ring: number) => Tint), ends?: Tint): this {
    const colorOf = typeof color === "function" ? color : () => color;
    const [first, last] = [rings[0], rings[rings.length - 1]];
    const faces = rings.slice(1).flatMap((next, r) =>
      next.map((_, i) => {
        const j = (i + 1) % next.length;
        return { corners: [rings[r][i], rings[r][j], next[j], next[i]], tint: colorOf(i, r) };
      }),
    );
    faces.push({ corners: first.toReversed(), tint: ends ?? colorOf(0, 0) });
    faces.push({ corners: [...last], tint: ends ?? colorOf(0, rings.length - 2) });

    const volume = faces.reduce((sum, { corners }) => sum + normalOf(corners).dot(vectorOf(corners[0])), 0);
    for (const { corners, tint } of faces) this.#fan(volume < 0 ? corners.toReversed() : corners, tint);
    return this;
  }

  /** An upright prism. */
  prism(outline: readonly Spot[], bottom: number, top: number, color: Tint, ends?: Tint): this {
    return this.loft([raised(outline, bottom), raised(outline, top)], color, ends);
  }

  box([x, y, z]: Point, [width, height, length]: Point, color: Tint, ends?: Tint): this {
    return this.prism(rectangle(x, z, width, length), y - height / 2, y + height / 2, color, ends);
  }

  add(geometry: THREE.BufferGeometry, color: Tint): this {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    const cornerAt = (i: number): Point => [position.getX(i), position.getY(i), position.getZ(i)];
    for (let i = 0; i < position.count; i += 3) this.#fan([i, i + 1, i + 2].map(cornerAt), color);
    return this;
  }

  geometry(): THREE.BufferGeometry {
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(this.#positions, 3));
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(this.#colors, 3));
    geometry.computeVertexNormals();
    return geometry;
  }

  #fan(corners: readonly Point[], color: Tint): this {
    const { r, g, b } = new THREE.Color(color);
    const placed = corners.map((corner) => vectorOf(corner).applyMatrix4(this.#placement));
    for (let i = 2; i < placed.length; i++) {
      for (const { x, y, z } of [placed[0], placed[i - 1], placed[i]]) {
        this.#positions.push(x, y, z);
        this.#colors.push(r, g, b);
      }
    }
    return this;
  }
}
