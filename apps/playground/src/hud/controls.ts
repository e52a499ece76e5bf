// The buttons, the settings menu, and the card that shows the keys.

import { range } from "../art/random.ts";
import { garage, garageEntry } from "../game/garage.ts";
import { entryOf, modelEntries } from "../game/models.ts";
import { keysOf, qualityNames, switches, views, type Switch } from "../game/settings.ts";
import { mostPlayers, type Game } from "../game/game.ts";
import { element } from "../dom.ts";
import { shareKeyboard } from "../input/share-keyboard.ts";
import { byId, segments } from "./page.ts";

const kbd = (key: string) => element("kbd", {}, key);

const soloKeys = {
  "↑ ← ↓ →": "Drive",
  Space: "Handbrake",
  Shift: "Drift",
  "⌫": "Rewind",
  R: "Reset",
  V: "View",
  F: "Forces",
};
const partyKeys = ["↑ ← ↓ → Space", "W A S D Q", "I J K L U", "Num 8 4 5 6 0"];

function showKeys(playerCount: number) {
  const party = partyKeys.slice(0, playerCount).map((keys, seat) => [keys, `Player ${seat + 1}`]);
  const rows = (playerCount === 1 ? Object.entries(soloKeys) : party).flatMap(([keys, meaning]) => [
    element("dt", {}, ...keys.split(" ").map(kbd)),
    element("dd", {}, meaning),
  ]);
  byId("keys").replaceChildren(...rows);
}

const drawers = ["menu", "tuning"] as const;

/** Opens a drawer and shuts the other, or shuts it if it was open. */
export function toggleDrawer(wanted: (typeof drawers)[number]): void {
  for (const id of drawers) {
    const isOpen = id === wanted && byId(id).hidden === true;
    byId(id).hidden = !isOpen;
    byId(`open-${id}`).ariaExpanded = String(isOpen);
  }
}

/** A switch with a group is in the menu, and one without has a button of its name. */
function wireSwitch(game: Game, name: Switch): () => void {
  const { group, label, key } = switches[name];
  if (!group) {
    byId(name).onclick = () => game.toggle(name);
    return () => (byId(name).ariaPressed = String(game.settings[name]));
  }
  const list = byId("switches");
  if (list.dataset.group !== group) list.append(element("h2", {}, (list.dataset.group = group)));
  const box = element("input", { type: "checkbox", ariaLabel: label, onchange: () => game.toggle(name) });
  list.append(element("label", {}, kbd(key), label, box));
  return () => (box.checked = game.settings[name]);
}

/** Gives a function that shows the game's present choices. */
export function wireControls(game: Game): () => void {
  byId("step").onclick = () => game.singleStep();
  byId("reset").onclick = () => game.reset();
  byId("next-view").onclick = () => game.nextView();
  for (const id of drawers) byId(`open-${id}`).onclick = () => toggleDrawer(id);

  for (const id of ["game", "menu"]) shareKeyboard(byId(id));

  const cars = garage.map(({ id }) => [id, id === garage[0].id ? "GT" : id] as const);
  const markCar = segments("cars", cars, (id) => game.chooseCar(id));
  const markModels = ["models", "menu-models"].map((id) => {
    const choices = modelEntries.map(
      ({ model }, i) => [model, ...(id === "models" ? [kbd(String(i + 1))] : []), model] as const,
    );
    return segments(id, choices, (model) => game.chooseModel(model));
  });
  const viewChoices = keysOf(views).map((view) => [view, views[view]] as const);
  const markView = segments("views", viewChoices, (view) => game.chooseView(view));
  const qualityChoices = keysOf(qualityNames).map((name) => [name, qualityNames[name]] as const);
  const markQuality = segments("qualities", qualityChoices, (name) => game.chooseQuality(name));
  const counts = range(mostPlayers).map((seat) => [seat + 1, String(seat + 1)] as const);
  const markPlayers = segments("players", counts, (count) => game.choosePlayers(count));
  const showSwitches = keysOf(switches).map((name) => wireSwitch(game, name));

  let listed: typeof game.scenes | undefined;
  let markScene: (scene: typeof game.scene) => void;
  return () => {
    const { ride, session, settings, scenes } = game;
    if (listed !== scenes) {
      const choices = scenes.map((scene) => [scene, scene.title] as const);
      [listed, markScene] = [scenes, segments("scenes", choices, (scene) => game.chooseScene(scene))];
    }
    markScene(game.scene);
    for (const mark of markModels) mark(ride.model);
    markView(settings.view);
    markQuality(settings.quality);
    markPlayers(session.players.length);
    for (const show of showSwitches) show();
    showKeys(session.players.length);
    markCar(game.carId);
    byId("view-name").textContent = views[settings.view];
    byId("car-name").textContent = ride.car.name ?? "Unnamed car";
    const { model, blurb } = garageEntry(game.carId);
    byId("blurb").textContent = (ride.model === model ? blurb : undefined) ?? entryOf(ride.model).blurb;
  };
}
