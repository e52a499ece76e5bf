import type { Bounds } from "../art/nature.ts";
import type { Spot } from "../art/shapes.ts";
import type { Session } from "../game/session.ts";
import type { Stage } from "../scenes/stage.ts";
import { freshContext } from "../view/pen.ts";

function extentOf({ route, bounds }: Stage): Bounds {
  if (!route) return bounds;
  const [xs, zs] = [0, 1].map((axis) => route.map((spot) => spot[axis]));
  return { min: { x: Math.min(...xs), z: Math.min(...zs) }, max: { x: Math.max(...xs), z: Math.max(...zs) } };
}

/** The whole scene, turned as the top-down view is, or on its side where that fits better. */
export function drawMap(canvas: HTMLCanvasElement, { stage, actors, players }: Session): void {
  const context = freshContext(canvas);
  const { min, max } = extentOf(stage);
  const [width, length] = [max.x - min.x, max.z - min.z];
  const isOnSide = length > 1.2 * width;
  const [across, down] = isOnSide ? [length, width] : [width, length];
  const scale = Math.min((canvas.clientWidth - 24) / across, (canvas.clientHeight - 20) / down);
  context.translate(canvas.clientWidth / 2, canvas.clientHeight / 2);
  context.rotate(isOnSide ? -Math.PI / 2 : Math.PI);
  const toMap = (x: number, z: number): Spot => [scale * (x - min.x - width / 2), scale * (z - min.z - length / 2)];

  context.beginPath();
  for (const spot of stage.route ?? []) context.lineTo(...toMap(...spot));
  context.closePath();
  Object.assign(context, { strokeStyle: "#6f7c90", lineWidth: 3 }).stroke();

  const positions = stage.crowd?.poses.positions ?? [];
  context.fillStyle = "#9cc4ee";
  for (let i = 0; i < positions.length; i += 3) context.fillRect(...toMap(positions[i], positions[i + 2]), 0.7, 0.7);

  for (const actor of actors.toReversed()) {
    const isPlayer = players.some((player) => player === actor);
    const { x, z } = actor.drawn.pose.position;
    context.beginPath();
    context.arc(...toMap(x, z), isPlayer ? 4.5 : 3, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: actor.livery.paint, strokeStyle: "white", lineWidth: 1.5 }).fill();
    if (isPlayer) context.stroke();
  }
}
