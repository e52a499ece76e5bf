// Reads triangles out of three.js objects by their shape, so that three.js itself is never imported.

import * as check from "./check.ts";

/** A `BufferAttribute`, interleaved or not. */
export interface AttributeLike {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A `BufferGeometry`, indexed or not. */
export interface GeometryLike {
  readonly attributes: object;
  readonly index?: AttributeLike | null;
  readonly drawRange?: { readonly start: number; readonly count: number };
}

/** An `Object3D`: a mesh, an instanced mesh, a group or a whole scene. */
export interface ObjectLike {
  readonly name: string;
  readonly userData: Record<string, unknown>;
  readonly children: readonly ObjectLike[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface MeshLike extends ObjectLike {
  readonly geometry: GeometryLike;
  readonly isBatchedMesh?: boolean;
  readonly instanceMatrix?: { readonly array: Float32Array };
  readonly count: number;
}

/** One copy of a geometry, and the matrices that put it in the world, the innermost first. */
export interface Piece {
  readonly mesh?: ObjectLike;
  readonly position: AttributeLike;
  readonly index: AttributeLike | undefined;
  readonly firstCorner: number;
  readonly triangleCount: number;
  readonly matrices: readonly ArrayLike<number>[];
}

function pieceOf(geometry: GeometryLike, name: string): Piece {
  const position = check.object(geometry.attributes, `${name}.attributes`).position as AttributeLike | undefined;
  if (typeof position?.getX !== "function") check.refuse(`${name}'s position`, position, "a BufferAttribute");
  const index = geometry.index ?? undefined;
  const { start, count } = geometry.drawRange ?? { start: 0, count: Infinity };
  const corners = Math.max(Math.min((index ?? position).count - start, count), 0);
  if (corners % 3 !== 0) throw new RangeError(`${name} has ${corners} corners, which do not make whole triangles`);
  return { position, index, firstCorner: start, triangleCount: corners / 3, matrices: [] };
}

function* piecesUnder(node: ObjectLike): Generator<Piece> {
  if ("isMesh" in node) {
    const mesh = node as ObjectLike as MeshLike;
    if (mesh.isBatchedMesh) throw new TypeError("a BatchedMesh cannot be ground; give the meshes that it was made of");
    const piece = { ...pieceOf(mesh.geometry, `mesh "${mesh.name}"`), mesh };
    const world = mesh.matrixWorld.elements;
    if (mesh.instanceMatrix) {
      for (let i = 0; i < mesh.count; i++) {
        yield { ...piece, matrices: [mesh.instanceMatrix.array.subarray(16 * i, 16 * i + 16), world] };
      }
    } else {
      yield { ...piece, matrices: [world] };
    }
  }
  for (const child of node.children) yield* piecesUnder(child);
}

/** Every mesh counts, even a hidden one. Lines, points and lights do not. */
export function piecesOf(source: GeometryLike | ObjectLike): Piece[] {
  check.object(source, "the level");
  if ("attributes" in source) return [pieceOf(source, "the geometry")];
  if (!("matrixWorld" in source)) check.refuse("the level", source, "a three.js Object3D or BufferGeometry");
  source.updateWorldMatrix(true, true);
  return [...piecesUnder(source)];
}

export function writeVertices({ position, matrices }: Piece, out: Float64Array, first: number): void {
  for (let vertex = 0, at = first; vertex < position.count; vertex++, at += 3) {
    out[at] = position.getX(vertex);
    out[at + 1] = position.getY(vertex);
    out[at + 2] = position.getZ(vertex);
    for (const m of matrices) {
      const x = out[at];
      const y = out[at + 1];
      const z = out[at + 2];
      for (let row = 0; row < 3; row++) out[at + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
    }
  }
}

export function vertexAtCorner(piece: Piece, corner: number): number {
  const at = piece.firstCorner + corner;
  return piece.index ? check.integer(piece.index.getX(at), "a vertex index", 0, piece.position.count - 1) : at;
}
