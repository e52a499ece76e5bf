import type { MovingPlatform, PlatformInit, World } from "camber";
import { Group, type Mesh } from "three";
import { solidMesh } from "../art/meshes.ts";
import { colors } from "../art/palette.ts";
import { range } from "../art/random.ts";
import { rectangle, Shapes } from "../art/shapes.ts";
import { stepTime } from "../game/actor.ts";

/** Square moving platforms, with their meshes. */
export class Platforms {
  readonly object = new Group();
  readonly #world: World;
  readonly #meshes = new Map<MovingPlatform, Mesh>();

  constructor(world: World) {
    this.#world = world;
  }

  add(x: number, z: number, side: number, height: number, motion: PlatformInit = {}): MovingPlatform {
    const size = { x: side, y: height, z: side };
    const platform = this.#world.addPlatform({ ...motion, pose: { position: { x, y: height / 2, z } }, size });

    const shapes = new Shapes().box([0, 0, 0], [side, height, side], colors.navy, colors.amber);
    const tile = (side - 1) / 4;
    for (const i of range(16)) {
      const [column, row] = [i % 4, Math.floor(i / 4)];
      const outline = rectangle((column - 1.5) * tile, (row - 1.5) * tile, tile, tile);
      shapes.flat(outline, (column + row) % 2 ? colors.navy : "#33445e", height / 2 + 0.015);
    }
    const mesh = solidMesh(shapes);
    this.object.add(mesh);
    this.#meshes.set(platform, mesh);
    return platform;
  }

  draw(share: number): void {
    const ago = (share - 1) * stepTime;
    for (const [platform, mesh] of this.#meshes) {
      const { pose, velocity, angularVelocity } = platform.get();
      mesh.position.copy(velocity).multiplyScalar(ago).add(pose.position);
      mesh.quaternion.copy(pose.orientation);
      mesh.rotateY(ago * angularVelocity.y);
    }
  }
}
