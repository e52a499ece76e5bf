import type { Mesh } from "three";
import { solidMesh } from "../art/meshes.ts";
import type { Bounds } from "../art/nature.ts";
import { colors } from "../art/palette.ts";
import { range } from "../art/random.ts";
import { Shapes } from "../art/shapes.ts";

/** A low striped wall, just outside the bounds. */
export function barrierMesh({ min, max }: Bounds): Mesh {
  const shapes = new Shapes();
  const [width, length] = [max.x - min.x, max.z - min.z];
  for (const quarter of range(4)) {
    const [along, out] = quarter % 2 ? [length, width / 2] : [width, length / 2];
    const count = Math.min(Math.ceil(along / 4), 300);
    shapes.at([min.x + width / 2, min.y ?? 0, min.z + length / 2], (quarter * Math.PI) / 2, () => {
      for (const i of range(count)) {
        const x = along * ((i + 0.5) / count - 0.5);
        shapes.box([x, 0.45, out + 0.3], [along / count, 0.9, 0.6], i % 2 ? colors.navy : colors.amber);
      }
    });
  }
  return solidMesh(shapes);
}
