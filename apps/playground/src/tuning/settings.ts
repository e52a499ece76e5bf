// A car as a flat table of settings, under keys such as "mass_kg" and "axle[1].tires.friction".

import type { Car, Setting } from "camber";

export type Settings = ReadonlyMap<string, Setting>;
export type Points = readonly (readonly [number, number])[];

export const axleKey = (axle: number, key: string) => `axle[${axle}].${key}`;
export const tableOf = (key: string) => key.replace(/\.?\w+$/, "");
export const sameSetting = (a: Setting | undefined, b: Setting | undefined) => JSON.stringify(a) === JSON.stringify(b);

function entriesOf(table: object, prefix: string): [string, Setting][] {
  return Object.entries(table).flatMap(([name, value]: [string, Setting | object]) =>
    typeof value === "object" && !Array.isArray(value)
      ? entriesOf(value, `${prefix}${name}.`)
      : [[prefix + name, value as Setting]],
  );
}

export function settingsOf({ axle = [], ...car }: Car): Settings {
  return new Map([...entriesOf(car, ""), ...axle.flatMap((table, i) => entriesOf(table, axleKey(i, "")))]);
}

function put(table: object, [name, ...rest]: string[], value: Setting): object {
  const inner = (table as Partial<Record<string, object>>)[name] ?? {};
  return { ...table, [name]: rest.length > 0 ? put(inner, rest, value) : value };
}

/** The car is not checked. It lists its axles only if it has to. */
export function carOf(settings: Settings, axleCount: number): Car {
  let car: Car = {};
  const axles = Array.from({ length: axleCount }, () => ({}));
  for (const [key, value] of settings) {
    const ofAxle = /^axle\[(\d+)]\.(.+)/.exec(key);
    if (!ofAxle) car = put(car, key.split("."), value);
    else if (+ofAxle[1] < axleCount) axles[+ofAxle[1]] = put(axles[+ofAxle[1]], ofAxle[2].split("."), value);
  }
  const needsAxles = axleCount > 2 || axles.some((axle) => Object.keys(axle).length > 0);
  return needsAxles ? { ...car, axle: axles } : car;
}
