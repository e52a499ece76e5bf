import type { PoseView } from "camber";
import { Color, Group, InstancedMesh, Matrix4, Quaternion, Vector3, type Vector3Like } from "three";
import { carShapes } from "../art/car.ts";
import { bodyStyles } from "../art/car-styles.ts";
import { glossy } from "../art/meshes.ts";
import { colors, paints } from "../art/palette.ts";
import { oneOf, seed } from "../art/random.ts";
import { Shapes } from "../art/shapes.ts";
import { addWheel } from "../art/wheel.ts";
import type { Crowd } from "./stage.ts";

/** Cars nearer than this are drawn in full, in m. */
const detailReach = 75;
const styles = [bodyStyles.hatch, bodyStyles.sedan, bodyStyles.muscle];
const unitScale = new Vector3(1, 1, 1);

/** Draws thousands of cars of one size as instances: white, for each to tint, and as two boxes when far. */
export class CrowdMeshes {
  readonly object = new Group();
  readonly #poses: PoseView;
  readonly #paints: Color[];
  readonly #near: InstancedMesh[];
  readonly #far: InstancedMesh;

  constructor({ poses, dimensions: size }: Crowd) {
    const { length, width, height, footing, axles } = size;
    const instances = (shapes: Shapes) => {
      const geometry = shapes.geometry().translate(footing.x, footing.y, footing.z);
      const mesh = new InstancedMesh(geometry, glossy, poses.vehicles.length);
      mesh.setColorAt(0, new Color());
      this.object.add(Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false }));
      return mesh;
    };
    this.#poses = poses;
    this.#near = styles.map((style) => {
      const { body } = carShapes(size, { ...style, roof: "painted", extras: [] }, "white");
      for (const { z, track, radius } of axles)
        for (const x of [track / 2, -track / 2]) body.at([x, radius, z], 0, () => addWheel(body, radius));
      return instances(body);
    });
    const boxes = new Shapes().box([0, 0.37 * height, 0], [width, 0.54 * height, length], "white");
    boxes.box([0, 0.8 * height, -0.08 * length], [0.8 * width, 0.36 * height, 0.5 * length], colors.glass, "white");
    this.#far = instances(boxes);
    seed(10);
    this.#paints = poses.vehicles.map(() => new Color(oneOf(Object.values(paints))));
  }

  draw(places: readonly Vector3Like[], reach: number): void {
    const { positions, orientations } = this.#poses;
    const meshes = [...this.#near, this.#far];
    const [position, orientation, matrix] = [new Vector3(), new Quaternion(), new Matrix4()];
    for (const mesh of meshes) mesh.count = 0;
    for (const [car, paint] of this.#paints.entries()) {
      position.fromArray(positions, 3 * car);
      let squared = Infinity;
      for (const place of places) squared = Math.min(squared, position.distanceToSquared(place));
      if (squared > reach ** 2) continue;
      const mesh = squared < detailReach ** 2 ? this.#near[car % styles.length] : this.#far;
      mesh.setMatrixAt(mesh.count, matrix.compose(position, orientation.fromArray(orientations, 4 * car), unitScale));
      mesh.setColorAt(mesh.count++, paint);
    }
    for (const mesh of meshes) {
      for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
        if (!attribute || mesh.count === 0) continue;
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    }
  }
}
