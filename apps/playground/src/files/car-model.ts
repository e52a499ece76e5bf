// A car from a model's nodes, by the rules of the native reader: see docs/levels.md. Here z is forward and x is left.

import type { Camber, Car } from "camber";
import { Box3, Group, Vector3, type Object3D } from "three";
import { messageOf } from "../dom.ts";

const maxWheels = 24;

interface Part {
  node: Object3D;
  name: string;
  center: Vector3;
  size: Vector3;
}

function measure(node: Object3D): Part {
  const box = new Box3().setFromObject(node, true);
  // three.js changes a node's name to suit its animation system, and keeps the file's here.
  const name = typeof node.userData.name === "string" ? node.userData.name : "";
  return { node, name, center: box.getCenter(new Vector3()), size: box.getSize(new Vector3()) };
}

const soundsLikeWheel = (name: string) =>
  /wheel|tire|tyre/i.test(name) && !/wheels|tires|tyres|steering|spare|arch|well|wheeler/i.test(name);

const soundsLikeFront = (name: string) => /front|f[lr] | [lr]f /i.test(` ${name.replace(/[_.-]/g, " ")} `);

/** A node under a wheel is part of that wheel. */
function wheelsUnder(parent: Object3D): Part[] {
  return parent.children
    .flatMap((node) => (soundsLikeWheel(String(node.userData.name)) ? [measure(node)] : wheelsUnder(node)))
    .filter(({ size }) => size.y > 0);
}

const boxAround = (parts: Part[]) => new Box3().setFromPoints(parts.map(({ center }) => center));

/** A level may have a stack of tires or a parked car too, but they are small beside it. */
export function looksLikeCar(scene: Object3D): boolean {
  const wheels = wheelsUnder(scene);
  const length = new Box3().setFromObject(scene).getSize(new Vector3()).length();
  const spread = boxAround(wheels).getSize(new Vector3()).length();
  return spread > length / 5 && wheels.every(({ size }) => size.y > length / 40);
}

/** The turn, in right angles, after which the wheels that are named as the front ones lead. */
function turnToFront(wheels: Part[]): number {
  const front = wheels.filter(({ name }) => soundsLikeFront(name));
  const others = wheels.filter((wheel) => !front.includes(wheel));
  if (front.length === 0 || others.length === 0) return 0;
  const ahead = boxAround(front).getCenter(new Vector3()).sub(boxAround(others).getCenter(new Vector3()));
  return (-Math.round(Math.atan2(ahead.x, ahead.z) / (Math.PI / 2)) * Math.PI) / 2;
}

/** Left and right, from the front. */
function pairUp(wheels: Part[]): [Part, Part][] {
  if (wheels.length < 4 || wheels.length > maxWheels || wheels.length % 2 !== 0) {
    const names = wheels.slice(0, 8).map(({ name }) => `"${name}"`);
    throw new Error(
      `it has ${wheels.length} wheels (${names.join(", ")}), and a car has an even number from 4 to ${maxWheels}; ` +
        `put "wheel" in the name of one node for each`,
    );
  }
  const sorted = wheels.toSorted((a, b) => b.center.z - a.center.z);
  return Array.from({ length: wheels.length / 2 }, (_, axle) => {
    const [left, right] = sorted.slice(2 * axle, 2 * axle + 2).sort((a, b) => b.center.x - a.center.x);
    const across = left.center.clone().sub(right.center);
    if (Math.abs(across.z) < left.size.y / 2 && across.x > left.size.x) return [left, right];
    throw new Error(
      `"${left.name}" and "${right.name}" are not the two ends of an axle; ` +
        `put "front" in the names of the front wheels, and export it with y up`,
    );
  });
}

/** A tenth of a millimeter is enough for a figure that people will read in the panel. */
const tidy = (meters: number) => Number(meters.toFixed(4));

function hullOf(body: Object3D, groundY: number): Car["body"] {
  const { center, size } = measure(body);
  if (size.y === 0) return undefined;
  const clearance = center.y - size.y / 2 - groundY;
  return {
    length_m: tidy(size.z),
    width_m: tidy(size.x),
    height_m: tidy(clearance + size.y),
    // A shadow or a skirt that reaches the ground would drag, so such a model gets the derived clearance.
    ground_clearance_m: clearance > 0.02 * size.y ? tidy(clearance) : undefined,
  };
}

function detach({ node, center }: Part): Object3D {
  const hub = new Group();
  hub.position.copy(center);
  hub.attach(node);
  hub.position.set(0, 0, 0);
  return hub;
}

/** Takes the scene apart. The wheels give the axles, and the rest gives the hull. */
export function carModelOf(camber: Camber, scene: Object3D, name: string) {
  scene.rotation.y = turnToFront(wheelsUnder(scene));
  scene.updateMatrixWorld(true);
  const axles = pairUp(wheelsUnder(scene));
  const wheels = axles.flat().map(detach);

  const middles = axles.map(([left, right]) => left.center.clone().lerp(right.center, 0.5));
  const balance = Number(camber.completeCar({}).front_weight_fraction);
  const centerOfMass = middles[middles.length - 1].clone().lerp(middles[0], balance);
  const groundY = Math.min(...axles.flat().map(({ center, size }) => center.y - size.y / 2));
  const axle = axles.map(([left, right], i) => ({
    position_m: tidy(middles[i].z - centerOfMass.z),
    track_m: tidy(left.center.x - right.center.x),
    wheels: { radius_m: tidy((left.size.y + right.size.y) / 4) },
  }));

  try {
    const car = camber.readCar({ name, body: hullOf(scene, groundY), axle });
    centerOfMass.y = groundY + Number(camber.completeCar(car).center_of_mass_height_m);
    scene.position.sub(centerOfMass);
    return { car, body: new Group().add(scene), wheels };
  } catch (error) {
    throw new Error(`${messageOf(error)}. The sizes are the model's; export it in meters`, { cause: error });
  }
}
