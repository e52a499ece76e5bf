import * as THREE from "three";
import { decal } from "../art/meshes.ts";
import { tireWidth } from "../art/wheel.ts";
import type { Actor } from "../game/actor.ts";
import { scuffOf, surfaceUnder, Trail } from "./skids.ts";

const capacity = 4000;
/** In m. */
const shortestMark = 0.35;
const longestMark = 4;

/** Where one tire's mark has got to. */
interface Edge {
  center: THREE.Vector3;
  /** From the center to the mark's side. */
  across: THREE.Vector3 | undefined;
  opacity: number;
}

export class SkidMarks {
  readonly mesh: THREE.Mesh;
  readonly trail = new Trail<{ time: number; from: THREE.Vector3; to: THREE.Vector3 }>(capacity);
  readonly #positions = new THREE.BufferAttribute(new Float32Array(capacity * 6 * 3), 3);
  readonly #colors = new THREE.BufferAttribute(new Float32Array(capacity * 6 * 4), 4);
  readonly #edges = new Map<Actor, (Edge | undefined)[]>();

  constructor() {
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", this.#positions)
      .setAttribute("color", this.#colors);
    this.mesh = new THREE.Mesh(geometry, decal);
    this.mesh.frustumCulled = false;
  }

  /** Call after each step. */
  record(actor: Actor, time: number): void {
    const edges = this.#edges.get(actor) ?? [];
    this.#edges.set(actor, edges);
    for (const [i, wheel] of actor.stance.wheels.entries()) {
      const [last, opacity] = [edges[i], 0.6 * scuffOf(actor, wheel)];
      if (opacity < 0.06) {
        edges[i] = undefined;
        continue;
      }
      const center = new THREE.Vector3().copy(wheel.normal).multiplyScalar(0.02).add(wheel.contact);
      const length = last?.center.distanceTo(center) ?? Infinity;
      if (!last || length > longestMark) edges[i] = { center, across: undefined, opacity: 0 };
      else if (length > shortestMark) {
        const across = center
          .clone()
          .sub(last.center)
          .cross(wheel.normal)
          .setLength(tireWidth(wheel.radius) / 2);
        const edge = (edges[i] = { center, across, opacity });
        const slot = this.trail.add({ time, from: last.center, to: center });
        this.#write(slot, { ...last, across: last.across ?? across }, edge, surfaceUnder(wheel).mark);
      }
    }
  }

  forgetAfter(time: number): void {
    for (const slot of this.trail.forgetAfter(time)) {
      this.#positions.array.fill(0, 18 * slot, 18 * (slot + 1));
      this.#positions.needsUpdate = true;
    }
  }

  #write(slot: number, from: Edge & { across: THREE.Vector3 }, to: typeof from, color: string) {
    const { r, g, b } = new THREE.Color(color);
    const corners = [[from, -1], [from, 1], [to, 1], [from, -1], [to, 1], [to, -1]] as const; // prettier-ignore
    for (const [i, [{ center, across, opacity }, side]] of corners.entries()) {
      const { x, y, z } = center.clone().addScaledVector(across, side);
      this.#positions.setXYZ(6 * slot + i, x, y, z);
      this.#colors.setXYZW(6 * slot + i, r, g, b, opacity);
    }
    this.#positions.needsUpdate = this.#colors.needsUpdate = true;
  }
}
