import * as THREE from "three";
import type { Actor } from "../game/actor.ts";
import { scuffOf, surfaceUnder, Trail } from "./skids.ts";

const capacity = 260;
/** In s. */
const lifetime = 1.1;

interface Puff {
  time: number;
  origin: THREE.Vector3;
  drift: THREE.Vector3;
  size: number;
  color: THREE.Color;
}

/** A ball of it is thickest where it faces the camera, and fades to nothing at its rim. */
function vapor(): THREE.Material {
  const material = new THREE.MeshLambertMaterial({
    transparent: true,
    opacity: 0.42,
    depthWrite: false,
    emissive: "#777",
  });
  material.onBeforeCompile = (shader) => {
    const fade = "diffuseColor.a *= pow(max(dot(normal, normalize(vViewPosition)), 0.0), 4.0);";
    shader.fragmentShader = shader.fragmentShader.replace("#include <opaque_fragment>", `${fade}\n$&`);
  };
  return material;
}

/** Tire smoke and dust. A puff's place follows from its age alone, so it pauses and rewinds with the world. */
export class Smoke {
  readonly mesh = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(1, 1), vapor(), capacity);
  readonly trail = new Trail<Puff>(capacity);

  constructor() {
    this.mesh.frustumCulled = false;
    // After the marks on the ground.
    this.mesh.renderOrder = 1;
    this.mesh.setColorAt(0, new THREE.Color());
  }

  /** Call after each step. */
  record(actor: Actor, time: number): void {
    for (const wheel of actor.stance.wheels) {
      const scuff = scuffOf(actor, wheel);
      const isMoving = actor.speed > 2 || Math.abs(wheel.spin * wheel.radius) > 2;
      if (!isMoving || scuff < 0.3 || Math.random() > 0.6 * scuff) continue;
      const drift = new THREE.Vector3()
        .randomDirection()
        .addScaledVector(new THREE.Vector3().copy(actor.telemetry.velocity), 0.25);
      this.trail.add({
        time,
        origin: new THREE.Vector3().copy(wheel.contact),
        drift: drift.setY(THREE.MathUtils.randFloat(0.8, 1.8)),
        size: wheel.radius * THREE.MathUtils.randFloat(1.6, 2.8) * (0.5 + scuff),
        color: new THREE.Color(surfaceUnder(wheel).dust),
      });
    }
  }

  update(time: number): void {
    const { mesh } = this;
    const [matrix, place] = [new THREE.Matrix4(), new THREE.Vector3()];
    mesh.count = 0;
    for (const puff of this.trail.slots) {
      const age = puff ? (time - puff.time) / lifetime : 1;
      if (!puff || age >= 1 || age < 0) continue;
      const radius = puff.size * Math.sin(Math.PI * (0.05 + 0.95 * age ** 0.8));
      place.copy(puff.origin).addScaledVector(puff.drift, lifetime * age * (1 - age / 2));
      mesh.setMatrixAt(mesh.count, matrix.makeScale(radius, radius, radius).setPosition(place));
      mesh.setColorAt(mesh.count++, puff.color);
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }
}
