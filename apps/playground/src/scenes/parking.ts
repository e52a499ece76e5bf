// Park in five bays in turn, against the clock. Each bump costs time.

import type { Camber } from "camber";
import { ConeGeometry, Group, Mesh } from "three";
import { glowing, groundMesh, layers } from "../art/meshes.ts";
import { boundsAround } from "../art/nature.ts";
import { paints } from "../art/palette.ts";
import { between, oneOf, seed } from "../art/random.ts";
import { rectangle, Shapes } from "../art/shapes.ts";
import { Actor, stepTime } from "../game/actor.ts";
import { garageEntry } from "../game/garage.ts";
import type { Player } from "../game/player.ts";
import { bays, baySize, island, lot, lotScenery, speedHumps, type Bay } from "./parking-lot.ts";
import { addWalls } from "./props.ts";
import { clockText, type Stage } from "./stage.ts";

const targets = [1, 21, 44, 26, 10].map((index) => bays[index]);
/** Quiet ones, among which the valet's yellow stands out. */
const parkedPaints = [paints.white, paints.silver, paints.graphite, paints.blue, paints.red, paints.teal];
/** In s. */
const holdTime = 0.6;
const bumpPenalty = 2;
/** The least change of speed that counts as a bump, in m/s. */
const bumpSpeed = 0.6;

/** At rest, with every corner between the lines. */
function isParked({ stance, dimensions, telemetry, speed }: Player, bay: Bay): boolean {
  const { position } = stance.pose;
  const [across, along] = [Math.sin(telemetry.angles.yaw), Math.cos(telemetry.angles.yaw)].map(Math.abs);
  const { length, width } = dimensions;
  return (
    speed < 0.4 &&
    2 * Math.abs(position.x - bay.x) + length * across + width * along < baySize.width &&
    2 * Math.abs(position.z - bay.z) + length * along + width * across < baySize.length
  );
}

function beacon() {
  const [inner, outer] = [0.5, 0].map((inset) => rectangle(0, 0, baySize.width - inset, baySize.length - inset));
  const pad = groundMesh(
    new Shapes().flat(outer, "#2f9e6b").band(inner, outer, () => "#8dffc4"),
    layers.signs,
  );
  const arrow = new Mesh(
    new Shapes().add(new ConeGeometry(0.7, 1.3, 4).rotateX(Math.PI), "#8dffc4").geometry(),
    glowing,
  );
  return { group: new Group().add(pad, arrow), arrow };
}

export function parking(camber: Camber): Stage {
  const humps = speedHumps();
  const floor = groundMesh(new Shapes().flat(rectangle(0, 0, 2000, 2000), "white"));
  const world = camber.createWorld({ ground: camber.threeGround(new Group().add(floor, humps)) });
  for (const outline of [island, rectangle(0, 0, lot.width, lot.length)]) addWalls(world, [...outline, outline[0]]);

  seed(8);
  const taken = bays.filter((bay) => !targets.includes(bay) && between(0, 1) < 0.72);
  const extras = taken.map(({ x, z, heading }) => {
    const { source, style } = garageEntry(oneOf(["hatchback", "hatchback", "electric", "rally", "classic"]));
    const position = { x: x + between(-0.2, 0.2), z };
    const vehicle = world.spawn(source, { model: "raycast", position, heading: heading + between(-0.04, 0.04) });
    vehicle.setControls({ handbrake: 1 });
    return new Actor(vehicle, { style, paint: oneOf(parkedPaints) });
  });

  const { group, arrow } = beacon();
  let round = { parked: 0, time: 0, held: 0, bumps: 0, lastBump: -Infinity };
  let best = 0;
  const isOver = () => round.parked === targets.length;

  return {
    world,
    object: lotScenery().add(humps, group),
    bounds: boundsAround(0, 0, lot.width + 2, lot.length + 2),
    extras,
    viewHeight: 30,
    inView: rectangle(0, -0.5, lot.width - 14, lot.length - 5).map(([x, z]) => ({ x, z })),
    startOf: (seat) => ({ position: { x: -21 - 3 * (seat % 2), z: -6 - 5 * Math.floor(seat / 2) } }),
    afterStep(players) {
      // The clock waits for the first move.
      if (isOver() || (round.time === 0 && players.every(({ speed }) => speed < 0.2))) return;
      round.time += stepTime;
      const bumped = world
        .events()
        .contacts.some(({ vehicle, otherVehicle, other, impulse }) =>
          players.some(
            (player) =>
              [vehicle, otherVehicle].includes(player.vehicle) &&
              other !== "ground" &&
              impulse > bumpSpeed * player.telemetry.mass,
          ),
        );
      if (bumped && world.time > round.lastBump + 1)
        round = { ...round, bumps: round.bumps + 1, time: round.time + bumpPenalty, lastBump: world.time };

      round.held = players.some((player) => isParked(player, targets[round.parked])) ? round.held + stepTime : 0;
      if (round.held >= holdTime) round = { ...round, parked: round.parked + 1, held: 0 };
      if (isOver()) best = Math.min(best || Infinity, round.time);
    },
    remember() {
      const saved = { ...round };
      return () => (round = { ...saved });
    },
    draw() {
      const { x, z } = targets[Math.min(round.parked, targets.length - 1)];
      group.visible = !isOver();
      group.position.set(x, 0, z);
      arrow.position.y = 3.2 + 0.3 * Math.sin(4 * world.time);
      arrow.rotation.y = 2 * world.time;
      arrow.scale.setScalar(1 - round.held / holdTime);
    },
    advice() {
      if (isOver()) return `All parked in ${clockText(round.time)}. Reset to try again`;
      if (round.time === 0) return "Stop in the green bay, between its lines";
      return world.time < round.lastBump + 1.5 ? `Bump! +${bumpPenalty} s` : undefined;
    },
    readings: () => [
      ["Parked", `${round.parked}/${targets.length}`],
      ["Time", clockText(round.time)],
      ["Bumps", String(round.bumps)],
      ["Best", clockText(best)],
    ],
  };
}
