// Writes the TypeScript type of a car from the field table of the WebAssembly that was just built.
// Usage: node generate-car-type.ts WASM_FILE

import { readFileSync, writeFileSync } from "node:fs";
import { load, type Field } from "../src/index.ts";
import { docComment } from "./names.ts";

const union = (words: readonly string[]) => words.map((word) => JSON.stringify(word));

function typeOf({ kind, words }: Field): string {
  return {
    number: ["number", ...union(words)].join(" | "),
    word: union(words).join(" | "),
    flag: "boolean",
    strength: "boolean | number",
    text: "string",
    triple: "readonly [number, number, number]",
    list: "readonly number[]",
    curve: "readonly (readonly [number, number])[]",
  }[kind];
}

function membersOf(fields: readonly Field[]): string {
  const tables = new Map<string, string[]>();
  for (const field of fields) {
    const [leaf, table = ""] = field.key.split(".").reverse();
    const comment = docComment(
      field.meaning,
      field.unit && `In ${field.unit}.`,
      field.default === undefined ? "" : `By default ${JSON.stringify(field.default)}.`,
    );
    tables.set(table, [...(tables.get(table) ?? []), `${comment}${leaf}?: ${typeOf(field)};`]);
  }
  return [...tables]
    .map(([table, lines]) => (table ? `${table}?: {\n${lines.join("\n")}\n};` : lines.join("\n")))
    .join("\n");
}

const camber = await load({ wasm: readFileSync(process.argv[2]) });
writeFileSync(
  new URL("../src/generated/car.ts", import.meta.url),
  `// Generated from the field table.

/** A car, with the keys and units of a car file. Whatever it leaves out is worked out from the rest. */
export interface Car {
${membersOf(camber.carFields)}
/** One for each pair of wheels, from front to rear. None means two ordinary ones. */
axle?: Axle[];
}

export interface Axle {
${membersOf(camber.axleFields)}
}
`,
);
