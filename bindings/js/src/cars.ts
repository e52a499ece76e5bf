// Cars as plain objects. The library's own form of one lives only for the length of a call.

import * as check from "./check.ts";
import type { Car } from "./generated/car.ts";
import type { Module } from "./module.ts";
import { exactSetting, fieldOut, sameSetting, tidySetting, trySetting, type Field, type Setting } from "./settings.ts";
import { countOut, handleOut } from "./values.ts";

/** A plain object, the text of a car file, or the name of a bundled car. */
export type CarSource = Car | string;

const axlePrefix = (axle: number) => `axle[${axle}].`;

/** @internal */
export class Cars {
  readonly #m: Module;
  readonly fields: readonly Field[];
  readonly axleFields: readonly Field[];
  /** "tires", "axle[].tires" */
  readonly #tables: Set<string>;

  constructor(m: Module) {
    this.#m = m;
    this.fields = this.#readTable(m.c.camber_car_fields, "");
    this.axleFields = this.#readTable(m.c.camber_axle_fields, axlePrefix(0));
    const keys = [...this.fields.map(({ key }) => key), ...this.axleFields.map(({ key }) => `axle[].${key}`)];
    this.#tables = new Set(keys.map((key) => key.replace(/\.?\w+$/, "")));
  }

  #readTable(call: (at: number, count: number) => number, prefix: string): readonly Field[] {
    const m = this.#m;
    const rows = m.borrowMany(fieldOut, call);
    return this.hold(m.c.camber_car_create, (blank) => {
      if (prefix) m.expect(trySetting(m, blank, prefix + rows[0].key, undefined));
      const exact = rows.map(({ key }) => exactSetting(m, blank, prefix + key));
      const fields = rows.map((row, i) => ({ ...row, default: tidySetting(m, blank, prefix + row.key, exact[i]) }));
      return Object.freeze(fields.map((field) => Object.freeze(field)));
    });
  }

  /** Makes a car by a call of the library, and frees it after use. */
  hold<T>(create: (handle: number) => number, use: (car: number) => T): T {
    const car = this.#m.ask(handleOut, create);
    try {
      return use(car);
    } finally {
      this.#m.c.camber_destroy(car);
    }
  }

  with<T>(source: CarSource, use: (car: number) => T): T {
    const m = this.#m;
    if (typeof source === "string") {
      return this.hold((car) => {
        const { at, size } = m.putText(source, "the car");
        return check.isName(source) ? m.c.camber_car_bundled(at, car) : m.c.camber_car_parse(at, size, car);
      }, use);
    }
    if (!check.isPlain(source)) check.refuse("the car", source, "a plain object, TOML text or a bundled car's name");
    return this.hold(m.c.camber_car_create, (car) => {
      this.#setTable(car, "", source);
      return use(car);
    });
  }

  #setTable(car: number, prefix: string, table: Record<string, unknown>) {
    for (const [name, value] of Object.entries(table)) {
      const key = prefix + name;
      if (value === undefined) continue;
      if (key === "axle") this.#setAxles(car, check.list(value as unknown[], key));
      else if (this.#tables.has(key.replace(/\d+]/, "]"))) this.#setTable(car, `${key}.`, plain(value, key));
      else if (check.isPlain(value)) this.#refuseTable(key, value);
      else this.#m.expect(trySetting(this.#m, car, key, value));
    }
  }

  #setAxles(car: number, axles: readonly unknown[]) {
    for (const [i, axle] of axles.entries()) {
      // Naming an axle adds it, even one that says nothing.
      this.#m.expect(trySetting(this.#m, car, axlePrefix(i) + this.axleFields[0].key, undefined));
      this.#setTable(car, axlePrefix(i), plain(axle, `axle[${i}]`));
    }
  }

  #refuseTable(key: string, value: unknown): never {
    const names = [...this.#tables].filter((table) => /^\w+$/.test(table)).join(", ");
    return check.refuse(key, value, `a setting's value, or else be one of the tables: axle, ${names}`);
  }

  setting(car: number, key: string): Setting | undefined {
    const m = this.#m;
    return this.hold(m.c.camber_car_create, (spare) => tidySetting(m, spare, key, exactSetting(m, car, key)));
  }

  /** Leaves out what is empty or at its default. */
  toObject(car: number): Car {
    const object = this.#getTable(car, "", this.fields);
    const axleCount = this.#m.ask(countOut, (at) => this.#m.c.camber_car_axle_count(car, at));
    if (axleCount > 0) {
      object.axle = Array.from({ length: axleCount }, (_, i) => this.#getTable(car, axlePrefix(i), this.axleFields));
    }
    return object;
  }

  #getTable(car: number, prefix: string, fields: readonly Field[]): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    for (const field of fields) {
      if (exactSetting(this.#m, car, prefix + field.key) === undefined) continue;
      const setting = this.setting(car, prefix + field.key);
      if (sameSetting(setting, field.default)) continue;
      const [leaf, table] = field.key.split(".").reverse();
      const parent = table ? (object[table] ??= {}) : object;
      (parent as Record<string, unknown>)[leaf] = setting;
    }
    return object;
  }
}

const plain = (value: unknown, name: string) =>
  check.isPlain(value) ? value : check.refuse(name, value, "a plain object");
