import type { CarSource } from "./cars.ts";
import * as check from "./check.ts";
import type { Car } from "./generated/car.ts";
import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import type { Vector3 } from "./geometry.ts";
import { pointerSize, type In, type Out } from "./module.ts";
import { flagOut, idIn, vec3In, vehicleOut } from "./values.ts";
import type { World } from "./world.ts";

/** The shape of the C API's calls on vehicles. */
type VehicleCall = (world: number, ids: number, count: number, values: number) => number;

const stateOut: Out<Uint8Array> = {
  size: layouts.vehicleState.bytes,
  read: (m, at) => m.bytes.slice(at, at + stateOut.size),
};

const stateIn: In<Uint8Array> = {
  size: stateOut.size,
  write(m, at, value, name) {
    const state = check.instance(value, name, Uint8Array);
    check.length(state, name, stateOut.size);
    m.bytes.set(state, at);
  },
};

/** A vehicle in a world. Once it is removed, its calls throw a `CamberError` with the code "staleId". */
export class Vehicle {
  readonly world: World;
  /** The same on every peer that has made the same calls. `world.vehicle(id)` finds it again. */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  get #c() {
    return this.world.m.c;
  }

  /** @internal */
  putId(): number {
    const { m } = this.world;
    const at = m.reserve(idIn.size);
    idIn.write(m, at, this.id, "id");
    return at;
  }

  #get<T>(call: VehicleCall, type: Out<T>): T {
    const { m, handle } = this.world;
    return m.ask(type, (at) => call(handle, this.putId(), 1, at), this.world);
  }

  #set<T>(call: VehicleCall, type: In<T>, value: T, name: string): void {
    const { m, handle } = this.world;
    m.run(() => call(handle, this.putId(), 1, m.put(type, value, name)));
  }

  #clear(call: VehicleCall): void {
    const { m, handle } = this.world;
    m.run(() => call(handle, this.putId(), 1, 0));
  }

  // ---- Reading

  /** False once it is removed, or rolled back to before it was spawned. */
  get exists(): boolean {
    return this.#get(this.#c.camber_world_contains, flagOut);
  }

  /** Where to draw the body. */
  pose(): structs.Pose {
    return this.#get((world, id, count, at) => this.#c.camber_world_pose(world, id, count, 0, at), structs.poseOut);
  }

  pose2d(): structs.Pose2 {
    return this.#get(this.#c.camber_world_pose_2d, structs.pose2Out);
  }

  motion(): structs.Motion {
    return this.#get(this.#c.camber_world_motion, structs.motionOut);
  }

  telemetry(): structs.Telemetry {
    return this.#get(this.#c.camber_world_telemetry, structs.telemetryOut);
  }

  /** Front left, front right, the next axle's left, and so on. */
  wheels(): structs.Wheel[] {
    const { m, handle } = this.world;
    return m.scope(() => {
      const wheels = m.reserve(layouts.maxWheels * structs.wheelOut.size);
      const count = m.reserve(pointerSize);
      m.expect(m.c.camber_world_wheels(handle, this.putId(), 1, 0, wheels, layouts.maxWheels, count));
      return m.readMany(structs.wheelOut, wheels, m.uintAt(count));
    });
  }

  /** Its car, with every figure worked out. */
  car(): Car {
    const { cars, handle } = this.world;
    return cars.hold(
      (car) => this.#c.camber_world_car(handle, this.putId(), car),
      (car) => cars.toObject(car),
    );
  }

  /** All that a step changes, bit for bit. It fits any vehicle of the same model and axle count. */
  state(): Uint8Array {
    return this.#get(this.#c.camber_world_state, stateOut);
  }

  // ---- Driving and pushing

  /** They hold until they are set again. Whatever is left out is released, and the gearbox is automatic. */
  setControls(controls: structs.ControlsInit): void {
    this.#set(this.#c.camber_world_set_controls, structs.controlsIn, controls, "controls");
  }

  setWheelControls(controls: structs.WheelControlsInit): void {
    this.#set(this.#c.camber_world_set_wheel_controls, structs.wheelControlsIn, controls, "controls");
  }

  /** Acts throughout the next step. Forces add up. */
  applyForce(push: structs.ForceInit): void {
    this.#set(this.#c.camber_world_apply_force, structs.forceIn, push, "the push");
  }

  applyImpulse(push: structs.ImpulseInit): void {
    this.#set(this.#c.camber_world_apply_impulse, structs.impulseIn, push, "the push");
  }

  /** Starts or moves a drag by a pointer. Null lets go. */
  setGrab(grab: structs.GrabInit | null): void {
    if (grab === null) this.#clear(this.#c.camber_world_set_grab);
    else this.#set(this.#c.camber_world_set_grab, structs.grabIn, grab, "grab");
  }

  /** In m/s². Null returns it to the world's. */
  setGravity(gravity: Vector3 | null): void {
    if (gravity === null) this.#clear(this.#c.camber_world_set_vehicle_gravity);
    else this.#set(this.#c.camber_world_set_vehicle_gravity, vec3In, gravity, "gravity");
  }

  // ---- Moving by hand

  teleport(placement: structs.PlacementInit): void {
    this.#set(this.#c.camber_world_teleport, structs.placementIn, placement, "placement");
  }

  /** Sets the body alone: wheels and engine turn as before. */
  setMotion(motion: structs.MotionInit): void {
    this.#set(this.#c.camber_world_set_motion, structs.motionIn, motion, "motion");
  }

  /** In m/s and world axes. */
  setVelocity(velocity: Vector3): void {
    this.#set(this.#c.camber_world_set_velocity, vec3In, velocity, "velocity");
  }

  setWheelSpin(spin: structs.WheelSpinInit): void {
    this.#set(this.#c.camber_world_set_wheel_spin, structs.wheelSpinIn, spin, "spin");
  }

  setState(state: Uint8Array): void {
    this.#set(this.#c.camber_world_set_state, stateIn, state, "state");
  }

  // ---- Changing it while it drives on

  retune(car: CarSource): void {
    this.world.retune([this], car);
  }

  /** Keeps position, heading, velocity and yaw rate. */
  setModel(model: structs.Model): void {
    this.#set(this.#c.camber_world_set_model, structs.modelIn, model, "model");
  }

  setMultipliers(multipliers: structs.MultipliersInit): void {
    this.#set(this.#c.camber_world_set_multipliers, structs.multipliersIn, multipliers, "multipliers");
  }

  setFilter(filter: structs.FilterInit): void {
    this.#set(this.#c.camber_world_set_filter, structs.filterIn, filter, "filter");
  }

  addLoad(load: structs.LoadInit): void {
    this.#set(this.#c.camber_world_add_load, structs.loadIn, load, "load");
  }

  clearLoads(): void {
    this.#clear(this.#c.camber_world_clear_loads);
  }

  // ---- Coming and going

  /** A second vehicle that is this one in every bit, and in the same place. */
  clone(): Vehicle {
    this.world.rosterChanges++;
    return this.#get(this.#c.camber_world_clone, vehicleOut);
  }

  remove(): void {
    this.world.remove([this]);
  }
}
