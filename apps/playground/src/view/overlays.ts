// What the physics is doing, drawn over a vehicle.

import type { Wheel, World } from "camber";
import { Quaternion, Vector3 } from "three";
import { circle, rectangle } from "../art/shapes.ts";
import type { Actor } from "../game/actor.ts";
import type { Pen } from "./pen.ts";

export const inks = {
  heading: "#ffffff",
  velocity: "#ffc94d",
  forward: "#5fd4ff",
  sideways: "#ff7ad9",
  suspension: "#4dea8c",
  grip: "#ff5548",
  drive: "#4da3ff",
  hull: "#7df9ff",
};

/** A velocity's arrow is as long as the way covered in this time, in s. */
const velocityTime = 0.35;

/** From the axes of an actor's pose to the world. */
export function placer({ drawn: { pose } }: Actor): (x: number, y: number, z: number) => Vector3 {
  const orientation = new Quaternion().copy(pose.orientation);
  return (x, y, z) => new Vector3(x, y, z).applyQuaternion(orientation).add(pose.position);
}

export function drawVectors(pen: Pen, actor: Actor): void {
  const { forwardSpeed, lateralSpeed, velocity } = actor.telemetry;
  const place = placer(actor);
  const center = place(0, 0, 0);
  pen.arrow(center, place(0, 0, velocityTime * forwardSpeed), inks.forward, 2);
  pen.arrow(center, place(velocityTime * lateralSpeed, 0, 0), inks.sideways, 2);
  pen.arrow(center, place(0, 0, actor.dimensions.length), inks.heading, 2);
  pen.arrow(center, new Vector3().copy(velocity).multiplyScalar(velocityTime).add(center), inks.velocity);
  pen.dot(center, inks.heading, 3);
}

/** Gives the tip of a force on a tire. One as great as a tire's part of the weight is this `share` of the car long. */
function tireAxes({ dimensions, telemetry }: Actor, wheel: Wheel, share: number) {
  const scale = (share * dimensions.length * telemetry.wheelCount) / (9.81 * telemetry.mass);
  const up = new Vector3().copy(wheel.normal);
  const left = new Vector3(1, 0, 0).applyQuaternion(new Quaternion().copy(wheel.pose.orientation));
  const forward = left.clone().cross(up).normalize();
  left.crossVectors(up, forward);
  return (along: number, across: number, upward: number) =>
    new Vector3()
      .copy(wheel.contact)
      .addScaledVector(forward, scale * along)
      .addScaledVector(left, scale * across)
      .addScaledVector(up, scale * upward);
}

const groundedWheels = ({ drawn }: Actor) => [...drawn.wheels.entries()].filter(([, wheel]) => wheel.onGround);

export function drawForces(pen: Pen, actor: Actor): void {
  for (const [, wheel] of groundedWheels(actor)) {
    const tip = tireAxes(actor, wheel, 0.22);
    pen.arrow(wheel.contact, tip(0, 0, wheel.load), inks.suspension);
    pen.arrow(wheel.contact, tip(0, wheel.sideForce, 0), inks.grip);
    pen.arrow(wheel.contact, tip(wheel.forwardForce, 0, 0), inks.drive);
  }
}

/** The circle is the tire's load times its friction on that surface, and the dot is the force that it gives. */
export function drawFrictionCircles(pen: Pen, actor: Actor, world: World): void {
  for (const [i, wheel] of groundedWheels(actor)) {
    const tip = tireAxes(actor, wheel, 0.11);
    const { surface } = world.groundAt(wheel.contact, wheel.pose.position.y);
    const limit = wheel.load * actor.dimensions.axles[i >> 1].friction * surface.friction;
    const color = wheel.skid > 0.3 ? inks.grip : inks.heading;
    const rim = circle(0, 0, limit, 32).map(([along, across]) => tip(along, across, 0));
    pen.loop(rim, color);
    pen.dot(tip(wheel.forwardForce, wheel.sideForce, 0), color, 3);
  }
}

/** The hull's corners at a height above the ground. */
export function hullOutline(actor: Actor, height: number): Vector3[] {
  const { footing, width, length } = actor.dimensions;
  const place = placer(actor);
  return rectangle(footing.x, footing.z, width, length).map(([x, z]) => place(x, footing.y + height, z));
}

export function drawHull(pen: Pen, actor: Actor): void {
  const [floor, roof] = [actor.dimensions.clearance, actor.dimensions.height].map((y) => hullOutline(actor, y));
  pen.loop(floor, inks.hull);
  pen.loop(roof, inks.hull);
  for (const [i, corner] of floor.entries()) pen.line([corner, roof[i]], inks.hull);
}
