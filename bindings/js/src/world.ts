import type { Cars, CarSource } from "./cars.ts";
import * as check from "./check.ts";
import { driveAll, type Entrant, type Traffic } from "./driver.ts";
import { eventsOut, type Events } from "./events.ts";
import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import type { Place, Vector3 } from "./geometry.ts";
import { Ground, sampleGround } from "./ground.ts";
import type { Module } from "./module.ts";
import { handleOf, Resource } from "./resource.ts";
import { Roll } from "./roll.ts";
import { MovingPlatform, Scenery } from "./scenery.ts";
import * as values from "./values.ts";
import { Vehicle } from "./vehicle.ts";
import { ControlsView, PoseView, type FleetView } from "./views.ts";

export interface WorldOptions {
  /** Level, endless road by default. */
  ground?: Ground;
  /** In m/s²; 9.81 downward by default. */
  gravity?: Vector3;
  /** Whether vehicles at rest are left out of a step, as they are by default. */
  sleep?: boolean;
}

/** A whole world at one moment. */
export class Snapshot extends Resource {}

function putOptions(m: Module, options: WorldOptions): number {
  const layout = layouts.worldOptions;
  const { ground, gravity, sleep } = check.options(options, "options", ["ground", "gravity", "sleep"]);
  const at = m.reserve(layout.bytes);
  m.c.camber_default_world_options(at);
  if (ground !== undefined) m.setUint(at + layout.ground, handleOf(m, ground, "ground", Ground));
  if (gravity !== undefined) values.vec3In.write(m, at + layout.gravity, gravity, "gravity");
  if (sleep !== undefined) values.flagIn.write(m, at + layout.sleep, sleep, "sleep");
  return at;
}

/** Vehicles, and the ground and walls around them. A call that throws has changed nothing. */
export class World extends Resource {
  /** @internal */
  readonly cars: Cars;
  /** @internal */
  readonly vehicleRoll = new Roll((id) => new Vehicle(this, id));
  /** @internal */
  readonly sensorRoll = new Roll((id) => new Scenery(this, id, this.m.c.camber_world_remove_sensor));
  /** @internal */
  readonly views = new Set<FleetView>();
  /** @internal Rises whenever a vehicle may have come or gone. */
  rosterChanges = 0;

  /** @internal */
  constructor(m: Module, cars: Cars, options: WorldOptions) {
    super(m, (world) => m.c.camber_world_create(putOptions(m, options), world));
    this.cars = cars;
  }

  /** @internal */
  own(value: unknown, name: string): Vehicle {
    const vehicle = check.instance(value, name, Vehicle);
    if (vehicle.world !== this) throw new TypeError(`${name} is of another world`);
    return vehicle;
  }

  /** @internal */
  putIds(vehicles: readonly Vehicle[]): number {
    return this.m.putMany(values.vehicleIn, vehicles, "vehicles", this);
  }

  /** Advances by any time from 0 to 60 s, in equal sub-steps. */
  step(seconds: number): void {
    const { m, handle } = this;
    check.number(seconds, "seconds");
    for (const view of this.views) if (view instanceof ControlsView) view.send();
    m.run(() => m.c.camber_world_step(handle, seconds));
    for (const view of this.views) if (view instanceof PoseView) view.receive();
  }

  /** What happened in the last step. */
  events(): Events {
    return this.m.ask(eventsOut, (at) => this.m.c.camber_world_events(this.handle, at), this);
  }

  /** In s. */
  get time(): number {
    return this.m.ask(values.doubleOut, (at) => this.m.c.camber_world_time(this.handle, at));
  }

  /** In m/s². It is a copy: assign a whole vector to change it. */
  get gravity(): Readonly<Vector3> {
    return Object.freeze(this.m.ask(values.vec3Out, (at) => this.m.c.camber_world_gravity(this.handle, at)));
  }

  set gravity(gravity: Readonly<Vector3>) {
    const { m, handle } = this;
    m.run(() => m.c.camber_world_set_gravity(handle, m.put(values.vec3In, gravity, "gravity")));
  }

  // ---- Vehicles

  spawn(car: CarSource = {}, spawn: structs.SpawnInit = {}): Vehicle {
    return this.#spawn(car, 1, () => this.m.put(structs.spawnIn, spawn, "spawn"))[0];
  }

  /** Reads the car once, however many there are of it. */
  spawnMany(car: CarSource, spawns: readonly structs.SpawnInit[]): Vehicle[] {
    const count = check.list(spawns, "spawns").length;
    return this.#spawn(car, count, () => this.m.putMany(structs.spawnIn, spawns, "spawns"));
  }

  #spawn(source: CarSource, count: number, putSpawns: () => number): Vehicle[] {
    const { m, handle } = this;
    this.rosterChanges++;
    return this.cars.with(source, (car) =>
      m.askMany(values.vehicleOut, count, (ids) => m.c.camber_world_spawn(handle, car, putSpawns(), count, ids), this),
    );
  }

  remove(vehicles: readonly Vehicle[]): void {
    this.rosterChanges++;
    this.m.run(() => this.m.c.camber_world_remove(this.handle, this.putIds(vehicles), vehicles.length));
  }

  /** Gives them all one car's figures while they drive on. */
  retune(vehicles: readonly Vehicle[], source: CarSource): void {
    const { m, handle } = this;
    this.cars.with(source, (car) =>
      m.run(() => m.c.camber_world_retune(handle, this.putIds(vehicles), vehicles.length, car)),
    );
  }

  vehicles(): Vehicle[] {
    const { m, handle } = this;
    return m.borrowMany(values.vehicleOut, (ids, count) => m.c.camber_world_vehicles(handle, ids, count), this);
  }

  /** The vehicle that has this `id`, if it is in the world. */
  vehicle(id: number): Vehicle | undefined {
    const vehicle = this.vehicleRoll.get(check.integer(id, "id", 0, Number.MAX_SAFE_INTEGER));
    return vehicle.exists ? vehicle : undefined;
  }

  /** Arrays of poses that follow these vehicles from now on. */
  viewPoses(vehicles: readonly Vehicle[]): PoseView {
    return this.#serve(new PoseView(this, vehicles));
  }

  /** Arrays of controls that these vehicles obey from now on, in place of `setControls`. */
  viewControls(vehicles: readonly Vehicle[]): ControlsView {
    return this.#serve(new ControlsView(this, vehicles));
  }

  #serve<T extends FleetView>(view: T): T {
    this.views.add(view);
    return view;
  }

  /** Lets each entrant's driver set its controls for the next step. With `traffic` they see one another. */
  drive(entrants: readonly Entrant[], seconds: number, traffic?: Traffic): void {
    driveAll(this, entrants, seconds, traffic);
  }

  // ---- Surroundings

  /** As `Ground.at`, with platforms and zones. */
  groundAt(place: Place, below?: number): structs.GroundSample {
    return sampleGround(this, this.m.c.camber_world_ground_at, place, below);
  }

  /** The first thing along a ray. Its kind is "nothing" for a miss. */
  castRay(ray: structs.RayInit): structs.RayHit {
    const { m, handle } = this;
    const cast = (hit: number) => m.c.camber_world_cast_ray(handle, m.put(structs.rayIn, ray, "ray", this), 1, hit);
    return m.ask(structs.rayHitOut, cast, this);
  }

  castRays(rays: readonly structs.RayInit[]): structs.RayHit[] {
    const { m, handle } = this;
    const count = check.list(rays, "rays").length;
    const cast = (hits: number) =>
      m.c.camber_world_cast_ray(handle, m.putMany(structs.rayIn, rays, "rays", this), count, hits);
    return m.askMany(structs.rayHitOut, count, cast, this);
  }

  addWall(wall: structs.WallInit): Scenery {
    const { m, handle } = this;
    const id = m.ask(values.idOut, (at) => m.c.camber_world_add_wall(handle, m.put(structs.wallIn, wall, "wall"), at));
    return new Scenery(this, id, m.c.camber_world_remove_wall);
  }

  /** A polygon of ground with a surface of its own. Where zones overlap, the latest wins. */
  addZone(outline: readonly Place[], surface: structs.SurfaceInit): Scenery {
    const { m, handle } = this;
    const id = m.ask(values.idOut, (at) => {
      const points = m.putMany(values.point2In, outline, "outline");
      return m.c.camber_world_add_zone(
        handle,
        points,
        outline.length,
        m.put(structs.surfaceIn, surface, "surface"),
        at,
      );
    });
    return new Scenery(this, id, m.c.camber_world_remove_zone);
  }

  /** A polygon that tells, by events, when a vehicle enters and leaves it. */
  addSensor(outline: readonly Place[], tag = 0): Scenery {
    const { m, handle } = this;
    const add = (id: number) => {
      const points = m.putMany(values.point2In, outline, "outline");
      return m.c.camber_world_add_sensor(handle, points, outline.length, values.toTag(tag, "tag"), id);
    };
    return m.ask(values.sensorOut, add, this);
  }

  addPlatform(platform: structs.PlatformInit): MovingPlatform {
    const { m, handle } = this;
    const add = (id: number) =>
      m.c.camber_world_add_platform(handle, m.put(structs.platformIn, platform, "platform"), id);
    return new MovingPlatform(this, m.ask(values.idOut, add), m.c.camber_world_remove_platform);
  }

  /** Null takes the barriers away. */
  setPlayfield(playfield: structs.PlayfieldInit | null): void {
    const { m, handle } = this;
    const put = () => (playfield === null ? 0 : m.put(structs.playfieldIn, playfield, "playfield"));
    m.run(() => m.c.camber_world_set_playfield(handle, put()));
  }

  // ---- Rollback

  /** Saving into an earlier snapshot reuses its memory. */
  save(into: Snapshot = new Snapshot(this.m, this.m.c.camber_snapshot_create)): Snapshot {
    this.m.run(() => this.m.c.camber_world_save(this.handle, handleOf(this.m, into, "into", Snapshot)));
    return into;
  }

  /** For a file or a network, and for Camber in any language: the whole world, or what has changed `since`. */
  toBytes(since?: Snapshot): Uint8Array {
    const { m, handle } = this;
    const base = since === undefined ? 0 : handleOf(m, since, "since", Snapshot);
    return m.borrowBytes((bytes, size) => m.c.camber_world_to_bytes(handle, base, bytes, size));
  }

  /** Puts back vehicles, scenery, gravity and time. It refuses what is damaged, or of another ground or version. */
  restore(saved: Snapshot | Uint8Array): void {
    const { m, handle } = this;
    if (saved instanceof Uint8Array)
      m.run(() => m.c.camber_world_restore_bytes(handle, m.putArray(saved), saved.length));
    else if (saved instanceof Snapshot)
      m.run(() => m.c.camber_world_restore(handle, handleOf(m, saved, "saved", Snapshot)));
    else check.refuse("saved", saved, "a Snapshot or a Uint8Array");
    this.rosterChanges++;
    for (const view of this.views) if (view instanceof PoseView) view.refresh();
  }

  /** 16 hexadecimal digits that sum up all vehicles, or some. They are the same on every platform. */
  hash(vehicles?: readonly Vehicle[]): string {
    const { m, handle } = this;
    return m.ask(values.hashOut, (at) =>
      vehicles === undefined
        ? m.c.camber_world_hash(handle, at)
        : m.c.camber_world_hash_vehicles(handle, this.putIds(vehicles), vehicles.length, at),
    );
  }
}
