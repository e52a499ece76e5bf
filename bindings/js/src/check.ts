// WebAssembly turns any value into a number without a word, so every argument passes one of these first.

/** What a value is, for a message. */
function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  return `of type ${(value.constructor as { name: string } | undefined)?.name ?? "Object"}`;
}

export function refuse(name: string, value: unknown, wanted: string): never {
  throw new TypeError(`${name} is ${describe(value)}; it must be ${wanted}`);
}

/** Its range is the library's to check. */
export function number(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, value, "a number");
}

export function integer(value: unknown, name: string, min: number, max: number): number {
  const given = number(value, name);
  if (Number.isInteger(given) && given >= min && given <= max) return given;
  throw new RangeError(`${name} is ${given}; it must be a whole number from ${min} to ${max}`);
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, value, "true or false");
}

export function text(value: unknown, name: string): string {
  return typeof value === "string" ? value : refuse(name, value, "a string");
}

/** The place of a word in its list. */
export function word(value: unknown, name: string, words: readonly string[]): number {
  const index = words.indexOf(text(value, name));
  if (index < 0) throw new RangeError(`${name} is ${describe(value)}; it must be one of: ${words.join(", ")}`);
  return index;
}

export function list<T>(value: readonly T[], name: string): readonly T[] {
  const given: unknown = value;
  return Array.isArray(given) ? value : refuse(name, value, "an array");
}

export function object(value: unknown, name: string): Record<string, unknown> {
  if (typeof value === "object" && value !== null) return value as Record<string, unknown>;
  return refuse(name, value, "an object");
}

/** Not an array, a promise or any other class's object, whose lack of keys would pass for defaults. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A misspelled option is an error, not a default. */
export function options(value: unknown, name: string, keys: readonly string[]): Record<string, unknown> {
  if (!isPlain(value)) refuse(name, value, "a plain object");
  for (const key in value) {
    if (!keys.includes(key)) throw new TypeError(`${name} has no "${key}"; it takes: ${keys.join(", ")}`);
  }
  return value;
}

export function instance<T>(value: unknown, name: string, type: abstract new (...parts: never[]) => T): T {
  return value instanceof type ? value : refuse(name, value, `of type ${type.name}`);
}

export function length(array: ArrayLike<unknown>, name: string, wanted: number): void {
  if (array.length !== wanted) throw new RangeError(`${name} has ${array.length} entries; it needs ${wanted}`);
}

/** A lone word is never the text of a car or a track, so it names a bundled one. */
export const isName = (source: string) => /^[\w-]+$/.test(source);
