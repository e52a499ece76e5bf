import type { InputSettings, Model } from "camber";

export interface ModelEntry {
  model: Model;
  blurb: string;
  input: InputSettings;
}

/** These models narrow their own steering at speed, or have none to narrow. */
const direct: InputSettings = { halfLockSpeed: 0, steerTime: 0.14, centerTime: 0.08 };
/** With no wheels there is no reverse to change into: the brake stays a brake. */
const wheelless: InputSettings = { ...direct, brakeReverses: false };
const onTires: InputSettings = { halfLockSpeed: 17, steerTime: 0.22 };

/** In the order of the digit keys. */
export const modelEntries: readonly ModelEntry[] = [
  { model: "classic", blurb: "Four tires as dampers, as in 1990s city games", input: direct },
  { model: "ship", blurb: "A thruster and no friction. Try it with gravity: G", input: wheelless },
  { model: "brick", blurb: "A bare rigid body. Drag it, or push it with the keys", input: wheelless },
  { model: "arcade", blurb: "Momentum with a grip rule, for top-down racers", input: direct },
  { model: "kinematic", blurb: "Goes where it points, with no momentum", input: { ...direct, pedalTime: 0.35 } },
  { model: "bicycle", blurb: "Steering geometry, and never a slip", input: { halfLockSpeed: 12 } },
  { model: "planar", blurb: "Real tires and drivetrain on a flat body", input: onTires },
  { model: "raycast", blurb: "Springs, and grip curves that you draw", input: { ...onTires, halfLockSpeed: 20 } },
  { model: "full", blurb: "Suspension, tire slip and a drivetrain", input: onTires },
];

export const entryOf = (model: Model) => modelEntries[modelEntries.findIndex((entry) => entry.model === model)];

export const hasAssists = (model: Model) => model === "planar" || model === "raycast" || model === "full";

export const hasWheels = (model: Model) => model !== "ship" && model !== "brick";
