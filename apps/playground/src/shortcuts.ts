import { modelEntries } from "./game/models.ts";
import { keysOf, switches } from "./game/settings.ts";
import type { Game } from "./game/game.ts";
import { toggleDrawer } from "./hud/controls.ts";
import { byId } from "./hud/page.ts";
import type { Button } from "./input/gamepads.ts";

export const keyShortcuts = (game: Game) =>
  new Map<string, () => void>([
    ...modelEntries.map(({ model }, i) => [String(i + 1), () => game.chooseModel(model)] as const),
    ...keysOf(switches).map((name) => [switches[name].key, () => game.toggle(name)] as const),
    ["R", () => game.reset()],
    ["V", () => game.nextView()],
    [".", () => game.singleStep()],
    ["T", () => toggleDrawer("tuning")],
    ["ESCAPE", () => toggleDrawer(byId("tuning").hidden ? "menu" : "tuning")],
  ]);

export const buttonShortcuts = (game: Game) =>
  new Map<Button, () => void>([
    ["lb", () => game.nextModel(-1)],
    ["rb", () => game.nextModel(1)],
    ["y", () => game.nextView()],
    ["back", () => game.reset()],
    ["start", () => game.toggle("paused")],
  ]);
