// Camber's own driver costs microseconds a car, which is too much for thousands. These only keep to a lane.

import type { ControlsView, PlacementInit, PoseView } from "camber";
import { MathUtils } from "three";
import { stepTime, type Actor } from "../game/actor.ts";
import { blocks, lane } from "./city.ts";

export const carsPerBlock = 25;
const cruisingSpeed = 8;
/** In m, between centers, at a standstill. */
const leastGap = 6;
const lookAhead = 5;
const straight = lane.reach - lane.radius;
/** Steering, as a share of full lock, for each meter that the point ahead is off the lane. */
const steeringGain = 0.36;

/** Car n follows car n + 1 of its block. */
export function commuterStart(car: number): PlacementInit {
  const [blockX, blockZ] = blocks[Math.floor(car / carsPerBlock)];
  const quarterLength = 2 * straight + (Math.PI / 2) * lane.radius;
  const quarters = (4 * ((car % carsPerBlock) + ((0.37 * blockX + 0.11 * blockZ) % 1) + 1)) / carsPerBlock;
  const along = (quarters % 1) * quarterLength;
  const bend = Math.max(along - 2 * straight, 0) / lane.radius;
  const x = straight + lane.radius * Math.cos(bend);
  const z = Math.min(along, 2 * straight) - straight + lane.radius * Math.sin(bend);
  const turn = (-Math.floor(quarters) * Math.PI) / 2;
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  return {
    position: { x: blockX + x * cos + z * sin, z: blockZ + z * cos - x * sin },
    heading: turn - bend,
    speed: cruisingSpeed,
  };
}

/** How far outside the lane a place is, from its block's middle. */
function offLane(x: number, z: number): number {
  const pastX = Math.abs(x) - straight;
  const pastZ = Math.abs(z) - straight;
  const past = pastX > 0 && pastZ > 0 ? Math.sqrt(pastX * pastX + pastZ * pastZ) : Math.max(pastX, pastZ);
  return past - lane.radius;
}

export class Commuters {
  readonly #poses: PoseView;
  readonly #controls: ControlsView;
  readonly #before: Float64Array;

  constructor(poses: PoseView, controls: ControlsView) {
    this.#poses = poses;
    this.#controls = controls;
    this.#before = poses.positions.slice();
  }

  /** They brake for the car in front, and for players. */
  drive(players: readonly Actor[]): void {
    const { positions, orientations } = this.#poses;
    const { throttle, brake, steer } = this.#controls;
    const before = this.#before;
    const hazards = players.map(({ stance }) => stance.pose.position);

    for (let car = 0; car < steer.length; car++) {
      const block = blocks[Math.floor(car / carsPerBlock)];
      const x = positions[3 * car];
      const z = positions[3 * car + 2];
      const qy = orientations[4 * car + 1];
      const aheadX = 2 * qy * orientations[4 * car + 3];
      const aheadZ = 1 - 2 * qy * qy;

      const off = offLane(x - block[0] + lookAhead * aheadX, z - block[1] + lookAhead * aheadZ);
      // One that has been knocked off its lane heads back at a slant, not in circles.
      const outward = (aheadX * (x - block[0]) + aheadZ * (z - block[1])) / lane.reach;
      steer[car] = Math.abs(off) < 4 ? -steeringGain * off : -2 * (outward + 0.6 * Math.sign(off));

      const leader = car % carsPerBlock === carsPerBlock - 1 ? car + 1 - carsPerBlock : car + 1;
      let gap = gapTo(positions[3 * leader] - x, positions[3 * leader + 2] - z, aheadX, aheadZ, 7);
      for (const hazard of hazards) gap = Math.min(gap, gapTo(hazard.x - x, hazard.z - z, aheadX, aheadZ, 2.4));

      const speed = ((x - before[3 * car]) * aheadX + (z - before[3 * car + 2]) * aheadZ) / stepTime;
      const shortfall = MathUtils.clamp(1.2 * (gap - leastGap), 0, cruisingSpeed) - speed;
      throttle[car] = MathUtils.clamp(0.4 * shortfall, 0, 0.7);
      brake[car] = gap < leastGap ? 1 : MathUtils.clamp(-0.4 * shortfall, 0, 1);
    }
    before.set(positions);
  }
}

/** The distance to something at (x, z), if it is ahead and within `halfWidth` of the car's line. */
function gapTo(x: number, z: number, aheadX: number, aheadZ: number, halfWidth: number): number {
  const along = x * aheadX + z * aheadZ;
  return along > 0 && Math.abs(x * aheadZ - z * aheadX) < halfWidth ? along : Infinity;
}
