import type { Camber, Car, CarSource, Model } from "camber";
import type { Style } from "../art/car-styles.ts";
import { paints } from "../art/palette.ts";

export interface GarageEntry {
  id: string;
  source: CarSource;
  style: Style;
  paint: string;
  /** The model that it was tuned for, if it shows its character in only one. */
  model?: Model;
  /** What a driver must know of it, in that model. */
  blurb?: string;
}

/** One car for all nine models. Each model's table trades some realism for play on a keyboard. */
const kestrel: Car = {
  name: "Kestrel GT",
  mass_kg: 1280,
  wheelbase_m: 2.6,
  track_m: 1.64,
  front_weight_fraction: 0.51,
  center_of_mass_height_m: 0.42,
  drive: "rear",
  body: { length_m: 4.3, width_m: 1.9, height_m: 1.27, drag_area_m2: 0.72, downforce_area_m2: 1.2 },
  wheels: { radius_m: 0.34 },
  suspension: { frequency_hz: 1.8, damping_ratio: 0.5 },
  tires: { preset: "sport", friction: 1.5, sliding_friction: 1.3 },
  engine: { power_kw: 290, power_rpm: 7200, torque_nm: 450, torque_rpm: 4600, redline_rpm: 7800 },
  gearbox: { ratios: [3.2, 2.2, 1.65, 1.3, 1.05, 0.87], final_drive: 4.1 },
  differential: { kind: "limited-slip" },
  assists: { stability_control: 0.8, counter_steer: 0.9, air_control: true, self_righting: true },
  kinematic: { max_forward_speed_mps: 26, max_reverse_speed_mps: 10, max_turn_rate_radps: 2 },
  bicycle: { acceleration_mps2: 11, max_forward_speed_mps: 42, coast_deceleration_mps2: 2 },
  arcade: {
    acceleration_mps2: 20,
    max_forward_speed_mps: 42,
    rolling_drag_per_s: 0.42,
    brake_deceleration_mps2: 24,
    max_turn_rate_radps: 2.1,
    max_cornering_mps2: 42,
    lateral_grip_per_s: 6,
  },
  ship: { thrust_n: 22000, brake_force_n: 22000, drag_per_s: 0.35 },
  classic: {
    drive_force_n: 14000,
    max_forward_speed_mps: 50,
    rolling_damping_ns_per_m: 60,
    side_damping_ns_per_m: 1350,
    max_cornering_mps2: 34,
    brake_force_n: 22000,
    coast_force_n: 900,
    handbrake_force_n: 2000,
    handbrake_rolling_factor: 3,
  },
  raycast: {
    strength_n_per_m: 24000,
    damping_ns_per_m: 1500,
    front_grip_curve: [
      [0, 0.5],
      [0.1, 0.12],
      [0.4, 0.04],
      [1, 0.03],
    ],
    rear_grip_curve: [
      [0, 0.6],
      [0.1, 0.16],
      [0.4, 0.06],
      [1, 0.04],
    ],
    tire_limits: true,
    tire_friction: 1.55,
    engine_force_n: 13000,
    drive_curve: [
      [0, 0.8],
      [0.4, 1],
      [1, 0],
    ],
    top_speed_mps: 48,
    rolling_friction_n: 1200,
  },
};

const bundled = (id: string, style: Style, paint: string, model?: Model): GarageEntry => ({
  id,
  source: id,
  style,
  paint,
  model,
});

export const garage: readonly GarageEntry[] = [
  { id: "gt", source: kestrel, style: "coupe", paint: paints.red },
  bundled("roadster", "roadster", paints.green),
  bundled("hatchback", "hatch", paints.yellow),
  bundled("rally", "rally", paints.blue),
  bundled("racer", "racer", paints.orange),
  bundled("electric", "sedan", paints.white),
  bundled("truck", "truck", paints.teal),
  bundled("classic", "muscle", paints.purple, "classic"),
  bundled("arcade", "hatch", paints.pink, "arcade"),
  bundled("valet", "bubble", paints.yellow, "raycast"),
  bundled("donut", "racer", paints.pink, "raycast"),
  bundled("slider", "roadster", paints.teal, "raycast"),
  bundled("tipper", "van", paints.orange, "raycast"),
  bundled("hovercraft", "hovercraft", paints.orange, "raycast"),
  { ...bundled("soapbox", "roadster", paints.blue, "raycast"), blurb: "It has no engine. Drag it up a slope" },
];

/** An unknown id gives the playground's own car. */
export const garageEntry = (id: string | null) => garage.find((entry) => entry.id === id) ?? garage[0];

/** As derived, a `kinematic` car leaps to its top speed and then hardly turns, so those with no table get Kestrel's. */
export const builtInCar = (camber: Camber, id: string): Car => ({
  kinematic: kestrel.kinematic,
  ...camber.readCar(garageEntry(id).source),
});
