// three.js's vectors and quaternions fit these types, and its `copy` takes them.

export interface Vector2 {
  x: number;
  y: number;
}

export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

export interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A place or a direction as seen from above: x and y, or x and z where y is up. A height is not read. */
export type Place = { x: number; y: number; z?: number } | { x: number; y?: number; z: number };
