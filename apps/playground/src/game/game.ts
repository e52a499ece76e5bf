import type { Camber, Car, Model } from "camber";
import type { Dropped } from "../files/dropped.ts";
import type { Livery } from "./actor.ts";
import { builtInCar, garage, garageEntry } from "./garage.ts";
import { modelEntries } from "./models.ts";
import { Session, type Ride } from "./session.ts";
import { keysOf, settingsFrom, views, type QualityName, type Settings, type Switch, type View } from "./settings.ts";
import { scenes, type SceneEntry } from "../scenes/catalog.ts";
import { circuit } from "../scenes/circuit.ts";
import { level } from "../scenes/level.ts";
import type { TuningPanel } from "../tuning/panel.ts";

export const mostPlayers = 4;

const after = <T>(list: readonly T[], item: T, by = 1) => list[(list.indexOf(item) + by + list.length) % list.length];

/**
 * What the user has chosen, and the session that follows from it. It raises "change" after any choice, "session" when
 * that is a new one, "cut" when the cameras should start afresh, and "step" for a single step.
 */
export class Game extends EventTarget {
  readonly camber: Camber;
  readonly settings: Settings;
  scenes = scenes;
  scene: SceneEntry;
  carId: string;
  ride: Ride;
  session: Session;
  readonly #tuning: TuningPanel;
  /** Of the last car that was dropped in, if it came as a 3D model. */
  #artwork: Livery["artwork"];
  /** The player's own choices, while a scene has lent its car. */
  #putAside: { carId: string; model: Model; livery: Livery; view: View } | undefined;

  /** The query is the page's address, such as "?scene=ground&car=rally&model=raycast&players=2". */
  constructor(camber: Camber, tuning: TuningPanel, query: URLSearchParams) {
    super();
    this.camber = camber;
    this.#tuning = tuning;
    this.settings = settingsFrom(query);
    this.scene = scenes.find(({ id }) => id === query.get("scene")) ?? scenes[0];
    if (this.scene.lends && !query.has("view")) this.settings.view = this.scene.lends.view;

    const entry = garageEntry(query.get("car") ?? this.scene.lends?.car ?? null);
    this.carId = entry.id;
    const model = camber.models.find((name) => name === query.get("model")) ?? entry.model ?? "full";
    this.ride = this.#rideOf(entry.id, model, entry);
    if (entry.id === this.scene.lends?.car)
      this.#putAside = { carId: garage[0].id, model: "full", livery: garage[0], view: "chase" };
    const playerCount = Math.min(Math.max(Math.trunc(Number(query.get("players"))) || 1, 1), mostPlayers);
    this.session = this.#newSession(this.scene, playerCount);
  }

  chooseScene(scene: SceneEntry): void {
    this.#start(scene, this.session.players.length);
    const own = this.#putAside;
    if (scene.lends) {
      this.#putAside ??= {
        carId: this.carId,
        model: this.ride.model,
        livery: this.ride.livery,
        view: this.settings.view,
      };
      this.chooseCar(scene.lends.car);
      this.chooseView(scene.lends.view);
    } else if (own) {
      this.#putAside = undefined;
      this.#drive(own.carId, own.model, own.livery);
      this.chooseView(own.view);
    }
    this.#offerAutopilot(this.session);
  }

  choosePlayers(count: number): void {
    this.#start(this.scene, count);
  }

  chooseCar(id: string): void {
    const entry = garageEntry(id);
    // A model that came with the last car goes with it.
    const ownModel = this.ride.model === garageEntry(this.carId).model ? "full" : this.ride.model;
    this.#drive(id, entry.model ?? ownModel, entry);
    this.#raise("cut");
  }

  chooseModel(model: Model): void {
    this.#drive(this.carId, model, this.ride.livery);
  }

  nextModel(by: 1 | -1): void {
    const models = modelEntries.map(({ model }) => model);
    this.chooseModel(after(models, this.ride.model, by));
  }

  /** Throws, and changes nothing, if the world refuses the car. */
  retune(car: Car, isDropped: boolean): void {
    const { style, paint } = garageEntry(this.carId);
    const isOtherCar = car.name !== this.ride.car.name;
    // The panel's reset brings back the garage's car, and with it that car's looks.
    this.#setRide({ ...this.ride, car, livery: { style, paint, artwork: isDropped ? this.#artwork : undefined } });
    if (isOtherCar) this.#raise("cut");
  }

  chooseView(view: View): void {
    this.settings.view = view;
    this.#raise("cut", "change");
  }

  nextView(): void {
    this.chooseView(after(keysOf(views), this.settings.view));
  }

  chooseQuality(quality: QualityName): void {
    this.settings.quality = quality;
    this.#raise("change");
  }

  toggle(name: Switch): void {
    this.settings[name] = !this.settings[name];
    this.session.applySettings();
    if (name === "deadZone") this.#raise("cut");
    this.#raise("change");
  }

  singleStep(): void {
    this.settings.paused = true;
    this.#raise("step", "change");
  }

  reset(): void {
    this.session.reset();
    this.#raise("cut");
  }

  /** Throws if the file cannot be played. */
  open(file: Dropped): void {
    if (file.kind === "car" || file.kind === "car-model") {
      if (!this.#tuning.replace(file.car)) return;
      this.#artwork = file.kind === "car-model" ? file : undefined;
      this.retune(this.ride.car, true);
      this.#endAutopilot();
      this.#raise("cut");
      return;
    }
    const build = (camber: Camber) => (file.kind === "track" ? circuit(camber, file.track) : level(camber, file));
    const scene = { id: "file", title: file.name, build };
    this.chooseScene(scene);
    this.scenes = [...scenes, scene];
    this.#raise("change");
  }

  #rideOf(id: string, model: Model, livery: Livery): Ride {
    return { car: this.#tuning.show(id, builtInCar(this.camber, id), model), model, livery };
  }

  #drive(id: string, model: Model, livery: Livery) {
    this.carId = id;
    this.#artwork = livery.artwork;
    this.#endAutopilot();
    this.#setRide(this.#rideOf(id, model, livery));
  }

  #setRide(ride: Ride) {
    this.session.setRide(ride);
    this.ride = ride;
    this.#raise("change");
  }

  #newSession(scene: SceneEntry, playerCount: number): Session {
    const session = new Session(this.camber, scene.build(this.camber), this.ride, playerCount, this.settings);
    this.#offerAutopilot(session);
    return session;
  }

  /** The autopilot's speeds are planned for the playground's own car. */
  #offerAutopilot({ players, stage }: Session) {
    const fits = this.carId === garage[0].id && this.ride.model === "full";
    for (const player of players) player.autopilot = fits && stage.drivesPlayers === true;
  }

  #endAutopilot() {
    for (const player of this.session.players) player.autopilot = false;
  }

  #start(scene: SceneEntry, playerCount: number) {
    const old = this.session;
    this.session = this.#newSession(scene, playerCount);
    this.scene = scene;
    this.#raise("session", "change");
    old.dispose();
  }

  #raise(...types: ("change" | "session" | "cut" | "step")[]) {
    for (const type of types) this.dispatchEvent(new Event(type));
  }
}
