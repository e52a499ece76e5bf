import type { Camber, Pose, Telemetry, Vehicle, Wheel } from "camber";
import type { Object3D } from "three";
import type { Style } from "../art/car-styles.ts";
import { dimensionsOf, type Dimensions } from "./dimensions.ts";

/** The length of every step, in s. */
export const stepTime = 1 / 60;

export interface Livery {
  style: Style | "cone" | "crate";
  paint: string;
  /** A user's own model, in place of the generated one. */
  artwork?: { body: Object3D; wheels: Object3D[] };
}

export interface Stance {
  pose: Pose;
  wheels: Wheel[];
}

/** A vehicle that is drawn in detail, and what it was doing at the last two steps. */
export class Actor {
  readonly vehicle: Vehicle;
  livery: Livery;
  dimensions: Dimensions;
  telemetry: Telemetry;
  /** As of the last step. */
  stance: Stance;
  /** As of this frame. */
  drawn: Stance;
  #before: Stance;

  constructor(vehicle: Vehicle, livery: Livery, dimensions = dimensionsOf(vehicle.car())) {
    this.vehicle = vehicle;
    this.livery = livery;
    this.dimensions = dimensions;
    this.telemetry = vehicle.telemetry();
    this.stance = this.drawn = this.#before = this.#read();
  }

  #read(): Stance {
    return { pose: this.vehicle.pose(), wheels: this.vehicle.wheels() };
  }

  /** Call after each step. */
  observe(): void {
    this.#before = this.stance;
    this.stance = this.#read();
    this.telemetry = this.vehicle.telemetry();
  }

  /** Call after any other change, so that no frame blends across it. */
  cut(): void {
    this.observe();
    this.drawn = this.#before = this.stance;
  }

  blend(camber: Camber, share: number): void {
    const pose = camber.blendPose(this.#before.pose, this.stance.pose, share);
    this.drawn = { pose, wheels: camber.blendWheels(this.#before.wheels, this.stance.wheels, share, pose, stepTime) };
  }

  /** At rest on its side or roof. */
  get isOverturned(): boolean {
    const { x, z } = this.stance.pose.orientation;
    const uprightness = 1 - 2 * (x * x + z * z);
    return uprightness < 0.4 && this.speed < 1;
  }

  /** Over the ground, in m/s. */
  get speed(): number {
    return Math.hypot(this.telemetry.velocity.x, this.telemetry.velocity.z);
  }
}
