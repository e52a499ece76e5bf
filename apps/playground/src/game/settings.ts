export const views = { chase: "Chase", top: "Top-down", wireframe: "Wireframe" } as const;
export type View = keyof typeof views;

export const qualityNames = { auto: "Auto", high: "High", medium: "Medium", low: "Low" } as const;
export type QualityName = keyof typeof qualityNames;

/** Everything that is simply on or off. The menu, the shortcuts and the address all come from this table. */
export const switches = {
  barriers: { group: "World", label: "Barriers", key: "B", initially: true },
  gravity: { group: "World", label: "Gravity down the map", key: "G", initially: false },
  deadZone: { group: "Top-down camera", label: "Dead zone", key: "X", initially: true },
  speedZoom: { group: "Top-down camera", label: "Zoom by speed", key: "Z", initially: true },
  vectors: { group: "Overlays", label: "Heading and velocity", key: "H", initially: false },
  forces: { group: "Overlays", label: "Tire forces", key: "F", initially: false },
  circles: { group: "Overlays", label: "Friction circles", key: "C", initially: false },
  hulls: { group: "Overlays", label: "Collision shapes", key: "N", initially: false },
  plots: { group: "Overlays", label: "Live plots", key: "Y", initially: false },
  paused: { group: undefined, label: "Pause", key: "P", initially: false },
  slow: { group: undefined, label: "Slow motion", key: "O", initially: false },
  sound: { group: undefined, label: "Sound", key: "M", initially: true },
} as const;
export type Switch = keyof typeof switches;

export const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

export type Settings = Record<Switch, boolean> & { view: View; quality: QualityName };

/** From an address such as "?view=top&forces=1". */
export function settingsFrom(query: URLSearchParams): Settings {
  const flags = keysOf(switches).map((name) => [
    name,
    query.has(name) ? !/^(0|false|off|no)$/i.test(query.get(name) ?? "") : switches[name].initially,
  ]);
  const view = keysOf(views).find((name) => name === query.get("view")) ?? "chase";
  const quality = keysOf(qualityNames).find((name) => name === query.get("quality")) ?? "auto";
  return { ...(Object.fromEntries(flags) as Record<Switch, boolean>), view, quality };
}
