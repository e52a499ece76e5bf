import { MathUtils } from "three";

/** Scenery is the same on every visit: each builder seeds the sequence before it draws from it. */
export const seed = (value: number) => void MathUtils.seededRandom(value);

export const between = (low: number, high: number) => MathUtils.lerp(low, high, MathUtils.seededRandom());

export const oneOf = <T>(choices: readonly T[]) => choices[Math.floor(between(0, choices.length))];

export const range = (count: number) => Array.from({ length: count }, (_, i) => i);
