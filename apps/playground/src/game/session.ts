import type { Camber, Car, Model } from "camber";
import { Vector2 } from "three";
import { playerPaints } from "../art/palette.ts";
import type { Stage } from "../scenes/stage.ts";
import { stepTime, type Actor, type Livery } from "./actor.ts";
import { dimensionsOf } from "./dimensions.ts";
import { History } from "./history.ts";
import { Player, type Intent } from "./player.ts";
import type { Settings } from "./settings.ts";

/** What the players drive. */
export interface Ride {
  car: Car;
  model: Model;
  livery: Livery;
}

/** In m/s². Half of Earth's, toward the bottom of the top-down view, leaves time to land a ship. */
const mapGravity = { x: 0, y: -9.81, z: -5 };
const barrierRestitution = 0.45;

/** One scene being played. It knows nothing of keys or screens. */
export class Session {
  readonly stage: Stage;
  readonly players: readonly Player[];
  readonly actors: readonly Actor[];
  /** The time of `world.step` alone, smoothed, in ms. */
  physicsTime = 0;
  readonly #settings: Settings;
  readonly #history: History;
  #ride: Ride;

  constructor(camber: Camber, stage: Stage, ride: Ride, playerCount: number, settings: Settings) {
    this.stage = stage;
    this.#ride = ride;
    this.#settings = settings;
    this.players = Array.from({ length: playerCount }, (_, seat) => {
      const vehicle = stage.world.spawn(ride.car, { ...stage.startOf(seat), model: ride.model });
      return new Player(camber, vehicle, liveryOf(ride, seat));
    });
    this.actors = [...this.players, ...stage.extras];
    stage.admit?.(this.players);
    this.#history = new History(stage);
    this.applySettings();
  }

  step(intentOf: (seat: number) => Intent): void {
    const { stage, players } = this;
    this.#history.record();
    stage.beforeStep?.(players);
    players.forEach((player, seat) => player.drive(intentOf(seat)));

    const began = performance.now();
    stage.world.step(stepTime);
    this.physicsTime += 0.05 * (performance.now() - began - this.physicsTime);

    for (const actor of this.actors) actor.observe();
    stage.afterStep?.(players);
  }

  /** Changes car, model or looks in mid-motion. It throws, and changes nothing, if the world refuses the car. */
  setRide(ride: Ride): void {
    const vehicles = this.players.map(({ vehicle }) => vehicle);
    this.stage.world.retune(vehicles, ride.car);
    this.#ride = ride;
    const dimensions = dimensionsOf(vehicles[0].car());
    for (const [seat, player] of this.players.entries()) {
      player.dimensions = dimensions;
      player.livery = liveryOf(ride, seat);
      player.setModel(ride.model);
    }
  }

  applySettings(): void {
    const { barriers, gravity } = this.#settings;
    this.stage.world.setPlayfield(barriers ? { ...this.stage.bounds, restitution: barrierRestitution } : null);
    for (const { vehicle } of this.players) vehicle.setGravity(gravity ? mapGravity : null);
  }

  rewind(): void {
    if (this.#history.rewind()) this.#carryChoicesBack();
  }

  /** Puts the players back on the road where there is one, and otherwise starts over. */
  reset(): void {
    if (!this.stage.recover) {
      this.restart();
      return;
    }
    const taken: Vector2[] = [];
    for (const player of this.players) {
      const { position, heading } = this.stage.recover(player);
      // Players who were side by side line up, one behind the other.
      const room = player.dimensions.length + 1;
      const spot = new Vector2(position.x, position.z);
      while (taken.some((other) => other.distanceTo(spot) < room))
        spot.addScaledVector(new Vector2(Math.sin(heading), Math.cos(heading)), -1);
      taken.push(spot);
      player.vehicle.teleport({ position: { x: spot.x, z: spot.y }, heading, speed: 0 });
      player.cut();
    }
  }

  restart(): void {
    this.#history.restart();
    this.#carryChoicesBack();
  }

  dispose(): void {
    this.#history.dispose();
    this.stage.world.dispose();
  }

  /** A snapshot holds the car and the switches of its own time, but the player means to keep today's. */
  #carryChoicesBack() {
    const vehicles = this.players.map(({ vehicle }) => vehicle);
    this.stage.world.retune(vehicles, this.#ride.car);
    for (const player of this.players) player.setModel(this.#ride.model);
    for (const actor of this.actors) {
      actor.vehicle.setGrab(null);
      actor.cut();
    }
    this.applySettings();
  }
}

const liveryOf = ({ livery }: Ride, seat: number): Livery =>
  seat === 0
    ? livery
    : { style: livery.style, paint: playerPaints.filter((paint) => paint !== livery.paint)[seat - 1] };
