/** A place along the car, from 0 at its tail to 1 at its nose, and a share of its height. */
type Profile = readonly (readonly [along: number, height: number])[];

export type Extra = "stripes" | "wing" | "lip" | "scoop" | "lamps" | "roofSpoiler" | "cargo" | "roundel";

export interface BodyStyle {
  /** The top of the body below its windows. */
  deck: Profile;
  /** Along the car: the foot of the rear window, the roof's two ends, and the foot of the windshield. */
  cabin: readonly [number, number, number, number];
  roof: "painted" | "white" | "black" | "open";
  /** The roof's share of the body's width. */
  roofWidth: number;
  extras: readonly Extra[];
}

const hatch = {
  deck: [[0, 0.56], [0.03, 0.65], [0.72, 0.62], [0.94, 0.53], [1, 0.42]],
  cabin: [0.025, 0.13, 0.55, 0.75],
  roofWidth: 0.7,
} as const; // prettier-ignore

// prettier-ignore
export const bodyStyles = {
  coupe: {
    deck: [[0, 0.62], [0.04, 0.69], [0.25, 0.69], [0.66, 0.65], [0.93, 0.55], [1, 0.42]],
    cabin: [0.09, 0.33, 0.53, 0.7], roof: "painted", roofWidth: 0.62, extras: ["stripes", "lip"],
  },
  roadster: {
    deck: [[0, 0.54], [0.06, 0.65], [0.25, 0.67], [0.64, 0.65], [0.92, 0.55], [1, 0.41]],
    cabin: [0.27, 0.3, 0.55, 0.63], roof: "open", roofWidth: 0.68, extras: ["roundel"],
  },
  hatch: { ...hatch, roof: "white", extras: ["roofSpoiler"] },
  rally: { ...hatch, roof: "painted", extras: ["stripes", "roofSpoiler", "lamps", "scoop", "roundel"] },
  racer: {
    deck: [[0, 0.62], [0.04, 0.68], [0.35, 0.68], [0.72, 0.58], [0.93, 0.44], [1, 0.28]],
    cabin: [0.12, 0.42, 0.58, 0.78], roof: "black", roofWidth: 0.5, extras: ["stripes", "wing", "roundel"],
  },
  sedan: {
    deck: [[0, 0.6], [0.03, 0.68], [0.2, 0.67], [0.74, 0.61], [0.94, 0.51], [1, 0.4]],
    cabin: [0.1, 0.31, 0.57, 0.76], roof: "black", roofWidth: 0.66, extras: [],
  },
  muscle: {
    deck: [[0, 0.64], [0.02, 0.69], [0.64, 0.68], [0.97, 0.64], [1, 0.58]],
    cabin: [0.16, 0.29, 0.53, 0.64], roof: "white", roofWidth: 0.68, extras: ["stripes", "scoop", "lip"],
  },
  bubble: {
    deck: [[0, 0.6], [0.07, 0.74], [0.76, 0.74], [0.93, 0.68], [1, 0.55]],
    cabin: [0.08, 0.22, 0.6, 0.77], roof: "white", roofWidth: 0.68, extras: ["lamps"],
  },
  van: {
    deck: [[0, 0.58], [0.02, 0.6], [0.86, 0.58], [0.97, 0.48], [1, 0.36]],
    cabin: [0.01, 0.04, 0.76, 0.87], roof: "white", roofWidth: 0.82, extras: [],
  },
  truck: {
    deck: [[0, 0.39], [0.72, 0.39], [0.73, 0.6], [0.985, 0.6], [1, 0.52]],
    cabin: [0.735, 0.74, 0.95, 0.985], roof: "painted", roofWidth: 0.84, extras: ["cargo"],
  },
} satisfies Record<string, BodyStyle>;

export type Style = keyof typeof bodyStyles | "hovercraft";
