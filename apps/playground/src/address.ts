import type { Game } from "./game/game.ts";
import { keysOf, switches } from "./game/settings.ts";

/** So that a reload, or a link, gives the same choices. It leaves out a pause, and what is as it starts. */
export function keepInAddress({ scene, carId, ride, session, settings }: Game): void {
  const query = new URLSearchParams(location.search);
  const before = String(query);
  const keep = (key: string, value: string | number, usual?: string | number) =>
    value === usual ? query.delete(key) : query.set(key, String(value));
  keep("scene", scene.id);
  keep("car", carId);
  keep("model", ride.model);
  keep("view", settings.view);
  keep("players", session.players.length, 1);
  keep("quality", settings.quality, "auto");
  for (const name of keysOf(switches)) keep(name, Number(settings[name]), Number(switches[name].initially));
  query.delete("paused");
  if (String(query) !== before) history.replaceState(null, "", `?${String(query)}`);
}
