// The top-down view as a blueprint, on a 2D canvas.

import type { PoseView } from "camber";
import { EdgesGeometry, InstancedMesh, Mesh, Quaternion, Vector3, type BufferGeometry, type Object3D } from "three";
import { range } from "../art/random.ts";
import { rectangle, type Spot } from "../art/shapes.ts";
import { tireWidth } from "../art/wheel.ts";
import type { Actor } from "../game/actor.ts";
import type { Session } from "../game/session.ts";
import { toPixel } from "./cameras.ts";
import { hullOutline, inks, placer } from "./overlays.ts";
import type { Pen } from "./pen.ts";
import type { SkidMarks } from "./skid-marks.ts";

const blueprint = { paper: "#0b1626", grid: "#15263d", scenery: "#3f6b9c", marks: "#8a7444", others: "#9cc4ee" };
const gridSpacing = 10;

const outlines = new WeakMap<BufferGeometry, Path2D>();

/** A geometry's creases and borders, as seen from above. */
function outlineOf(geometry: BufferGeometry): Path2D {
  const known = outlines.get(geometry);
  if (known) return known;
  const path = new Path2D();
  const { position } = new EdgesGeometry(geometry, 8).attributes;
  for (let i = 0; i < position.count; i += 2) {
    path.moveTo(position.getX(i), position.getZ(i));
    path.lineTo(position.getX(i + 1), position.getZ(i + 1));
  }
  outlines.set(geometry, path);
  return path;
}

export function drawWireframe(pen: Pen, session: Session, scenery: Object3D, marks: SkidMarks): void {
  const { context, pane } = pen;
  context.fillStyle = blueprint.paper;
  context.fillRect(pane.x, pane.y, pane.width, pane.height);
  drawGround(pen, scenery, marks, session.stage.crowd);
  for (const actor of session.stage.extras) drawVehicle(pen, actor, blueprint.others);
  for (const player of session.players) drawVehicle(pen, player, inks.heading);
}

/** These are many, so they are drawn in meters and the canvas does the rest. */
function drawGround({ context, pane }: Pen, scenery: Object3D, marks: SkidMarks, crowd: PoseView | undefined) {
  const { focus, reach } = pane;
  const [middle, north] = [focus, focus.clone().setZ(focus.z + 1)].map((point) => toPixel(pane, point));
  if (!middle || !north) return;
  const scale = middle.distanceTo(north);
  const stroke = (path: Path2D, strokeStyle: string, pixels = 1) =>
    Object.assign(context, { strokeStyle, lineWidth: pixels / scale }).stroke(path);
  const polyline = (path: Path2D, spots: readonly Spot[]) =>
    spots.forEach(([x, z], i) => (i ? path.lineTo(x, z) : path.moveTo(x, z)));
  context.save();
  context.transform(-scale, 0, 0, -scale, middle.x + scale * focus.x, middle.y + scale * focus.z);

  const grid = new Path2D();
  for (const i of range(2 * Math.ceil(reach / gridSpacing) + 1)) {
    const [x, z] = [focus.x, focus.z].map((center) => gridSpacing * (Math.floor((center - reach) / gridSpacing) + i));
    polyline(grid, [[x, focus.z - reach], [x, focus.z + reach]]); // prettier-ignore
    polyline(grid, [[focus.x - reach, z], [focus.x + reach, z]]); // prettier-ignore
  }
  stroke(grid, blueprint.grid);

  const edges = new Path2D();
  scenery.updateMatrixWorld();
  scenery.traverseVisible((part) => {
    if (!(part instanceof Mesh) || part instanceof InstancedMesh || part.userData.outlined === false) return;
    const { geometry, matrixWorld } = part as Mesh;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const around = geometry.boundingSphere?.clone().applyMatrix4(matrixWorld);
    if (around && Math.hypot(around.center.x - focus.x, around.center.z - focus.z) > around.radius + reach) return;
    // A mesh that is tipped over has another outline than it had upright.
    const m = matrixWorld.elements;
    if (Math.hypot(m[4], m[6]) < 1e-6)
      edges.addPath(outlineOf(geometry), { a: m[0], b: m[2], c: m[8], d: m[10], e: m[12], f: m[14] });
    else
      edges.addPath(outlineOf((part.userData.placed ??= geometry.clone().applyMatrix4(matrixWorld)) as BufferGeometry));
  });
  stroke(edges, blueprint.scenery);

  const skids = new Path2D();
  for (const mark of marks.trail.slots) if (mark) polyline(skids, [[mark.from.x, mark.from.z], [mark.to.x, mark.to.z]]); // prettier-ignore
  stroke(skids, blueprint.marks, 1.5);

  if (crowd) {
    const cars = new Path2D();
    const [position, orientation, corners] = [new Vector3(), new Quaternion(), rectangle(0, 0, 1.8, 4.1)];
    for (const car of crowd.vehicles.keys()) {
      if (position.fromArray(crowd.positions, 3 * car).distanceTo(focus) > reach) continue;
      orientation.fromArray(crowd.orientations, 4 * car);
      const placed = corners.map(([x, z]) => new Vector3(x, 0, z).applyQuaternion(orientation).add(position));
      polyline(cars, [...placed, placed[0]].map(({ x, z }) => [x, z])); // prettier-ignore
    }
    stroke(cars, blueprint.others, 1.25);
  }
  context.restore();
}

function drawVehicle(pen: Pen, actor: Actor, color: string) {
  const { dimensions, telemetry, livery, drawn } = actor;
  const { footing, width, length } = dimensions;
  const place = placer(actor);
  const onHull = ([x, z]: Spot) => place(footing.x + x * width, 0, footing.z + z * length);
  const isProp = livery.style === "cone" || livery.style === "crate";

  if (telemetry.model === "ship" && !isProp) {
    const flame = -0.5 - 0.5 * telemetry.controls.throttle;
    pen.loop(([[0, 0.5], [0.5, -0.5], [0, -0.3], [-0.5, -0.5]] as const).map(onHull), color, 2); // prettier-ignore
    if (flame < -0.5) pen.line(([[0.2, -0.42], [0, flame], [-0.2, -0.42]] as const).map(onHull), inks.velocity, 2); // prettier-ignore
    return;
  }
  pen.loop(hullOutline(actor, -footing.y), color, isProp ? 1.25 : 2);
  if (drawn.wheels.length > 0) pen.line(([[0.2, 0.12], [0, 0.25], [-0.2, 0.12]] as const).map(onHull), color); // prettier-ignore
  for (const { hub, steer, radius, skid } of drawn.wheels) {
    const [sin, cos] = [Math.sin(steer), Math.cos(steer)];
    const corners = rectangle(0, 0, tireWidth(radius), 2 * radius);
    const placed = corners.map(([x, z]) => place(hub.x + x * cos + z * sin, 0, hub.z + z * cos - x * sin));
    pen.loop(placed, skid > 0.3 ? inks.velocity : color);
  }
}
