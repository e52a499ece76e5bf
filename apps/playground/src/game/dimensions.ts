import type { Car } from "camber";
import { Vector3 } from "three";

export interface AxleDimensions {
  /** Ahead of the hull's middle. */
  z: number;
  track: number;
  radius: number;
  friction: number;
}

/** What it takes to draw a car. Lengths are in m. */
export interface Dimensions {
  length: number;
  width: number;
  height: number;
  clearance: number;
  /** The ground under the middle of the hull, at rest, in the axes of the vehicle's pose. */
  footing: Vector3;
  axles: AxleDimensions[];
  /** In rpm. Undefined for an electric motor. */
  redline: number | undefined;
}

/** Takes a complete car, which has every figure that the types leave optional. */
export function dimensionsOf(car: Car): Dimensions {
  const { body = {}, axle = [], center_of_mass_height_m: centerHeight = 0 } = car;
  const [forward, left, up] = body.origin_m ?? [0, 0, 0];
  const places = axle.map(({ position_m }) => position_m ?? 0);
  // The hull overhangs the first and last axles equally.
  const middle = (places[0] + places[places.length - 1]) / 2;
  return {
    length: body.length_m ?? 0,
    width: body.width_m ?? 0,
    height: body.height_m ?? 0,
    clearance: body.ground_clearance_m ?? 0,
    footing: new Vector3(-left, -centerHeight - up, middle - forward),
    axles: axle.map(({ track_m, wheels, tires }, i) => ({
      z: places[i] - middle,
      track: track_m ?? 0,
      radius: wheels?.radius_m ?? 0,
      friction: tires?.friction ?? 0,
    })),
    redline: car.engine?.redline_rpm,
  };
}
