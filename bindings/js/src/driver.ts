import * as check from "./check.ts";
import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import { pointerSize, type Module } from "./module.ts";
import { Plan, Skill } from "./path.ts";
import { handleOf, Resource, Stateful } from "./resource.ts";
import { doubleIn, vehicleIn } from "./values.ts";
import { Vehicle } from "./vehicle.ts";
import { World } from "./world.ts";

/** What a driver faces at this moment, besides its path. */
export interface Situation {
  /** What is near, without the car itself. */
  others?: readonly structs.FootprintInit[];
  /** A line to stop at, in m along the path: a red light. */
  stopAt?: number;
}

/** A vehicle in `World.drive`. One without a driver, such as a player's, is only seen by the others. */
export type Entrant = { vehicle: Vehicle; driver: Driver; plan: Plan } | { vehicle: Vehicle; driver?: undefined };

/** Finds what is near each vehicle in `World.drive`. */
export class Traffic extends Resource {}

function putTelemetry(m: Module, value: Vehicle): number {
  const vehicle = check.instance(value, "vehicle", Vehicle);
  const world = handleOf(m, vehicle.world, "vehicle", World);
  const at = m.reserve(layouts.telemetry.bytes);
  m.expect(m.c.camber_world_telemetry(world, vehicle.putId(), 1, at));
  return at;
}

/** Drives one car, with the controls that a player has. After a teleport, start a new one. */
export class Driver extends Stateful {
  /** The controls that follow a plan for a step of so many seconds. */
  drive(vehicle: Vehicle, plan: Plan, seconds: number, situation: Situation = {}): structs.Controls {
    const { m, handle } = this;
    check.options(situation, "situation", ["others", "stopAt"]);
    const { others = [], stopAt } = situation;
    return m.ask(structs.controlsOut, (controls) =>
      m.c.camber_driver_drive(
        handle,
        handleOf(m, plan, "plan", Plan),
        putTelemetry(m, vehicle),
        check.number(seconds, "seconds"),
        m.putMany(structs.footprintIn, others, "others"),
        others.length,
        m.putOptional(doubleIn, stopAt, "stopAt"),
        controls,
      ),
    );
  }

  /** The controls that chase a target across open ground, to stay `gap` m from it. A negative gap rams it. */
  pursue(vehicle: Vehicle, skill: Skill, seconds: number, target: structs.FootprintInit, gap = 2): structs.Controls {
    const { m, handle } = this;
    return m.ask(structs.controlsOut, (controls) =>
      m.c.camber_driver_pursue(
        handle,
        handleOf(m, skill, "skill", Skill),
        putTelemetry(m, vehicle),
        check.number(seconds, "seconds"),
        m.put(structs.footprintIn, target, "target"),
        check.number(gap, "gap"),
        controls,
      ),
    );
  }

  /** Laps and their times, as of the last step that it drove. */
  progress(): structs.Progress {
    return this.m.ask(structs.progressOut, (at) => this.m.c.camber_driver_progress(this.handle, at));
  }
}

/** @internal */
export function driveAll(world: World, entrants: readonly Entrant[], seconds: number, traffic?: Traffic): void {
  const { m, handle } = world;
  const count = check.list(entrants, "entrants").length;
  m.run(() => {
    const ids = m.reserve(count * vehicleIn.size);
    const drivers = m.reserve(count * pointerSize);
    const plans = m.reserve(count * pointerSize);
    for (let i = 0; i < count; i++) {
      const { vehicle, driver, plan } = check.object(entrants[i], "an entrant");
      const isDriven = driver !== undefined;
      vehicleIn.write(m, ids + i * vehicleIn.size, vehicle, "an entrant's vehicle", world);
      m.setUint(drivers + i * pointerSize, isDriven ? handleOf(m, driver, "an entrant's driver", Driver) : 0);
      m.setUint(plans + i * pointerSize, isDriven ? handleOf(m, plan, "an entrant's plan", Plan) : 0);
    }
    const seen = traffic === undefined ? 0 : handleOf(m, traffic, "traffic", Traffic);
    return m.c.camber_world_drive(handle, ids, count, drivers, plans, seen, check.number(seconds, "seconds"));
  });
}
