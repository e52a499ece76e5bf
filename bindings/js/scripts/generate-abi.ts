// Writes src/generated/ from the C API's header: all that the sources in src/ mention, and nothing else.
// Usage: node generate-abi.ts INCLUDE_FOLDER EXPORTS_FILE

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readHeader, type Struct } from "./c-header.ts";
import { camelCase, pascalCase, propertyName, wordsOf } from "./names.ts";
import { readerOf, writerOf } from "./struct-code.ts";

const [includeFolder, exportsFile] = process.argv.slice(2);
const header = readHeader(includeFolder);
const src = new URL("../src/", import.meta.url);
const sources = readdirSync(src)
  .filter((name) => name.endsWith(".ts"))
  .map((name) => readFileSync(new URL(name, src), "utf8"))
  .join("\n");

/** The definitions that the sources use, directly or through each other. */
function definitionsInUse(definitions: Map<string, () => string>): string[] {
  const used = new Map<string, string>();
  const visit = (code: string, pattern: RegExp) => {
    for (const [, name] of code.matchAll(pattern)) {
      const definition = used.has(name) ? undefined : definitions.get(name)?.();
      if (definition === undefined) continue;
      used.set(name, definition);
      visit(definition, /(?<!\.)\b(\w+(?:In|Out|Words))\b/g);
    }
  };
  visit(sources, /\b(?:structs|layouts)\.(\w+)/g);
  return [...definitions.keys()].flatMap((name) => used.get(name) ?? []);
}

function layoutOf({ name, size, members }: Struct): string {
  const offsets = members.map((member) => `${propertyName(member.name)}: ${member.offset}`);
  return `export const ${camelCase(name)} = { bytes: ${size}, ${offsets.join(", ")} } as const;`;
}

const layouts = new Map<string, () => string>();
const structs = new Map<string, () => string>();
for (const [name, value] of header.constants) {
  layouts.set(camelCase(name), () => `export const ${camelCase(name)} = ${value};`);
}
for (const [name, constants] of header.enums) {
  const [value, type] = [camelCase(name), pascalCase(name)];
  const words = `${value}Words`;
  structs.set(
    words,
    () => `/** @internal */\nexport const ${words} = ${JSON.stringify(wordsOf(constants))} as const;
      export type ${type} = ${wordsOf(constants)
        .map((word) => `"${word}"`)
        .join(" | ")};`,
  );
  structs.set(`${value}In`, () => `/** @internal */\nexport const ${value}In = values.wordIn(${words});`);
  structs.set(`${value}Out`, () => `/** @internal */\nexport const ${value}Out = values.wordOut(${words});`);
}
for (const struct of header.structs.values()) {
  layouts.set(camelCase(struct.name), () => layoutOf(struct));
  structs.set(`${camelCase(struct.name)}Out`, () => readerOf(header, struct));
  structs.set(`${camelCase(struct.name)}In`, () => writerOf(header, struct));
}

const structCode = definitionsInUse(structs).join("\n\n");
const mentioned = new Set((sources + structCode).match(/\bcamber_\w+/g));
const functions = [...header.functions].filter(([name]) => mentioned.has(name));
const signatures = functions.map(([name, parameters]) => {
  const typed = parameters.map(({ name, type }) => `${name}: ${type === "uint64_t" ? "bigint" : "number"}`);
  return `${name}: (${typed.join(", ")}) => number;`;
});

function generate(file: string, code: string) {
  mkdirSync(new URL("generated", src), { recursive: true });
  writeFileSync(new URL(`generated/${file}`, src), `// Generated from the C API's header.\n\n${code}\n`);
}

generate("layouts.ts", definitionsInUse(layouts).join("\n"));
generate("calls.ts", `export interface Calls {\n${signatures.join("\n")}\n}`);
generate(
  "structs.ts",
  `import * as check from "../check.ts";
  import type { Place, Quaternion, Vector2, Vector3 } from "../geometry.ts";
  import type { In, Out } from "../module.ts";
  import type { Scenery } from "../scenery.ts";
  import * as values from "../values.ts";
  import type { Vehicle } from "../vehicle.ts";

  ${structCode}`,
);

// An unchanged file spares the link.
const exported = ["malloc", "free", ...functions.map(([name]) => name)].map((name) => `_${name}\n`).join("");
if (!existsSync(exportsFile) || readFileSync(exportsFile, "utf8") !== exported) writeFileSync(exportsFile, exported);
