import type { Camber } from "camber";
import { Box3 } from "three";
import type { Dropped } from "../files/dropped.ts";
import type { Stage } from "./stage.ts";

/** A level from the user's own file. */
export function level(camber: Camber, { object, ground, start }: Extract<Dropped, { kind: "level" }>): Stage {
  const { min, max } = new Box3().setFromObject(object);
  const [sin, cos] = [Math.sin(start.heading), Math.cos(start.heading)];
  return {
    world: camber.createWorld({ ground }),
    object,
    bounds: { min, max },
    extras: [],
    viewHeight: 40,
    startOf(seat) {
      const left = 3 * [0, 1, -1, 2][seat];
      return { ...start, position: { x: start.position.x + left * cos, z: start.position.z - left * sin } };
    },
  };
}
