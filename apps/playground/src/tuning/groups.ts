// Which tables of the field table a model shows, and what they are called.

import type { Camber, Field, Model } from "camber";
import { tableOf } from "./settings.ts";
import type { Tune } from "./tune.ts";

export interface Group {
  readonly table: string;
  readonly title: string;
  /** Those that hold for the whole car. */
  readonly fields: readonly Field[];
  /** Those that an axle can have for itself. */
  readonly axleFields: readonly Field[];
}

const unitSuffix = /_(kg|kgm2|m2?|ns?_per_m|nm?|hz|per_rad|deg|kw|(per_)?s|mps2?|radps)$/;

function sentenceOf(name: string): string {
  return name === "abs" ? "ABS" : name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}

/** "Damping" for "suspension.damping_ns_per_m". */
export const labelOf = (key: string) => sentenceOf(key.replace(/.*\./, "").replace(unitSuffix, ""));

export function axleName(axle: number, count: number): string {
  return axle === 0 ? "Front" : axle === count - 1 ? "Rear" : `Axle ${axle + 1}`;
}

function matters(table: string, model: Model, tune: Tune): boolean {
  if (model === "brick" || model === "ship") return table === "" || table === "body";
  const hasMotor = tune.car.motor !== undefined;
  switch (table) {
    case "motor":
      return hasMotor;
    case "engine":
    case "gearbox":
      return !hasMotor;
    case "assists":
      return model === "full" || model === "planar" || model === "raycast";
    case "center_differential":
      return matters("differential", model, tune) && tune.drivenAxles().length > 1;
    case "differential":
      return model === "full" || model === "planar";
    default:
      return true;
  }
}

/** The model's own table comes first, if it has one. Those of the other models never show. */
export function groupsFor(camber: Camber, model: Model, tune: Tune): Group[] {
  const within = (fields: readonly Field[], table: string) => fields.filter(({ key }) => tableOf(key) === table);
  const tables = new Set(camber.carFields.map(({ key }) => tableOf(key)));
  const shared = [...tables, "axle"].filter(
    (table) => !camber.models.includes(table as Model) && matters(table, model, tune),
  );
  return [...(tables.has(model) ? [model] : []), ...shared].map((table) => ({
    table,
    title: table === model ? `${sentenceOf(table)} model` : table === "axle" ? "Axles" : sentenceOf(table || "car"),
    fields: within(camber.carFields, table),
    axleFields: table === "" ? [] : within(camber.axleFields, table === "axle" ? "" : table),
  }));
}
