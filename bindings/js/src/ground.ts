import * as check from "./check.ts";
import * as structs from "./generated/structs.ts";
import type { Place } from "./geometry.ts";
import type { Module } from "./module.ts";
import { Resource } from "./resource.ts";
import { doubleIn, flagOut, point2In } from "./values.ts";

/** What vehicles stand on. It never changes, and any number of worlds can share it. */
export class Ground extends Resource {
  /** The top layer at a place, or the top one that is not above the height `below`. */
  at(place: Place, below?: number): structs.GroundSample {
    return sampleGround(this, this.m.c.camber_ground_at, place, below);
  }
}

/** @internal */
export function sampleGround(
  { m, handle }: Resource,
  call: (handle: number, places: number, below: number, count: number, samples: number) => number,
  place: Place,
  below: number | undefined,
): structs.GroundSample {
  return m.ask(structs.groundSampleOut, (at) =>
    call(handle, m.put(point2In, place, "place"), m.putOptional(doubleIn, below, "below"), 1, at),
  );
}

/** A closed, level circuit. It never changes. */
export class Track extends Resource {
  /** The center line, once around. */
  points(): structs.TrackPoint[] {
    const { m, handle } = this;
    return m.borrowMany(structs.trackPointOut, (at, count) => m.c.camber_track_points(handle, at, count));
  }

  onRoad(place: Place): boolean {
    const { m, handle } = this;
    return m.ask(flagOut, (at) => m.c.camber_track_on_road(handle, m.put(point2In, place, "place"), 1, at));
  }
}

/** The points of a center line, the text of a CSV file, or the name of a bundled track. */
export type TrackSource = readonly structs.TrackPointInit[] | string;

/** @internal */
export function createTrack(m: Module, source: TrackSource): Track {
  return new Track(m, (track) => {
    if (typeof source !== "string") {
      return m.c.camber_track_create(m.putMany(structs.trackPointIn, source, "points"), source.length, track);
    }
    const { at, size } = m.putText(source, "the track");
    return check.isName(source) ? m.c.camber_track_bundled(at, track) : m.c.camber_track_parse(at, size, track);
  });
}
