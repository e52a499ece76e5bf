import * as check from "./check.ts";
import * as structs from "./generated/structs.ts";
import type { Place, Vector3 } from "./geometry.ts";
import { Resource } from "./resource.ts";
import { doubleIn, doubleOut, floatOut, point2In, vec2In } from "./values.ts";

/** A smooth curve on the ground. It never changes. Distances along it are in m. */
export class Path extends Resource {
  get length(): number {
    return this.m.ask(doubleOut, (at) => this.m.c.camber_path_length(this.handle, at));
  }

  /** Evenly spaced points from the start to the end. */
  samples(): structs.PathPoint[] {
    const { m, handle } = this;
    return m.borrowMany(structs.pathPointOut, (at, count) => m.c.camber_path_samples(handle, at, count));
  }

  /** A closed path wraps around, so -10 is 10 m before its start. An open one stops at its ends. */
  at(distance: number): structs.PathPoint {
    const { m, handle } = this;
    return m.ask(structs.pathPointOut, (at) =>
      m.c.camber_path_at(handle, m.put(doubleIn, distance, "distance"), 1, at),
    );
  }

  /** Where to spawn or teleport a vehicle so that it faces along the path. */
  placementAt(distance: number): { position: Vector3; heading: number } {
    const { position, direction } = this.at(distance);
    const { m } = this;
    // Not Math.atan2, whose last bit may differ from one browser to the next.
    const heading = m.ask(floatOut, (at) => m.c.camber_angle_of(m.put(vec2In, direction, "direction"), at));
    return { position, heading };
  }

  /** Searches the whole path for the point beside a place. Where it crosses itself, the heading picks the branch. */
  find(place: Place, heading = 0): structs.PathPlace {
    const { m, handle } = this;
    return m.ask(structs.pathPlaceOut, (at) =>
      m.c.camber_path_find(handle, m.put(point2In, place, "place"), check.number(heading, "heading"), at),
    );
  }

  /** Slides along the path from a known distance, so it is quick and keeps to one branch. */
  follow(place: Place, fromDistance: number): structs.PathPlace {
    const { m, handle } = this;
    return m.ask(structs.pathPlaceOut, (at) =>
      m.c.camber_path_follow(handle, m.put(point2In, place, "place"), check.number(fromDistance, "fromDistance"), at),
    );
  }

  /** The same curve on a road whose edges lie so far to each side, which a driver may use to pass. */
  withRoom(right: number, left: number): Path {
    const { m, handle } = this;
    return new Path(m, (path) =>
      m.c.camber_path_with_room(handle, check.number(right, "right"), check.number(left, "left"), path),
    );
  }
}

/** What a driver knows of one car, whatever the path. It never changes. */
export class Skill extends Resource {}

/** How fast one car can go at each point of one path. It never changes, so many drivers can share it. */
export class Plan extends Resource {
  /** In s: of a flying lap, or of an open path from end to end. */
  get lapTime(): number {
    return this.m.ask(doubleOut, (at) => this.m.c.camber_plan_lap_time(this.handle, at));
  }

  /** In m/s. */
  speedAt(distance: number): number {
    const { m, handle } = this;
    return m.ask(floatOut, (at) => m.c.camber_plan_speed(handle, check.number(distance, "distance"), at));
  }
}
