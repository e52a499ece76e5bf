// Typed arrays over many vehicles. JavaScript owns the arrays, so a growing memory never detaches them.

import * as check from "./check.ts";
import * as layouts from "./generated/layouts.ts";
import type { Pose } from "./generated/structs.ts";
import { flagOut, idIn, vehicleIn } from "./values.ts";
import type { Vehicle } from "./vehicle.ts";
import type { World } from "./world.ts";

/** Some vehicles that a world serves at each step, until the view is disposed. Removed ones are passed over. */
export abstract class FleetView implements Disposable {
  readonly world: World;
  /** In the order of the arrays' entries. */
  readonly vehicles: readonly Vehicle[];
  #rosterChanges = -1;
  #present = { ids: new Uint8Array(), places: new Uint32Array() };

  /** @internal */
  constructor(world: World, vehicles: readonly Vehicle[]) {
    this.world = world;
    this.vehicles = Object.freeze(
      Array.from(check.list(vehicles, "vehicles"), (v, i) => world.own(v, `vehicles[${i}]`)),
    );
  }

  /** @internal The ids of those that are in the world, and their places among `vehicles`. */
  protected present(): { ids: Uint8Array; places: Uint32Array } {
    const { world, vehicles } = this;
    const { m, handle } = world;
    if (this.#rosterChanges === world.rosterChanges) return this.#present;

    const putIds = (some: readonly Vehicle[]) => m.putMany(vehicleIn, some, "vehicles", world);
    const exists = m.askMany(flagOut, vehicles.length, (at) =>
      m.c.camber_world_contains(handle, putIds(vehicles), vehicles.length, at),
    );
    const places = Uint32Array.from(vehicles.keys()).filter((place) => exists[place]);
    const ids = m.scope(() => {
      const at = putIds(vehicles.filter((_, place) => exists[place]));
      return m.bytes.slice(at, at + places.length * idIn.size);
    });
    this.#rosterChanges = world.rosterChanges;
    return (this.#present = { ids, places });
  }

  /** The arrays keep what they hold, and the world forgets them. */
  dispose(): void {
    this.world.views.delete(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Controls, one entry a vehicle, which the world reads before each step. They start as they were last set. */
export class ControlsView extends FleetView {
  readonly throttle: Float32Array;
  readonly brake: Float32Array;
  readonly handbrake: Float32Array;
  readonly steer: Float32Array;
  readonly clutch: Float32Array;
  readonly drift: Float32Array;
  readonly gear: Int32Array;

  /** @internal */
  constructor(world: World, vehicles: readonly Vehicle[]) {
    super(world, vehicles);
    const now = this.vehicles.map((vehicle) => vehicle.telemetry().controls);
    this.throttle = Float32Array.from(now, ({ throttle }) => throttle);
    this.brake = Float32Array.from(now, ({ brake }) => brake);
    this.handbrake = Float32Array.from(now, ({ handbrake }) => handbrake);
    this.steer = Float32Array.from(now, ({ steer }) => steer);
    this.clutch = Float32Array.from(now, ({ clutch }) => clutch);
    this.drift = Float32Array.from(now, ({ drift }) => drift);
    this.gear = Int32Array.from(now, ({ gear }) => gear);
    Object.freeze(this);
  }

  /** @internal */
  send(): void {
    const { m, handle } = this.world;
    const { ids, places } = this.present();
    const { throttle, brake, handbrake, steer, clutch, drift, gear } = this;
    const layout = layouts.controls;
    m.run(() => {
      const first = m.reserve(places.length * layout.bytes);
      const { view } = m;
      for (let i = 0, at = first; i < places.length; i++, at += layout.bytes) {
        const place = places[i];
        view.setFloat32(at + layout.throttle, throttle[place], true);
        view.setFloat32(at + layout.brake, brake[place], true);
        view.setFloat32(at + layout.handbrake, handbrake[place], true);
        view.setFloat32(at + layout.steer, steer[place], true);
        view.setFloat32(at + layout.clutch, clutch[place], true);
        view.setFloat32(at + layout.drift, drift[place], true);
        view.setInt32(at + layout.gear, gear[place], true);
      }
      return m.c.camber_world_set_controls(handle, m.putArray(ids), places.length, first);
    });
  }
}

/** Where to draw some vehicles. The world fills the arrays after each step and each restore. */
export class PoseView extends FleetView {
  /** x, y and z of each vehicle in turn, in m. */
  readonly positions: Float64Array;
  /** x, y, z and w of each. */
  readonly orientations: Float32Array;
  /** The library's poses at the last two steps, of the vehicles at `places`. */
  #steps: { places: Uint32Array; before: Uint8Array; after: Uint8Array } | undefined;

  /** @internal */
  constructor(world: World, vehicles: readonly Vehicle[]) {
    super(world, vehicles);
    for (const vehicle of this.vehicles) vehicle.pose(); // One that is already gone is a mistake.
    this.positions = new Float64Array(3 * vehicles.length);
    this.orientations = new Float32Array(4 * vehicles.length);
    Object.freeze(this);
    this.refresh();
  }

  /** Reads the poses now, and forgets the earlier ones. Call it after a teleport, so as not to blend across. */
  refresh(): void {
    this.#steps = undefined;
    this.receive();
  }

  /** @internal */
  receive(): void {
    const { m, handle } = this.world;
    const { ids, places } = this.present();
    const size = places.length * layouts.pose.bytes;
    m.scope(() => {
      const at = m.reserve(size);
      m.expect(m.c.camber_world_pose(handle, m.putArray(ids), places.length, 0, at));
      const poses = m.bytes.subarray(at, at + size);
      const last = this.#steps;
      if (last && samePlaces(last.places, places)) {
        last.before.set(poses);
        this.#steps = { places, before: last.after, after: last.before };
      } else {
        this.#steps = { places, before: poses.slice(), after: poses.slice() };
      }
      this.#unpack(at, places);
    });
  }

  /** Fills the arrays with poses between the last step but one, at 0, and the last, at 1. */
  blend(share: number): void {
    const { m } = this.world;
    check.number(share, "share");
    if (!this.#steps) return;
    const { places, before, after } = this.#steps;
    m.scope(() => {
      const at = m.putArray(before);
      m.expect(m.c.camber_blend_poses(at, m.putArray(after), places.length, share, at));
      this.#unpack(at, places);
    });
  }

  #unpack(first: number, places: Uint32Array) {
    const { view, yUp } = this.world.m;
    const { positions, orientations } = this;
    const [pose, point, quat] = [layouts.pose, layouts.point3, layouts.quat];
    // Where each of Camber's axes goes.
    const [x, y, z] = yUp ? [2, 0, 1] : [0, 1, 2];
    for (let i = 0, at = first; i < places.length; i++, at += pose.bytes) {
      const place = places[i];
      positions[3 * place + x] = view.getFloat64(at + pose.position + point.x, true);
      positions[3 * place + y] = view.getFloat64(at + pose.position + point.y, true);
      positions[3 * place + z] = view.getFloat64(at + pose.position + point.z, true);
      orientations[4 * place + x] = view.getFloat32(at + pose.orientation + quat.x, true);
      orientations[4 * place + y] = view.getFloat32(at + pose.orientation + quat.y, true);
      orientations[4 * place + z] = view.getFloat32(at + pose.orientation + quat.z, true);
      orientations[4 * place + 3] = view.getFloat32(at + pose.orientation + quat.w, true);
    }
  }

  /** One vehicle's entries, as an object. */
  at(index: number): Pose {
    check.integer(index, "index", 0, this.vehicles.length - 1);
    const [p, q] = [this.positions, this.orientations];
    return {
      position: { x: p[3 * index], y: p[3 * index + 1], z: p[3 * index + 2] },
      orientation: { x: q[4 * index], y: q[4 * index + 1], z: q[4 * index + 2], w: q[4 * index + 3] },
    };
  }

  /** Writes the arrays as 4 × 4 matrices, column by column: into an `InstancedMesh`'s `instanceMatrix.array`. */
  toMatrices(matrices: ArrayLike<number>): void {
    const out = check.instance(matrices, "matrices", Float32Array);
    const count = this.vehicles.length;
    if (out.length < 16 * count) check.length(out, "matrices", 16 * count);
    const { positions: p, orientations: q } = this;
    for (let i = 0, at = 0; i < count; i++, at += 16) {
      const x = q[4 * i];
      const y = q[4 * i + 1];
      const z = q[4 * i + 2];
      const w = q[4 * i + 3];
      setColumn(out, at, 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0);
      setColumn(out, at + 4, 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0);
      setColumn(out, at + 8, 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0);
      setColumn(out, at + 12, p[3 * i], p[3 * i + 1], p[3 * i + 2], 1);
    }
  }
}

function setColumn(out: Float32Array, at: number, x: number, y: number, z: number, w: number) {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  out[at + 3] = w;
}

const samePlaces = (a: Uint32Array, b: Uint32Array) =>
  a === b || (a.length === b.length && a.every((place, i) => place === b[i]));
