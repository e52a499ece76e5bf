import * as layouts from "./generated/layouts.ts";

export { CamberError, type ErrorCode } from "./error.ts";
export { load, type LoadOptions } from "./load.ts";

/** For `controls.gear`. The forward gears count from 1. */
export const gears: { readonly reverse: number; readonly neutral: number; readonly automatic: number } = {
  reverse: layouts.reverseGear,
  neutral: layouts.neutralGear,
  automatic: layouts.automaticGear,
};

export type { Camber } from "./camber.ts";
export type { CarSource } from "./cars.ts";
export type { Driver, Entrant, Situation, Traffic } from "./driver.ts";
export type { Events } from "./events.ts";
export type { ChaseCamera, FixedStep, InputShaper, LevelOfDetail, Screen, TopDownCamera } from "./game-loop.ts";
export type * from "./generated/car.ts";
export type * from "./generated/structs.ts";
export type * from "./geometry.ts";
export type { Ground, Track, TrackSource } from "./ground.ts";
export type { Path, Plan, Skill } from "./path.ts";
export type { Heightfield, Mesh, ThreeOptions } from "./relief.ts";
export type { MovingPlatform, Scenery } from "./scenery.ts";
export type { Field, Setting } from "./settings.ts";
export type { GeometryLike, ObjectLike } from "./three.ts";
export type { Vehicle } from "./vehicle.ts";
export type { ControlsView, PoseView } from "./views.ts";
export type { Snapshot, World, WorldOptions } from "./world.ts";
