import type { TrackPoint } from "camber";
import { MathUtils, Vector2 } from "three";
import { range } from "../art/random.ts";
import type { Spot } from "../art/shapes.ts";

/** A place on a track's center line. Its vectors hold x and z. */
export interface Station {
  center: Vector2;
  toLeft: Vector2;
  leftWidth: number;
  rightWidth: number;
  /** Positive bends left, in 1/m. */
  curvature: number;
}

const shortestSpacing = 3;
/** Keeps the scenery of a very long track within bounds. */
const mostStations = 4000;

/** An even number of evenly spaced stations, once around, however the track's own points are spaced. */
export function stationsAlong(points: readonly TrackPoint[]): Station[] {
  const loop = [...points, points[0]];
  const places = loop.map(({ position }) => new Vector2(position.x, position.z));
  let length = 0;
  const distances = places.map((place, i) => (length += place.distanceTo(places[Math.max(i - 1, 0)])));
  const count = 2 * Math.round(MathUtils.clamp(length / shortestSpacing, 64, mostStations) / 2);

  let from = 0;
  const samples = range(count).map((i) => {
    const distance = (length * i) / count;
    while (distances[from + 1] < distance) from++;
    const share = MathUtils.inverseLerp(distances[from], distances[from + 1], distance);
    return {
      center: places[from].clone().lerp(places[from + 1], share),
      leftWidth: MathUtils.lerp(loop[from].leftWidth, loop[from + 1].leftWidth, share),
      rightWidth: MathUtils.lerp(loop[from].rightWidth, loop[from + 1].rightWidth, share),
    };
  });

  const chord = (a: number, b: number) =>
    new Vector2().subVectors(samples[(b + count) % count].center, samples[(a + count) % count].center).normalize();
  return samples.map((sample, i) => {
    const ahead = chord(i - 1, i + 1);
    const curvature = chord(i, i + 5).cross(chord(i - 5, i)) / ((5 * length) / count);
    return { ...sample, toLeft: new Vector2(ahead.y, -ahead.x), curvature };
  });
}

/** So many meters outside the road's left edge, for a side of 1, or its right edge, for -1. */
export function beside({ center, toLeft, leftWidth, rightWidth }: Station, side: number, beyond: number): Spot {
  const offset = side * ((side > 0 ? leftWidth : rightWidth) + beyond);
  return [center.x + toLeft.x * offset, center.y + toLeft.y * offset];
}

export const headingAt = ({ toLeft }: Station) => Math.atan2(-toLeft.y, toLeft.x);
