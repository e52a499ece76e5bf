import type { Camber, Track } from "camber";
import { Box2, Group } from "three";
import { field } from "../art/nature.ts";
import { colors, paints } from "../art/palette.ts";
import { range } from "../art/random.ts";
import type { Spot } from "../art/shapes.ts";
import { buildings, fenceMesh, forest, gantry, plot, roadPaint, runOff, shoulder } from "./circuit-art.ts";
import type { FencePanel } from "./circuit-art.ts";
import { addWalls } from "./props.ts";
import { Race } from "./race.ts";
import { beside, stationsAlong, type Station } from "./roadway.ts";
import type { Stage } from "./stage.ts";

const widestSide = 1000;

function widened(camber: Camber, track: Track, by: number): Track {
  const grow = (width: number) => Math.min(width + by, widestSide);
  return camber.createTrack(
    track.points().map((point) => ({ ...point, leftWidth: grow(point.leftWidth), rightWidth: grow(point.rightWidth) })),
  );
}

/** Whether a spot is at least so far from every part of the road. */
function clearOf(camber: Camber, track: Track, distance: number): (spot: Spot) => boolean {
  const margin = widened(camber, track, distance);
  return ([x, z]) => !margin.onRoad({ x, z });
}

/** A fence runs along each side, but for where it would stand in the way of another part of the track. */
function fencePanels(stations: readonly Station[], isClear: (spot: Spot) => boolean): FencePanel[] {
  return [1, -1].flatMap((side) =>
    range(stations.length / 2).flatMap((index): FencePanel[] => {
      const [station, next] = [stations[2 * index], stations[(2 * index + 2) % stations.length]];
      const ends: [Spot, Spot] = [beside(station, side, runOff), beside(next, side, runOff)];
      const hasLength = Math.hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]) > 0.01;
      return hasLength && ends.every(isClear) ? [{ ends, station, side, index }] : [];
    }),
  );
}

/** Pits and grandstands line the road near the start, where it is straight. */
function buildingSites(stations: readonly Station[], isClear: (spot: Spot) => boolean) {
  const apart = Math.ceil(plot.length / stations[0].center.distanceTo(stations[1].center));
  const stationAt = (index: number) => stations[((index % stations.length) + stations.length) % stations.length];
  return [1, -1].flatMap((side) =>
    [-1, 0, 1, 2].flatMap((place) => {
      const along = [-0.5, 0, 0.5].map((share) => stationAt(Math.round((place + share) * apart)));
      const fits = (station: Station) =>
        Math.abs(station.curvature) < 0.002 &&
        [3, plot.depth].every((depth) => isClear(beside(station, side, runOff + depth)));
      return along.every(fits) ? [{ station: along[1], side }] : [];
    }),
  );
}

export function circuit(camber: Camber, track: Track): Stage {
  const stations = stationsAlong(track.points());
  const world = camber.createWorld({ ground: camber.trackGround(widened(camber, track, shoulder)) });
  const race = new Race(camber, world, camber.drivingLine(track, 0.7), camber.drivingLine(track, 0));

  const clearOfRunOff = clearOf(camber, track, runOff - 1);
  const panels = fencePanels(stations, clearOfRunOff);
  for (const { ends } of panels) addWalls(world, ends);

  const sites = buildingSites(stations, clearOfRunOff);
  const clearOfFence = clearOf(camber, track, runOff + 5);
  const hasRoom = ([x, z]: Spot) =>
    clearOfFence([x, z]) && sites.every(({ station: { center } }) => Math.hypot(center.x - x, center.y - z) > 44);

  const widest = Math.max(...stations.map(({ leftWidth, rightWidth }) => Math.max(leftWidth, rightWidth)));
  const { min, max } = new Box2().setFromPoints(stations.map(({ center }) => center)).expandByScalar(widest + 160);
  const bounds = { min: { x: min.x, z: min.y }, max: { x: max.x, z: max.y } };

  const object = new Group().add(field(bounds), roadPaint(stations), fenceMesh(panels), buildings(sites));
  object.add(forest(stations, hasRoom), gantry(stations[0], "CAMBER", colors.amber));
  for (const sector of [1, 2])
    object.add(gantry(stations[Math.floor((sector * stations.length) / 3)], `SECTOR ${sector + 1}`, paints.teal));

  return {
    world,
    object,
    bounds,
    extras: race.rivals,
    route: stations.map(({ center }) => [center.x, center.y]),
    viewHeight: 32,
    drivesPlayers: true,
    startOf: (seat) => race.startOf(seat),
    recover: (player) => race.recover(player),
    admit: (players) => race.admit(players),
    beforeStep: () => race.drive(),
    remember: () => race.remember(),
    readings: (players) => race.readings(players),
  };
}
