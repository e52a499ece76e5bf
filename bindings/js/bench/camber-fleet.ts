import type { Camber, Car, Model } from "camber";
import { car, gridPlace, startSpeed, steerAngleAt, stepTime, throttleAt, type Fleet } from "./scene.ts";

const boxInertia = (side: number, otherSide: number) => (car.mass * (side * side + otherSide * otherSide)) / 12;

/** The engine and gearbox are Jolt's stock ones. Camber keeps its drag, anti-roll bars and assists. */
export const referenceCar: Car = {
  mass_kg: car.mass,
  wheelbase_m: car.wheelbase,
  track_m: car.track,
  front_weight_fraction: 0.5,
  center_of_mass_height_m: car.centerOfMassHeight,
  drive: "rear",
  body: {
    length_m: car.length,
    width_m: car.width,
    inertia_kgm2: [
      boxInertia(car.width, car.boxHeight),
      boxInertia(car.length, car.boxHeight),
      boxInertia(car.length, car.width),
    ],
  },
  wheels: { radius_m: car.wheelRadius, inertia_kgm2: car.wheelInertia },
  suspension: { stiffness_n_per_m: car.stiffness, damping_ns_per_m: car.damping, travel_m: car.travel },
  tires: { friction: 1 },
  brakes: { torque_nm: 4 * car.wheelBrakeTorque, front_fraction: 0.5 },
  engine: {
    redline_rpm: 6000,
    idle_rpm: 1000,
    inertia_kgm2: 0.5,
    torque_curve_nm: [
      [1000, 0.85 * car.engineTorque],
      [4000, car.engineTorque],
      [6000, 0.8 * car.engineTorque],
    ],
  },
  gearbox: {
    ratios: [2.66, 1.78, 1.3, 1, 0.74],
    reverse: 2.9,
    final_drive: 3.42,
    shift_time_s: 0.5,
    shift_up_rpm: 4000,
  },
};

/** With `bulk` the controls go in a view, and a view of the poses is filled too; without, by a call for each car. */
export function camberFleet(camber: Camber, count: number, model: Model, bulk: boolean): Fleet {
  const world = camber.createWorld();
  const spawns = Array.from({ length: count }, (_, index) => {
    const { forward, left } = gridPlace(index, count);
    return { model, position: { x: forward, y: left }, speed: startSpeed };
  });
  const vehicles = world.spawnMany(referenceCar, spawns);
  const lock = ((camber.settingOf(vehicles[0].car(), "steering.max_angle_deg") as number) * Math.PI) / 180;
  const controls = bulk ? world.viewControls(vehicles) : undefined;
  if (bulk) world.viewPoses(vehicles);

  return {
    step(step) {
      for (let i = 0; i < count; i++) {
        const throttle = throttleAt(step, i);
        const steer = steerAngleAt(step, i) / lock;
        if (controls) {
          controls.throttle[i] = throttle;
          controls.steer[i] = steer;
        } else {
          vehicles[i].setControls({ throttle, steer });
        }
      }
      world.step(stepTime);
    },
    speedOf: (index) => vehicles[index].telemetry().forwardSpeed,
    dispose: () => world.dispose(),
  };
}
