// The top-down view as a blueprint, on a 2D canvas.

import { Quaternion, Vector3, type Object3D } from "three";
import { range } from "../art/random.ts";
import { rectangle, type Spot } from "../art/shapes.ts";
import { tireWidth } from "../art/wheel.ts";
import type { Actor } from "../game/actor.ts";
import type { Session } from "../game/session.ts";
import type { Crowd } from "../scenes/stage.ts";
import { toPixel, type Pane } from "./cameras.ts";
import { outlineOf } from "./outlines.ts";
import { hullOutline, inks, placer } from "./overlays.ts";
import type { Pen } from "./pen.ts";
import type { SkidMarks } from "./skid-marks.ts";

const blueprint = { paper: "#0b1626", grid: "#15263d", scenery: "#3f6b9c", marks: "#8a7444", others: "#9cc4ee" };
const gridSpacing = 10;

/** In shares of a hull's width and length. */
// prettier-ignore
const figures = {
  dart: [[0, 0.5], [0.5, -0.5], [0, -0.3], [-0.5, -0.5]],
  flame: [[0.2, -0.42], [0, -1], [-0.2, -0.42]],
  chevron: [[0.2, 0.12], [0, 0.25], [-0.2, 0.12]],
} as const;

export function drawWireframe(pen: Pen, { stage, players }: Session, scenery: Object3D, marks: SkidMarks): void {
  const { context, pane } = pen;
  context.fillStyle = blueprint.paper;
  context.fillRect(pane.x, pane.y, pane.width, pane.height);
  strokeOnGround(pen, gridPath(pane), blueprint.grid, 1);
  strokeOnGround(pen, outlineOf(scenery, pane.focus, pane.reach), blueprint.scenery, 1);
  strokeOnGround(pen, marksPath(marks), blueprint.marks, 1.5);
  if (stage.crowd) strokeOnGround(pen, crowdPath(stage.crowd, pane), blueprint.others, 1.25);
  for (const actor of stage.extras) drawVehicle(pen, actor, blueprint.others);
  for (const player of players) drawVehicle(pen, player, inks.heading);
}

/** The path is in meters, and the line's width in pixels. */
function strokeOnGround({ context, pane }: Pen, path: Path2D, strokeStyle: string, width: number) {
  const { focus } = pane;
  const [middle, north] = [focus, focus.clone().setZ(focus.z + 1)].map((point) => toPixel(pane, point));
  if (!middle || !north) return;
  const scale = middle.distanceTo(north);
  context.save();
  context.transform(-scale, 0, 0, -scale, middle.x + scale * focus.x, middle.y + scale * focus.z);
  Object.assign(context, { strokeStyle, lineWidth: width / scale }).stroke(path);
  context.restore();
}

function addLine(path: Path2D, first: { x: number; z: number }, ...rest: (typeof first)[]) {
  path.moveTo(first.x, first.z);
  for (const { x, z } of rest) path.lineTo(x, z);
}

function gridPath({ focus, reach }: Pane): Path2D {
  const path = new Path2D();
  for (const i of range(2 * Math.ceil(reach / gridSpacing) + 1)) {
    const [x, z] = [focus.x, focus.z].map((center) => gridSpacing * (Math.floor((center - reach) / gridSpacing) + i));
    addLine(path, { x, z: focus.z - reach }, { x, z: focus.z + reach });
    addLine(path, { x: focus.x - reach, z }, { x: focus.x + reach, z });
  }
  return path;
}

function marksPath(marks: SkidMarks): Path2D {
  const path = new Path2D();
  for (const mark of marks.trail.slots) if (mark) addLine(path, mark.from, mark.to);
  return path;
}

function crowdPath({ poses, dimensions: { footing, width, length } }: Crowd, { focus, reach }: Pane): Path2D {
  const path = new Path2D();
  const [position, orientation] = [new Vector3(), new Quaternion()];
  const corners = rectangle(footing.x, footing.z, width, length);
  for (const car of poses.vehicles.keys()) {
    if (position.fromArray(poses.positions, 3 * car).distanceTo(focus) > reach) continue;
    orientation.fromArray(poses.orientations, 4 * car);
    const placed = corners.map(([x, z]) => new Vector3(x, 0, z).applyQuaternion(orientation).add(position));
    addLine(path, placed[3], ...placed);
  }
  return path;
}

function drawVehicle(pen: Pen, actor: Actor, color: string) {
  const { dimensions, telemetry, livery, drawn } = actor;
  const { footing, width, length } = dimensions;
  const place = placer(actor);
  const onHull = ([x, z]: Spot) => place(footing.x + x * width, 0, footing.z + z * length);
  const isProp = livery.style === "cone" || livery.style === "crate";

  if (telemetry.model === "ship" && !isProp) {
    pen.loop(figures.dart.map(onHull), color, 2);
    if (telemetry.controls.throttle > 0) pen.line(figures.flame.map(onHull), inks.velocity, 2);
    return;
  }
  pen.loop(hullOutline(actor, -footing.y), color, isProp ? 1.25 : 2);
  if (drawn.wheels.length > 0) pen.line(figures.chevron.map(onHull), color);
  for (const { hub, steer, radius, skid } of drawn.wheels) {
    const [sin, cos] = [Math.sin(steer), Math.cos(steer)];
    const corners = rectangle(0, 0, tireWidth(radius), 2 * radius);
    const placed = corners.map(([x, z]) => place(hub.x + x * cos + z * sin, 0, hub.z + z * cos - x * sin));
    pen.loop(placed, skid > 0.3 ? inks.velocity : color);
  }
}
