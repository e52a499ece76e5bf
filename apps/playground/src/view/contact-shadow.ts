import * as THREE from "three";
import { decal } from "../art/meshes.ts";
import type { Actor } from "../game/actor.ts";

/** A dark patch with a soft edge, a meter across. */
function patch(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(1, 1, 3, 3).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const color = new THREE.BufferAttribute(new Float32Array(4 * position.count), 4);
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    const [isInnerX, isInnerZ] = [x, z].map((at) => Math.abs(at) < 0.3);
    position.setXYZ(i, Math.sign(x) * (isInnerX ? 0.36 : 0.62), 0, Math.sign(z) * (isInnerZ ? 0.42 : 0.56));
    color.setW(i, isInnerX && isInnerZ ? 0.65 : 0);
  }
  return geometry.setAttribute("color", color);
}

const up = new THREE.Vector3(0, 1, 0);

/** The sky that a car hides from the ground under it. With only the sun's shadow, a car seems to float. */
export class ContactShadow {
  readonly mesh = new THREE.Mesh(patch(), decal);

  update({ drawn: { wheels }, dimensions, telemetry }: Actor): void {
    const { mesh } = this;
    mesh.visible = wheels.filter(({ onGround }) => onGround).length > 2;
    if (!mesh.visible) return;
    const [frontLeft, frontRight, rearLeft, rearRight] = [...wheels.slice(0, 2), ...wheels.slice(-2)].map(
      ({ contact }) => new THREE.Vector3().copy(contact),
    );
    mesh.position.copy(frontLeft).add(frontRight).add(rearLeft).add(rearRight).divideScalar(4).y += 0.02;
    const normal = frontRight.sub(rearLeft).cross(frontLeft.sub(rearRight)).normalize();
    mesh.quaternion.setFromUnitVectors(up, normal);
    mesh.rotateY(telemetry.angles.yaw).scale.set(dimensions.width, 1, dimensions.length);
  }
}
