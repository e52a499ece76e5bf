// One setting of a car, to and from the field table.

import * as check from "./check.ts";
import * as layouts from "./generated/layouts.ts";
import * as structs from "./generated/structs.ts";
import type { In, Module, Out } from "./module.ts";
import { doubleIn, doubleOut, textOut } from "./values.ts";

/** A number, a flag, a word or text, a list of numbers, or the [x, y] points of a curve. */
export type Setting = number | boolean | string | readonly number[] | readonly (readonly [number, number])[];

/** A row of the field table. */
export interface Field {
  /** As in a car file: "mass_kg", "tires.friction". */
  readonly key: string;
  /** A strength is a flag or a number from 0 to 1. A number may also be one of `words`. */
  readonly kind: structs.FieldKind;
  /** Empty for a ratio. For a curve: "x unit, y unit". */
  readonly unit: string;
  /** Of a number, of each entry of a list, or of a curve's y. */
  readonly min: number;
  readonly max: number;
  readonly words: readonly string[];
  readonly meaning: string;
  /** Undefined where it is worked out from the car's other figures. */
  readonly default: Setting | undefined;
}

const field = layouts.field;
const value = layouts.value;

/** @internal */
export const fieldOut: Out<Omit<Field, "default">> = {
  size: field.bytes,
  read: (m, at) => ({
    key: textOut.read(m, at + field.key),
    kind: structs.fieldKindOut.read(m, at + field.kind),
    unit: textOut.read(m, at + field.unit),
    min: doubleOut.read(m, at + field.min),
    max: doubleOut.read(m, at + field.max),
    words: m.readMany(textOut, m.uintAt(at + field.words), m.uintAt(at + field.wordCount)),
    meaning: textOut.read(m, at + field.meaning),
  }),
};

const pointOut: Out<[number, number]> = {
  size: 2 * doubleOut.size,
  read: (m, at) => [doubleOut.read(m, at), doubleOut.read(m, at + doubleOut.size)],
};

const pointIn: In<unknown> = {
  size: pointOut.size,
  write(m, at, point, name) {
    const pair = check.list(point as unknown[], name);
    check.length(pair, name, 2);
    doubleIn.write(m, at, pair[0], "x");
    doubleIn.write(m, at + doubleIn.size, pair[1], "y");
  },
};

const settingOut: Out<Setting | undefined> = {
  size: value.bytes,
  read(m, at) {
    const many = <T>(type: Out<T>) => {
      const count = m.uintAt(at + value.count);
      return count > 0 ? m.readMany(type, m.uintAt(at + value.numbers), count) : undefined;
    };
    switch (structs.valueKindOut.read(m, at + value.kind)) {
      case "empty":
        return undefined;
      case "number":
        return doubleOut.read(m, at + value.number);
      case "flag":
        return doubleOut.read(m, at + value.number) !== 0;
      case "text":
        return textOut.read(m, at + value.text) || undefined;
      case "numbers":
        return many(doubleOut);
      case "points":
        return many(pointOut);
    }
  },
};

/** Writes all of a `camber_value` but its kind, which it returns. */
function writeSetting(m: Module, at: number, setting: unknown, key: string): structs.ValueKind {
  if (setting === undefined) return "empty";
  if (typeof setting === "number" || typeof setting === "boolean") {
    doubleIn.write(m, at + value.number, Number(setting), key);
    return typeof setting === "number" ? "number" : "flag";
  }
  if (typeof setting === "string") {
    m.setUint(at + value.text, m.putText(setting, key).at);
    return "text";
  }
  if (!Array.isArray(setting)) check.refuse(key, setting, "a number, a string, true or false, or an array");
  if (setting.length === 0) return "empty";
  const isCurve = Array.isArray(setting[0]);
  m.setUint(at + value.numbers, m.putMany(isCurve ? pointIn : doubleIn, setting, key));
  m.setUint(at + value.count, setting.length);
  return isCurve ? "points" : "numbers";
}

const settingIn: In<unknown> = {
  size: value.bytes,
  write: (m, at, setting, key) => structs.valueKindIn.write(m, at + value.kind, writeSetting(m, at, setting, key), key),
};

/** @internal Gives the call's status. */
export function trySetting(m: Module, car: number, key: string, setting: unknown): number {
  return m.scope(() => m.c.camber_car_set(car, m.putText(key, "key").at, m.put(settingIn, setting, key)));
}

/** @internal */
export function exactSetting(m: Module, car: number, key: string): Setting | undefined {
  return m.ask(settingOut, (at) => m.c.camber_car_get(car, m.putText(key, "key").at, at));
}

/** @internal */
export const sameSetting = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function rounded(setting: unknown, digits: number): unknown {
  if (Array.isArray(setting)) return setting.map((entry) => rounded(entry, digits));
  return typeof setting === "number" ? Number(setting.toPrecision(digits)) : setting;
}

/**
 * A car holds floats, so 0.3 comes back as 0.30000001. This finds the fewest digits that mean the same,
 * by trying them on a spare car.
 * @internal
 */
export function tidySetting(m: Module, spare: number, key: string, exact: Setting | undefined): Setting | undefined {
  for (let digits = 6; digits <= 9; digits++) {
    const short = rounded(exact, digits) as Setting | undefined;
    if (sameSetting(short, exact)) break;
    if (trySetting(m, spare, key, short) === layouts.ok && sameSetting(exactSetting(m, spare, key), exact))
      return short;
  }
  return exact;
}
