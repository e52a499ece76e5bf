// A tire's two curves are the only ones that are never derived, and a car gives both or neither.

import { tableOf, type Points } from "./settings.ts";

/** The key of the other curve, if this is one of a tire's. */
export function otherTireCurve(key: string): string | undefined {
  if (key.endsWith("tires.forward_curve")) return `${tableOf(key)}.side_curve_deg`;
  if (key.endsWith("tires.side_curve_deg")) return `${tableOf(key)}.forward_curve`;
  return undefined;
}

/** Points to start drawing from, close to what the tire does without a curve. `figure` reads one by its key. */
export function sketchTireCurve(key: string, figure: (key: string) => number): Points {
  const tire = (name: string) => figure(`${tableOf(key)}.${name}`);
  const isSide = key.endsWith("_deg");
  const linearSlip = tire("friction") / tire(isSide ? "cornering_stiffness_per_rad" : "slip_stiffness");
  const shape = [
    [0, 0],
    [1, 0.7],
    [2, 0.96],
    [3, 1],
    [15, tire("sliding_friction") / tire("friction")],
  ];
  return shape.map(([level, share]) => {
    const slip = level * linearSlip;
    const x = isSide ? (Math.atan(slip) * 180) / Math.PI : slip;
    return [Number(x.toPrecision(3)), Number(share.toFixed(2))];
  });
}
