// Numbers as people read, type and slide them.

import type { Field } from "camber";

export interface Span {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** Stands in for a setting that is zero or has no value. */
const typicalByUnit: Partial<Record<string, number>> = {
  kg: 20,
  N: 8000,
  "N·m": 250,
  "N·s/m": 5000,
  kW: 150,
  rpm: 5000,
  Hz: 1.7,
  "m/s": 30,
  "m/s²": 10,
  "m²": 2,
  "rad/s": 3,
};

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

/** To the nearest multiple of `step`, without the noise of binary fractions. */
export const snap = (value: number, step: number) => Number((Math.round(value / step) * step).toPrecision(12));

/** 1, 2 or 5 times a power of ten, which cuts `length` into at least so many parts. */
export function stepFor(length: number, parts: number): number {
  const power = 10 ** Math.floor(Math.log10(length / parts));
  return snap(power * ([5, 2].find((factor) => factor * power * parts <= length) ?? 1), power);
}

function endsAround(field: Field, usual: number): [number, number] {
  const isShare = field.max <= 1 && (usual === 0 || Math.abs(usual) > field.max / 20);
  if (isShare || field.unit === "°") return [field.min, field.max];
  const factor = field.unit === "m" || field.unit === "rpm" ? 2 : 3;
  const size = Math.abs(usual) || (typicalByUnit[field.unit] ?? 1);
  if (usual < 0) return [-factor * size, -size / factor];
  const reachesZero = field.min === 0 || (field.min < 0 && usual === 0);
  return [reachesZero ? Math.sign(field.min) * size : size / factor, factor * size];
}

/** A field's range admits toys and mining trucks, so a slider covers only the part around this car's value. */
export function spanFor(field: Field, usual = 0): Span {
  const [min, max] = endsAround(field, usual).map((end) => clamp(end, field.min, field.max));
  const step = stepFor(max - min, 100);
  // Rounded inward, so that both ends are in range.
  return { min: snap(min + 0.499 * step, step), max: snap(max - 0.499 * step, step), step };
}

/** Derived figures have more digits than anyone wants to read. */
export const roughly = (value: number) => (Math.abs(value) < 1000 ? Number(value.toPrecision(3)) : Math.round(value));

export function parseNumber(typed: string): number {
  const text = typed.trim().replace("−", "-");
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Error(`"${text}" could mean two things; write ${text.replace(",", "")} or ${text.replace(",", ".")}`);
  }
  const value = Number(text.replace(",", "."));
  if (text === "" || !Number.isFinite(value)) throw new Error(`"${text}" is not a number; write one, without its unit`);
  return value;
}
