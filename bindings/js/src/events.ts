import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import type { Out } from "./module.ts";

/** Each list is in the order of the vehicles, and then of time. */
export interface Events {
  contacts: structs.ContactEvent[];
  landings: structs.LandingEvent[];
  shifts: structs.ShiftEvent[];
  sensors: structs.SensorEvent[];
}

const layout = layouts.events;

/** @internal */
export const eventsOut: Out<Events> = {
  size: layout.bytes,
  read(m, at, world) {
    const list = <T>(type: Out<T>, first: number, count: number) =>
      m.readMany(type, m.uintAt(at + first), m.uintAt(at + count), world);
    return {
      contacts: list(structs.contactEventOut, layout.contacts, layout.contactCount),
      landings: list(structs.landingEventOut, layout.landings, layout.landingCount),
      shifts: list(structs.shiftEventOut, layout.shifts, layout.shiftCount),
      sensors: list(structs.sensorEventOut, layout.sensors, layout.sensorCount),
    };
  },
};
