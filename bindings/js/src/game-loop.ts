// What sits between a world and a game's frames, keys and screen.

import * as check from "./check.ts";
import * as structs from "./generated/structs.ts";
import type { Place, Vector2, Vector3 } from "./geometry.ts";
import type { Module } from "./module.ts";
import { handleOf, Stateful } from "./resource.ts";
import { floatOut, intOut, pairIn, point2In, point2Out } from "./values.ts";
import type { Vehicle } from "./vehicle.ts";
import { World } from "./world.ts";

/** Turns frames of any length into steps of one length, so that a game gives the same bits at any frame rate. */
export class FixedStep extends Stateful {
  #step: number;
  #share = 0;

  /** @internal */
  constructor(m: Module, step: number, maxFrame: number) {
    super(m, (at) => m.c.camber_fixed_step_create(check.number(step, "step"), check.number(maxFrame, "maxFrame"), at));
    this.#step = step;
  }

  /** In s. */
  get step(): number {
    return this.#step;
  }

  /** How far from the last step but one to the last the frame should be drawn, from 0 to 1. */
  get share(): number {
    return this.#share;
  }

  /** Takes in a frame's time and returns how many steps are now due. To pause, pass 0. */
  advance(seconds: number): number {
    const { m, handle } = this;
    return m.ask(intOut, (steps) => {
      const share = m.reserve(floatOut.size);
      const status = m.c.camber_fixed_step_advance(handle, check.number(seconds, "seconds"), steps, share);
      this.#share = floatOut.read(m, share);
      return status;
    });
  }

  override copyFrom(other: this): this {
    super.copyFrom(other);
    this.#step = other.#step;
    this.#share = other.#share;
    return this;
  }
}

/** Turns keys and sticks into controls. */
export class InputShaper extends Stateful {
  /** Call once a step, not once a frame. The speed is in m/s. */
  shape(input: structs.PlayerInputInit, forwardSpeed: number, seconds: number): structs.Controls {
    const { m, handle } = this;
    check.number(forwardSpeed, "forwardSpeed");
    check.number(seconds, "seconds");
    return m.ask(structs.controlsOut, (at) =>
      m.c.camber_input_shaper_shape(handle, m.put(structs.playerInputIn, input, "input"), forwardSpeed, seconds, at),
    );
  }
}

/** Stays behind a car and swings after it. Its first frame jumps to the car. */
export class ChaseCamera extends Stateful {
  /** Call once a frame, with the blended pose. */
  follow(car: structs.PoseInit, seconds: number): structs.Shot {
    const { m, handle } = this;
    return m.ask(structs.shotOut, (at) =>
      m.c.camber_chase_camera_follow(handle, m.put(structs.poseIn, car, "car"), check.number(seconds, "seconds"), at),
    );
  }
}

/** Trails a car from above, and zooms out with its speed. Its first frame jumps to the car. */
export class TopDownCamera extends Stateful {
  /** Call once a frame. The speed is in m/s. */
  follow(car: Place, speed: number, seconds: number): structs.View {
    const { m, handle } = this;
    check.number(speed, "speed");
    check.number(seconds, "seconds");
    return m.ask(structs.viewOut, (at) =>
      m.c.camber_top_down_camera_follow(handle, m.put(point2In, car, "car"), speed, seconds, at),
    );
  }

  /** Follows any view, such as that of all the players. */
  followView(view: structs.ViewInit, seconds: number): structs.View {
    const { m, handle } = this;
    check.number(seconds, "seconds");
    return m.ask(structs.viewOut, (at) =>
      m.c.camber_top_down_camera_follow_view(handle, m.put(structs.viewIn, view, "view"), seconds, at),
    );
  }
}

/** A 2D canvas that shows a view, with a heading of 0 to the right and pixel rows from the top. */
export class Screen {
  readonly #m: Module;
  readonly #screen: structs.Screen;

  /** @internal */
  constructor(m: Module, view: structs.ViewInit, size: Vector2) {
    this.#m = m;
    this.#screen = m.ask(structs.screenOut, (at) =>
      m.c.camber_screen_for(m.put(structs.viewIn, view, "view"), m.put(pairIn, size, "size"), at),
    );
  }

  get pixelsPerMeter(): number {
    return this.#screen.pixelsPerMeter;
  }

  /** Where to draw something. `artwork` is the way that its picture points: 0 is right, and π/2 is up. */
  spriteOf(pose: structs.Pose2Init, artwork = 0): structs.Sprite {
    const m = this.#m;
    check.number(artwork, "artwork");
    return m.ask(structs.spriteOut, (at) =>
      m.c.camber_to_sprites(this.#put(), m.put(structs.pose2In, pose, "pose"), 1, artwork, at),
    );
  }

  /** The place under a pixel. */
  placeAt(pixel: Vector2): Vector3 {
    const m = this.#m;
    return m.ask(point2Out, (at) => m.c.camber_from_screen(this.#put(), m.put(pairIn, pixel, "pixel"), at));
  }

  #put() {
    return this.#m.put(structs.screenIn, this.#screen, "screen");
  }
}

/** Moves a world's vehicles between `full`, `planar` and `bicycle` by their distance from points of interest. */
export class LevelOfDetail extends Stateful {
  readonly world: World;

  /** @internal */
  constructor(m: Module, world: World, settings: structs.DetailSettings) {
    handleOf(m, world, "world", World);
    super(m, (at) => m.c.camber_detail_create(m.put(structs.detailSettingsIn, settings, "settings"), at));
    this.world = world;
  }

  enroll(vehicles: readonly Vehicle[]): void {
    const { m, handle, world } = this;
    m.run(() => m.c.camber_detail_enroll(handle, world.handle, world.putIds(vehicles), vehicles.length));
  }

  /** They stay in the models that they have. */
  release(vehicles: readonly Vehicle[]): void {
    const { m, handle, world } = this;
    m.run(() => m.c.camber_detail_release(handle, world.putIds(vehicles), vehicles.length));
  }

  /** Call once a step. */
  update(pointsOfInterest: readonly Place[]): void {
    const { m, handle, world } = this;
    m.run(() => {
      const points = m.putMany(point2In, pointsOfInterest, "pointsOfInterest");
      return m.c.camber_detail_update(handle, world.handle, points, pointsOfInterest.length);
    });
  }
}
