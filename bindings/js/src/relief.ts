// Uneven ground, from arrays or from three.js.

import * as check from "./check.ts";
import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import type { Place, Vector3 } from "./geometry.ts";
import type { Module } from "./module.ts";
import { piecesOf, vertexAtCorner, writeVertices, type GeometryLike, type ObjectLike } from "./three.ts";
import { point2In, point3In } from "./values.ts";

/** Heights on a grid. Columns run along x. Rows run along y, or along z where y is up. */
export interface Heightfield {
  columns: number;
  rows: number;
  /** In m, row after row. */
  heights: Float32Array;
  /** From one height to the next, in m; 1 each way by default. */
  cell?: Place;
  /** Where the first height would be if it were zero. */
  origin?: Vector3;
  surfaces?: readonly structs.SurfaceInit[];
  /** An index into `surfaces` for each cell, row after row. */
  cellSurfaces?: Uint16Array;
}

/** Any triangles, in any number of layers and either winding. */
export interface Mesh {
  /** x, y and z of each, in m. */
  vertices: Float32Array | Float64Array;
  /** Three indices of vertices for each. */
  triangles: Uint16Array | Uint32Array;
  surfaces?: readonly structs.SurfaceInit[];
  /** An index into `surfaces` for each triangle. */
  triangleSurfaces?: Uint16Array;
}

export interface ThreeOptions {
  /** A mesh's surface, or null to leave the mesh out. Undefined is road. */
  surfaceOf?: (mesh: ObjectLike) => structs.SurfaceInit | null | undefined;
}

function writeSurfaces(
  m: Module,
  at: number,
  layout: { surfaces: number; surfaceCount: number },
  surfaces: readonly structs.SurfaceInit[] = [],
) {
  m.setUint(at + layout.surfaces, m.putMany(structs.surfaceIn, surfaces, "surfaces"));
  m.setUint(at + layout.surfaceCount, surfaces.length);
}

/** Where y is up, the caller's rows are Camber's columns. */
function putGrid(m: Module, grid: Float32Array | Uint16Array, name: string, columns: number, rows: number) {
  check.length(grid, name, columns * rows);
  return m.putArray(m.yUp ? grid.map((_, i) => grid[(i % rows) * columns + Math.floor(i / rows)]) : grid);
}

/** @internal */
export function putHeightfield(m: Module, field: Heightfield): number {
  check.options(field, "the heightfield", ["columns", "rows", "heights", "cell", "origin", "surfaces", "cellSurfaces"]);
  const columns = check.integer(field.columns, "columns", 2, 2 ** 31);
  const rows = check.integer(field.rows, "rows", 2, 2 ** 31);
  const layout = layouts.heightfield;
  const at = m.reserve(layout.bytes);
  m.c.camber_default_heightfield(at);

  m.setUint(at + layout.columns, m.yUp ? rows : columns);
  m.setUint(at + layout.rows, m.yUp ? columns : rows);
  const heights = check.instance(field.heights, "heights", Float32Array);
  m.setUint(at + layout.heights, putGrid(m, heights, "heights", columns, rows));
  if (field.cell !== undefined) point2In.write(m, at + layout.cell, field.cell, "cell");
  if (field.origin !== undefined) point3In.write(m, at + layout.origin, field.origin, "origin");
  writeSurfaces(m, at, layout, field.surfaces);
  if (field.cellSurfaces !== undefined) {
    const indices = check.instance(field.cellSurfaces, "cellSurfaces", Uint16Array);
    m.setUint(at + layout.cellSurfaces, putGrid(m, indices, "cellSurfaces", columns - 1, rows - 1));
  }
  return at;
}

function countTriples(array: unknown, name: string, ...types: (new () => ArrayLike<number>)[]): number {
  if (!types.some((type) => array instanceof type)) {
    check.refuse(name, array, `a ${types.map((type) => type.name).join(" or a ")}`);
  }
  const { length } = array as ArrayLike<number>;
  if (length % 3 !== 0) throw new RangeError(`${name} has ${length} entries; it needs three for each`);
  return length / 3;
}

function putVertices(m: Module, vertices: ArrayLike<number>): number {
  const point = layouts.point3;
  const first = m.reserve((vertices.length / 3) * point.bytes);
  const [x, y, z] = m.yUp ? [point.y, point.z, point.x] : [point.x, point.y, point.z];
  for (let i = 0, at = first; i < vertices.length; i += 3, at += point.bytes) {
    m.view.setFloat64(at + x, vertices[i], true);
    m.view.setFloat64(at + y, vertices[i + 1], true);
    m.view.setFloat64(at + z, vertices[i + 2], true);
  }
  return first;
}

/** @internal */
export function putMesh(m: Module, mesh: Mesh): number {
  check.options(mesh, "the mesh", ["vertices", "triangles", "surfaces", "triangleSurfaces"]);
  const { vertices, triangles, triangleSurfaces } = mesh;
  const triangleCount = countTriples(triangles, "triangles", Uint32Array, Uint16Array);
  const layout = layouts.mesh;
  const at = m.reserve(layout.bytes);

  m.setUint(at + layout.vertexCount, countTriples(vertices, "vertices", Float32Array, Float64Array));
  m.setUint(at + layout.vertices, putVertices(m, vertices));
  m.setUint(at + layout.triangleCount, triangleCount);
  m.setUint(
    at + layout.triangles,
    m.putArray(triangles instanceof Uint16Array ? new Uint32Array(triangles) : triangles),
  );
  writeSurfaces(m, at, layout, mesh.surfaces);
  if (triangleSurfaces !== undefined) {
    check.length(check.instance(triangleSurfaces, "triangleSurfaces", Uint16Array), "triangleSurfaces", triangleCount);
  }
  m.setUint(at + layout.triangleSurfaces, triangleSurfaces ? m.putArray(triangleSurfaces) : 0);
  return at;
}

/** @internal */
export function meshOfThree(source: GeometryLike | ObjectLike, options: ThreeOptions): Mesh {
  check.options(options, "options", ["surfaceOf"]);
  const surfaces: structs.SurfaceInit[] = [];
  const surfaceIndices = new Map<string, number>();
  const pieces = piecesOf(source).flatMap((piece) => {
    const chosen = piece.mesh && options.surfaceOf?.(piece.mesh);
    if (chosen === null) return [];
    const key = JSON.stringify(chosen ?? {});
    const surface = surfaceIndices.get(key) ?? surfaces.push(chosen ?? {}) - 1;
    surfaceIndices.set(key, surface);
    return [{ piece, surface }];
  });

  const triangleCount = pieces.reduce((sum, { piece }) => sum + piece.triangleCount, 0);
  const vertices = new Float64Array(3 * pieces.reduce((sum, { piece }) => sum + piece.position.count, 0));
  const triangles = new Uint32Array(3 * triangleCount);
  const triangleSurfaces = new Uint16Array(triangleCount);
  let firstVertex = 0;
  let firstTriangle = 0;
  for (const { piece, surface } of pieces) {
    writeVertices(piece, vertices, 3 * firstVertex);
    for (let corner = 0; corner < 3 * piece.triangleCount; corner++) {
      triangles[3 * firstTriangle + corner] = firstVertex + vertexAtCorner(piece, corner);
    }
    triangleSurfaces.fill(surface, firstTriangle, firstTriangle + piece.triangleCount);
    firstVertex += piece.position.count;
    firstTriangle += piece.triangleCount;
  }
  return { vertices, triangles, surfaces, triangleSurfaces };
}
