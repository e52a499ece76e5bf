import type { Camber, Driver, Path, Plan, PlacementInit, Traffic, Vehicle, World } from "camber";
import { paints } from "../art/palette.ts";
import { Actor, stepTime } from "../game/actor.ts";
import { garageEntry } from "../game/garage.ts";
import type { Player } from "../game/player.ts";
import { clockText, type Reading } from "./stage.ts";

/** From the pole back. Each uses only a share of its grip, so that a player on a keyboard can win. */
const rivals = [
  { id: "racer", paint: paints.orange, gripShare: 0.58 },
  { id: "gt", paint: paints.graphite, gripShare: 0.66 },
  { id: "rally", paint: paints.blue, gripShare: 0.8 },
  { id: "electric", paint: paints.white, gripShare: 0.85 },
  { id: "roadster", paint: paints.green, gripShare: 0.8 },
  { id: "hatchback", paint: paints.yellow, gripShare: 0.88 },
];
const autopilotGripShare = 0.8;
const rollingStart = 18;

interface Racer {
  vehicle: Vehicle;
  driver: Driver;
  plan: Plan;
}

/** The field, and its laps. Each player has a driver too: it times the laps, and is the autopilot. */
export class Race {
  readonly rivals: Actor[] = [];
  readonly #camber: Camber;
  readonly #world: World;
  readonly #line: Path;
  readonly #centerLine: Path;
  readonly #traffic: Traffic;
  readonly #racers: Racer[] = [];

  constructor(camber: Camber, world: World, line: Path, centerLine: Path) {
    this.#camber = camber;
    this.#world = world;
    this.#line = line;
    this.#centerLine = centerLine;
    this.#traffic = camber.createTraffic();
    for (const [slot, { id, paint, gripShare }] of rivals.entries()) {
      const { source, style } = garageEntry(id);
      const vehicle = world.spawn(source, this.#gridSlot(slot));
      this.rivals.push(new Actor(vehicle, { style, paint }));
      this.#enter(vehicle, id, gripShare);
    }
  }

  startOf(seat: number): PlacementInit {
    return this.#gridSlot(rivals.length + seat);
  }

  admit(players: readonly Player[]): void {
    for (const { vehicle } of players) this.#enter(vehicle, "gt", autopilotGripShare);
  }

  drive(): void {
    this.#world.drive(this.#racers, stepTime, this.#traffic);
  }

  recover({ vehicle }: Player) {
    return this.#line.placementAt(this.#progressOf(vehicle).distance);
  }

  remember(): () => void {
    const saved = this.#racers.map(({ driver }) => this.#camber.createDriver().copyFrom(driver));
    return () => this.#racers.forEach(({ driver }, i) => driver.copyFrom(saved[i]));
  }

  readings(players: readonly Player[]): Reading[] {
    const distances = this.#racers.map(({ driver }) => driver.progress().raceDistance);
    const standings = players.map(({ vehicle }) => {
      const progress = this.#progressOf(vehicle);
      const ahead = distances.filter((distance) => distance > progress.raceDistance).length;
      return { ...progress, place: `${ahead + 1}/${distances.length}` };
    });
    if (players.length > 1)
      return standings.map(({ place, bestLap }, seat) => [
        `Player ${seat + 1}`,
        bestLap > 0 ? `${place}  ${clockText(bestLap)}` : place,
      ]);

    const [{ place, laps, raceDistance, time, lapBegan, lastLap, bestLap }] = standings;
    return [
      ["Place", place],
      [`Lap ${laps + 1}`, clockText(raceDistance > 0 ? time - lapBegan : 0)],
      ["Last", clockText(lastLap)],
      ["Best", clockText(bestLap)],
    ];
  }

  #progressOf(vehicle: Vehicle) {
    return this.#racers[this.#racers.findIndex((racer) => racer.vehicle === vehicle)].driver.progress();
  }

  #enter(vehicle: Vehicle, id: string, gripShare: number) {
    const camber = this.#camber;
    const plan = camber.createPlan(this.#line, camber.createSkill(garageEntry(id).source, { gripShare }));
    this.#racers.push({ vehicle, driver: camber.createDriver(), plan });
  }

  #gridSlot(slot: number): PlacementInit {
    const distance = -12 - 8 * slot;
    const { position, heading } = this.#centerLine.placementAt(distance);
    const left = slot % 2 ? -2.4 : 2.4;
    return {
      position: { x: position.x + left * Math.cos(heading), z: position.z - left * Math.sin(heading) },
      heading,
      speed: rollingStart,
    };
  }
}
