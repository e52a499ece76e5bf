import * as THREE from "three";
import { groundMesh, layers, matte } from "./meshes.ts";
import { colors } from "./palette.ts";
import { between, oneOf, range, seed } from "./random.ts";
import { rectangle, shade, Shapes, type Spot } from "./shapes.ts";

export interface Bounds {
  min: { x: number; y?: number; z: number };
  max: { x: number; z: number };
}

export const boundsAround = (x: number, z: number, width: number, length: number): Bounds => ({
  min: { x: x - width / 2, z: z - length / 2 },
  max: { x: x + width / 2, z: z + length / 2 },
});

/** Grass in uneven patches, within and well beyond the bounds. */
export function field({ min, max }: Bounds): THREE.Mesh {
  seed(2);
  const [margin, cells] = [300, 48];
  const [width, length] = [max.x - min.x + 2 * margin, max.z - min.z + 2 * margin];
  const corners = range(cells + 1).map((i) =>
    range(cells + 1).map((j): Spot => [
      min.x - margin + (width * (i + between(-0.3, 0.3))) / cells,
      min.z - margin + (length * (j + between(-0.3, 0.3))) / cells,
    ]),
  );
  const shapes = new Shapes();
  // Plain grass only frames the patches, so that no pixel is painted twice.
  const outline = (by: number) => rectangle((min.x + max.x) / 2, (min.z + max.z) / 2, by * width, by * length);
  shapes.band(outline(1 - 1 / cells), outline(1 + 8000 / Math.min(width, length)), () => colors.grass);
  for (const i of range(cells)) {
    for (const j of range(cells)) {
      for (const third of [corners[i + 1][j], corners[i][j + 1]])
        shapes.flat([corners[i][j], third, corners[i + 1][j + 1]], shade(colors.grass, between(0.9, 1.1)));
    }
  }
  const mesh = groundMesh(shapes, layers.field);
  mesh.userData.outlined = false;
  return mesh;
}

/** In shades of gray, for each tree to tint. */
function crownOf(kind: "pine" | "oak"): THREE.BufferGeometry {
  const shapes = new Shapes();
  if (kind === "pine") {
    for (const tier of range(3)) {
      const cone = new THREE.ConeGeometry(2.5 - 0.6 * tier, 3.8 - 0.4 * tier, 6).rotateY(tier);
      shapes.add(cone.translate(0, 3.4 + 1.9 * tier, 0), shade("white", 0.7 + 0.15 * tier));
    }
  } else {
    shapes.add(new THREE.IcosahedronGeometry(2.6).translate(0, 4.6, 0), "white");
    shapes.add(new THREE.IcosahedronGeometry(1.8).rotateX(1).translate(1.6, 3.6, 0.6), shade("white", 0.8));
  }
  return shapes.geometry();
}

/** In m. Trees are drawn a square at a time, so that those out of sight are skipped. */
const groveSize = 160;

/** Trees are only scenery: nothing collides with them. */
export function trees(spots: readonly Spot[], pineShare = 0.5, scale = 1): THREE.Group {
  seed(3);
  const plots = Map.groupBy(spots, (spot) => String(spot.map((at) => Math.round(at / groveSize))));
  const groves = new THREE.Group();
  for (const plot of plots.values()) groves.add(grove(plot, pineShare, scale));
  return groves;
}

function grove(spots: readonly Spot[], pineShare: number, scale: number): THREE.Group {
  const plants = spots.map(([x, z]) => ({
    kind: between(0, 1) < pineShare ? "pine" : "oak",
    matrix: new THREE.Matrix4()
      .makeRotationY(between(0, 7))
      .scale(new THREE.Vector3().setScalar(scale * between(0.8, 1.45)))
      .setPosition(x, 0, z),
  }));
  const instances = (geometry: THREE.BufferGeometry, some: typeof plants, tints: string[]) => {
    const mesh = new THREE.InstancedMesh(geometry, matte, some.length);
    for (const [i, { matrix }] of some.entries()) {
      mesh.setMatrixAt(i, matrix);
      mesh.setColorAt(i, new THREE.Color(oneOf(tints)));
    }
    mesh.castShadow = true;
    return mesh;
  };
  const trunk = new Shapes().add(new THREE.CylinderGeometry(0.22, 0.34, 3, 5, 1, true).translate(0, 1.5, 0), "white");
  const ofKind = (wanted: string) => plants.filter(({ kind }) => kind === wanted);
  return new THREE.Group().add(
    instances(trunk.geometry(), plants, [colors.bark]),
    instances(crownOf("pine"), ofKind("pine"), colors.leaves.slice(0, 2)),
    instances(crownOf("oak"), ofKind("oak"), colors.leaves),
  );
}

/** Trees in a belt around the bounds. */
export function woods({ min, max }: Bounds, count: number, depth = 70): THREE.Group {
  seed(4);
  const gap = 6;
  const isOutside = ([x, z]: Spot) => x < min.x - gap || x > max.x + gap || z < min.z - gap || z > max.z + gap;
  const anywhere = (): Spot => [between(min.x - depth, max.x + depth), between(min.z - depth, max.z + depth)];
  return trees(range(count).map(anywhere).filter(isOutside));
}
