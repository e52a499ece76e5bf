// Writes the TypeScript that reads a C struct into an object, and that checks an object into a struct.

import type { Header, Member, Struct } from "./c-header.ts";
import { camelCase, docComment, pascalCase, propertyName, unitSentence } from "./names.ts";

/** The C types that src/values.ts converts: the name of the pair there, and the types out and in. */
const values: Partial<Record<string, [string, string, string?]>> = {
  float: ["float", "number"],
  double: ["double", "number"],
  int32_t: ["int", "number"],
  uint32_t: ["count", "number"],
  uint64_t: ["tag", "number"],
  uint8_t: ["flag", "boolean"],
  camber_vec2: ["vec2", "Vector3", "Place"],
  camber_point2: ["point2", "Vector3", "Place"],
  camber_vec3: ["vec3", "Vector3"],
  camber_point3: ["point3", "Vector3"],
  camber_quat: ["quat", "Quaternion"],
  camber_vehicle_id: ["vehicle", "Vehicle"],
  camber_sensor_id: ["sensor", "Scenery"],
};

const initName = (struct: string) => pascalCase(struct) + (/_(options|settings)$/.test(struct) ? "" : "Init");

function conversionOf(header: Header, { name, type }: Member) {
  // Pixels and sizes are not directions, so the up axis leaves them alone.
  const isPair = type === "camber_vec2" && /^size_|_px$/.test(name);
  const isMask = name === "layers" || name === "hits";
  const value: (typeof values)[string] = isPair ? ["pair", "Vector2"] : isMask ? ["mask", "number"] : values[type];
  if (value) return { codec: `values.${value[0]}`, out: value[1], init: value[2] ?? value[1] };
  if (header.enums.has(type)) return { codec: camelCase(type), out: pascalCase(type), init: pascalCase(type) };
  if (header.structs.has(type)) return { codec: camelCase(type), out: pascalCase(type), init: initName(type) };
  throw new Error(`${name} is a ${type}, which has no conversion`);
}

const commentOf = (member: Member) => docComment(member.comment, unitSentence(member.name));

export function readerOf(header: Header, struct: Struct): string {
  const properties = struct.members.map((member) => {
    const { codec, out } = conversionOf(header, member);
    const read = `${codec}Out.read(m, at + ${member.offset}, world)`;
    // An id that may name nothing.
    if (member.type.endsWith("_id") && member.comment.startsWith("If ")) {
      return {
        member,
        type: `${out} | undefined`,
        read: `values.isId(m, at + ${member.offset}) ? ${read} : undefined`,
      };
    }
    return { member, type: out, read };
  });
  return `${docComment(struct.comment)}export interface ${pascalCase(struct.name)} {
    ${properties.map(({ member, type }) => `${commentOf(member)}${propertyName(member.name)}: ${type};`).join("\n")}
  }

  /** @internal */
  export const ${camelCase(struct.name)}Out: Out<${pascalCase(struct.name)}> = {
    size: ${struct.size},
    read: (m, at, world) => ({
      ${properties.map(({ member, read }) => `${propertyName(member.name)}: ${read},`).join("\n")}
    }),
  };`;
}

/** No place would do as a default, but for a first car's. */
const isRequired = (struct: Struct, member: Member) =>
  member.type.startsWith("camber_point") && struct.name !== "camber_spawn";

function propertyWriter(header: Header, struct: Struct, member: Member) {
  const { codec, init } = conversionOf(header, member);
  const key = propertyName(member.name);
  const write = (value: string) => `${codec}In.write(m, at + ${member.offset}, ${value}, "${key}", world);`;
  // C marks an optional member with a flag, whose comment says what happens without it.
  const given = struct.members.find(
    ({ name }) => name.startsWith("has_") && member.name.startsWith(name.slice(4) + "_"),
  );
  const comment = given
    ? docComment(unitSentence(member.name), given.comment.replace("Otherwise", "Without it"))
    : commentOf(member);

  if (isRequired(struct, member)) return { key, type: `${comment}${key}: ${init};`, code: write(`o.${key}`) };
  const type = `${comment}${key}?: ${init};`;
  if (member.type === "camber_quat") return { key, type, code: write(`o.${key} ?? values.noRotation`) };
  const mark = given ? `m.view.setUint8(at + ${given.offset}, 1);` : "";
  return { key, type, code: `if (o.${key} !== undefined) { ${write(`o.${key}`)} ${mark} }` };
}

export function writerOf(header: Header, struct: Struct): string {
  const properties = struct.members
    .filter((member) => !member.name.startsWith("has_"))
    .map((member) => propertyWriter(header, struct, member));
  const name = camelCase(struct.name);
  const defaults = struct.name.replace("camber_", "camber_default_");
  return `${docComment(struct.comment)}export interface ${initName(struct.name)} {
    ${properties.map(({ type }) => type).join("\n")}
  }

  const ${name}Keys = ${JSON.stringify(properties.map(({ key }) => key))};

  /** @internal */
  export const ${name}In: In<${initName(struct.name)}> = {
    size: ${struct.size},
    ${header.functions.has(defaults) ? `fill: (c, at) => c.${defaults}(at),` : ""}
    write(m, at, value, name, world) {
      const o = check.options(value, name, ${name}Keys);
      ${properties.map(({ code }) => code).join("\n")}
    },
  };`;
}
