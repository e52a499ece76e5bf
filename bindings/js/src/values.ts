// The plain values that the generated structs are made of. Only here and in the bulk arrays are axes turned.

import * as check from "./check.ts";
import * as layouts from "./generated/layouts.ts";
import type { Place, Quaternion, Vector2, Vector3 } from "./geometry.ts";
import type { In, Module, Out } from "./module.ts";
import type { Scenery } from "./scenery.ts";
import type { Vehicle } from "./vehicle.ts";
import type { World } from "./world.ts";

const getFloat = (m: Module, at: number) => m.view.getFloat32(at, true);
const getDouble = (m: Module, at: number) => m.view.getFloat64(at, true);

export const floatOut: Out<number> = { size: 4, read: getFloat };
export const doubleOut: Out<number> = { size: 8, read: getDouble };
export const intOut: Out<number> = { size: 4, read: (m, at) => m.view.getInt32(at, true) };
export const countOut: Out<number> = { size: 4, read: (m, at) => m.uintAt(at) };
export const handleOut = countOut;
export const flagOut: Out<boolean> = { size: 1, read: (m, at) => m.bytes[at] !== 0 };
export const tagOut: Out<number> = { size: 8, read: (m, at) => m.uintAt(at) + 2 ** 32 * m.uintAt(at + 4) };
export const textOut: Out<string> = { size: 4, read: (m, at) => m.textAt(m.uintAt(at)) };
export const hashOut: Out<string> = {
  size: 8,
  read: (m, at) => m.view.getBigUint64(at, true).toString(16).padStart(16, "0"),
};

export const floatIn: In<number> = {
  size: 4,
  write: (m, at, value, name) => m.view.setFloat32(at, check.number(value, name), true),
};
export const doubleIn: In<number> = {
  size: 8,
  write: (m, at, value, name) => m.view.setFloat64(at, check.number(value, name), true),
};
export const intIn: In<number> = {
  size: 4,
  write: (m, at, value, name) => m.view.setInt32(at, check.integer(value, name, -(2 ** 31), 2 ** 31 - 1), true),
};
/** A mask may be negative, as JavaScript's bitwise operators make it. */
export const maskIn: In<number> = {
  size: 4,
  write: (m, at, value, name) => m.setUint(at, check.integer(value, name, -(2 ** 31), 2 ** 32 - 1)),
};
export const countIn: In<number> = {
  size: 4,
  write: (m, at, value, name) => m.setUint(at, check.integer(value, name, 0, 2 ** 32 - 1)),
};
export const flagIn: In<boolean> = {
  size: 1,
  write: (m, at, value, name) => m.view.setUint8(at, Number(check.flag(value, name))),
};

export const toTag = (value: unknown, name: string) => BigInt(check.integer(value, name, 0, Number.MAX_SAFE_INTEGER));
export const tagIn: In<number> = {
  size: 8,
  write: (m, at, value, name) => m.view.setBigUint64(at, toTag(value, name), true),
};

export const wordOut = <T>(words: readonly T[]): Out<T> => ({ size: 4, read: (m, at) => words[m.uintAt(at)] });
export const wordIn = <T extends string>(words: readonly T[]): In<T> => ({
  size: 4,
  write: (m, at, value, name) => m.setUint(at, check.word(value, name, words)),
});

// ---- Geometry

const vector = (m: Module, x: number, y: number, z: number): Vector3 => (m.yUp ? { x: y, y: z, z: x } : { x, y, z });

const vec2 = layouts.vec2;
const vec3 = layouts.vec3;
const point2 = layouts.point2;
const point3 = layouts.point3;
const quat = layouts.quat;

export const pairOut: Out<Vector2> = {
  size: vec2.bytes,
  read: (m, at) => ({ x: getFloat(m, at + vec2.x), y: getFloat(m, at + vec2.y) }),
};
export const vec2Out: Out<Vector3> = {
  size: vec2.bytes,
  read: (m, at) => vector(m, getFloat(m, at + vec2.x), getFloat(m, at + vec2.y), 0),
};
export const point2Out: Out<Vector3> = {
  size: point2.bytes,
  read: (m, at) => vector(m, getDouble(m, at + point2.x), getDouble(m, at + point2.y), 0),
};
export const vec3Out: Out<Vector3> = {
  size: vec3.bytes,
  read: (m, at) => vector(m, getFloat(m, at + vec3.x), getFloat(m, at + vec3.y), getFloat(m, at + vec3.z)),
};
export const point3Out: Out<Vector3> = {
  size: point3.bytes,
  read: (m, at) => vector(m, getDouble(m, at + point3.x), getDouble(m, at + point3.y), getDouble(m, at + point3.z)),
};
export const quatOut: Out<Quaternion> = {
  size: quat.bytes,
  read(m, at) {
    const { x, y, z } = vector(m, getFloat(m, at + quat.x), getFloat(m, at + quat.y), getFloat(m, at + quat.z));
    return { x, y, z, w: getFloat(m, at + quat.w) };
  },
};

export const noRotation: Quaternion = { x: 0, y: 0, z: 0, w: 1 };

type Axis = "x" | "y" | "z" | "w";
/** What the caller calls each of Camber's axes, where y is up. */
const yUpNames = { x: "z", y: "x", z: "y", w: "w" } as const;

function vectorIn<T>(
  scalar: In<number>,
  layout: { bytes: number } & Partial<Record<Axis, number>>,
  turns = true,
): In<T> {
  const parts = Object.entries(layout).filter(([axis]) => axis in yUpNames) as [Axis, number][];
  return {
    size: layout.bytes,
    write(m, at, value, name) {
      const given = check.object(value, name);
      for (const [axis, offset] of parts) {
        const key = turns && m.yUp ? yUpNames[axis] : axis;
        const part = given[key];
        if (typeof part !== "number") check.refuse(`${name}.${key}`, part, "a number");
        scalar.write(m, at + offset, part, name);
      }
    },
  };
}

export const pairIn = vectorIn<Vector2>(floatIn, vec2, false);
export const vec2In = vectorIn<Place>(floatIn, vec2);
export const point2In = vectorIn<Place>(doubleIn, point2);
export const vec3In = vectorIn<Vector3>(floatIn, vec3);
export const point3In = vectorIn<Vector3>(doubleIn, point3);
export const quatIn = vectorIn<Quaternion>(floatIn, quat);

// ---- Ids, which all have the layout of a vehicle's

const id = layouts.vehicleId;
/** More than there can be of anything. */
const indexCount = 2 ** 22;

/** An id as one number. */
export const idOut: Out<number> = {
  size: id.bytes,
  read: (m, at) => m.uintAt(at + id.index) + indexCount * m.uintAt(at + id.generation),
};
export const idIn: In<number> = {
  size: id.bytes,
  write(m, at, value) {
    const generation = Math.floor((value as number) / indexCount);
    m.setUint(at + id.index, (value as number) - generation * indexCount);
    m.setUint(at + id.generation, generation);
  },
};

export const isId = (m: Module, at: number) => idOut.read(m, at) !== 0;

export const vehicleOut: Out<Vehicle> = {
  size: id.bytes,
  read: (m, at, world: World) => world.vehicleRoll.get(idOut.read(m, at)),
};
export const vehicleIn: In<Vehicle> = {
  size: id.bytes,
  write: (m, at, value, name, world: World) => idIn.write(m, at, world.own(value, name).id, name),
};
export const sensorOut: Out<Scenery> = {
  size: id.bytes,
  read: (m, at, world: World) => world.sensorRoll.get(idOut.read(m, at)),
};
