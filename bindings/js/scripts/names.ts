// How the C API's names read in JavaScript: `forward_speed_mps` is `forwardSpeed`, with "m/s" in its comment.

const units = Object.entries({
  per_m: "1/m",
  per_s: "1/s",
  m: "m",
  s: "s",
  hz: "Hz",
  kg: "kg",
  mps: "m/s",
  mps2: "m/s²",
  n: "N",
  nm: "N·m",
  nms: "N·m·s",
  ns: "N·s",
  px: "pixels",
  rad: "rad",
  radps: "rad/s",
});

/** Those that the rule would get wrong. */
const exceptions: Partial<Record<string, string>> = { z_m: "height", pixels_per_m: "pixelsPerMeter" };

const unitOf = (name: string) => units.find(([suffix]) => name.endsWith(`_${suffix}`));

export const camelCase = (name: string) =>
  name
    .toLowerCase()
    .replace(/^camber_/, "")
    .replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (name: string) => camelCase(name).replace(/^./, (letter) => letter.toUpperCase());

export function propertyName(member: string): string {
  const unit = unitOf(member);
  return exceptions[member] ?? camelCase(unit ? member.slice(0, -unit[0].length - 1) : member);
}

export function docComment(...sentences: string[]): string {
  const text = sentences.filter(Boolean).join(" ");
  return text && `/** ${text} */\n`;
}

export function unitSentence(member: string): string {
  const unit = unitOf(member);
  return unit && member !== "pixels_per_m" ? `In ${unit[1]}.` : "";
}

/** The constants of an enum without the start that they share. */
export function wordsOf(constants: string[]): string[] {
  const parts = constants.map((constant) => constant.split("_"));
  const shared = parts[0].findIndex((part, i) => parts.some((other) => other[i] !== part));
  return parts.map((words) => camelCase(words.slice(shared).join("_")));
}
