import type { Camber, InputShaper, Model, PlayerInputInit, Vehicle } from "camber";
import { Vector3 } from "three";
import { Actor, stepTime, type Livery } from "./actor.ts";
import { entryOf, hasAssists } from "./models.ts";

export type Intent = Required<PlayerInputInit> & { drift: number };

/** How hard the keys push a brick, in m/s². */
const brickPush = 12;

export class Player extends Actor {
  /** Whether the scene's driver has the wheel. The first touch of a control takes it back. */
  autopilot = false;
  readonly #camber: Camber;
  #shaper: InputShaper;

  constructor(camber: Camber, vehicle: Vehicle, livery: Livery) {
    super(vehicle, livery);
    this.#camber = camber;
    this.#shaper = camber.createInputShaper(entryOf(this.telemetry.model).input);
  }

  setModel(model: Model): void {
    if (this.vehicle.telemetry().model !== model) this.vehicle.setModel(model);
    if (this.telemetry.model !== model) this.#shaper = this.#camber.createInputShaper(entryOf(model).input);
    this.cut();
  }

  drive({ drift, ...input }: Intent): void {
    if (input.accelerate > 0.1 || input.brake > 0.1 || input.handbrake > 0 || Math.abs(input.steer) > 0.3)
      this.autopilot = false;
    if (this.autopilot) return;

    const { model, forwardSpeed } = this.telemetry;
    const controls = this.#shaper.shape(input, forwardSpeed, stepTime);
    // The drift assist wants the steering unnarrowed. Without that assist, a car drifts on its handbrake.
    if (drift > 0 && hasAssists(model)) Object.assign(controls, { drift, steer: input.steer });
    else controls.handbrake += 0.7 * drift;
    this.vehicle.setControls(controls);
    if (model === "brick") this.#pushBrick(controls.throttle, controls.steer, controls.brake + controls.handbrake);
  }

  /** A brick has no controls, so they become forces: a push that tires with speed, a nudge at the nose, and a drag. */
  #pushBrick(push: number, nudge: number, drag: number) {
    const { mass, velocity, yawRate } = this.telemetry;
    const reach = this.dimensions.length / 2;
    this.vehicle.applyForce({
      frame: "body",
      force: { x: 0.35 * nudge * brickPush * mass, y: 0, z: push * brickPush * mass },
      at: { x: 0, y: 0, z: 0.5 * reach },
    });
    this.vehicle.applyForce({
      force: new Vector3().copy(velocity).multiplyScalar(-(2 * drag + 0.3 * push) * mass),
      torque: { x: 0, y: -Math.max(drag, push) * yawRate * mass * reach ** 2, z: 0 },
    });
  }
}
