// Scenery as lines seen from above: paths in meters, with the world's x and z as their x and y.

import { EdgesGeometry, InstancedMesh, Mesh, type BufferGeometry, type Object3D, type Vector3 } from "three";

/** Faces that meet at less than this, in degrees, have no line between them. */
const leastCrease = 8;

const known = new WeakMap<object, Path2D>();

/** A geometry's creases and borders. They are slow to find, so they are kept for as long as their `owner`. */
function creasesOf(owner: object, geometry: () => BufferGeometry): Path2D {
  const kept = known.get(owner);
  if (kept) return kept;
  const path = new Path2D();
  const { position } = new EdgesGeometry(geometry(), leastCrease).attributes;
  for (let i = 0; i < position.count; i += 2) {
    path.moveTo(position.getX(i), position.getZ(i));
    path.lineTo(position.getX(i + 1), position.getZ(i + 1));
  }
  known.set(owner, path);
  return path;
}

function isWithin({ geometry, matrixWorld }: Mesh, place: Vector3, reach: number): boolean {
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const around = geometry.boundingSphere?.clone().applyMatrix4(matrixWorld);
  return !around || Math.hypot(around.center.x - place.x, around.center.z - place.z) < around.radius + reach;
}

/** Of all that lies within `reach` m of a place, but for instances such as trees. */
export function outlineOf(scenery: Object3D, place: Vector3, reach: number): Path2D {
  const outline = new Path2D();
  scenery.updateMatrixWorld();
  scenery.traverseVisible((part) => {
    if (!(part instanceof Mesh) || part instanceof InstancedMesh || part.userData.outlined === false) return;
    const mesh = part as Mesh;
    if (!isWithin(mesh, place, reach)) return;
    const { geometry, matrixWorld } = mesh;
    const m = matrixWorld.elements;
    // Upright meshes share their geometry's outline, and may move. One that is tipped has its own, and stays.
    const isUpright = Math.hypot(m[4], m[6]) < 1e-6;
    const creases = isUpright
      ? creasesOf(geometry, () => geometry)
      : creasesOf(mesh, () => geometry.clone().applyMatrix4(matrixWorld));
    outline.addPath(creases, isUpright ? { a: m[0], b: m[2], c: m[8], d: m[10], e: m[12], f: m[14] } : {});
  });
  return outline;
}
