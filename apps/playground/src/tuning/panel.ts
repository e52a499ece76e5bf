import type { Camber, Car, Model } from "camber";
import { button, element, messageOf, showOnly } from "../dom.ts";
import { groupsFor } from "./groups.ts";
import { shareKeyboard } from "../input/share-keyboard.ts";
import type { Session } from "./row.ts";
import { Section } from "./section.ts";
import { TuneStorage } from "./storage.ts";
import { Tune } from "./tune.ts";
import "./panel.css";

export interface TuningOptions {
  camber: Camber;
  container: HTMLElement;
  /** Gets each new tune, and whether it began as a dropped car. If it throws, the old one stays. */
  onChange: (car: Car, isDropped: boolean) => void;
  onError: (message: string) => void;
}

export interface TuningPanel {
  /** Shows what matters to a model, and returns the car to drive: `base`, with what is stored under `id`. */
  show(id: string, base: Car, model: Model): Car;
  /** Makes a car the current tune, by way of `onChange`. Returns whether that took it. */
  replace(car: Car): boolean;
}

export function createTuningPanel(options: TuningOptions): TuningPanel {
  return new Panel(options);
}

class Panel implements TuningPanel, Session {
  readonly #options: TuningOptions;
  readonly #storage: TuneStorage;
  readonly #sections = new Map<string, Section>();
  readonly #name = element("h2", { className: "tuning-title" });
  readonly #status = element("p", { className: "tuning-status" });
  readonly #reset = button("tuning-button", "Reset", () => this.#resetOrRestore());
  readonly #search = element("input", { type: "search", placeholder: "Search settings", ariaLabel: "Search settings" });
  readonly #list = element("div", { className: "tuning-groups" });
  readonly #divider = element("p", { className: "tuning-divider" }, "The car that they are derived from");
  readonly #nothing = element("p", { className: "tuning-nothing" }, "No setting of this model matches.");
  #id = "";
  #builtIn: Car = {};
  #model: Model = "full";
  /** Until the next edit, a reset can be taken back. */
  #beforeReset: Tune | undefined;
  tune: Tune;

  constructor(options: TuningOptions) {
    this.#options = options;
    this.#storage = new TuneStorage(options.camber, options.onError);
    this.tune = new Tune(options.camber, this.#builtIn);
    this.#search.oninput = () => {
      this.#refresh();
      this.#list.scrollTop = 0;
    };

    const save = button("tuning-button is-main", "Save as TOML", () => this.#save());
    const header = element(
      "header",
      { className: "tuning-header" },
      element("div", { className: "tuning-car" }, this.#name, this.#status),
      save,
      this.#search,
      this.#reset,
    );
    const panel = element("section", { className: "tuning", ariaLabel: "Tuning" }, header, this.#list);
    shareKeyboard(panel);
    options.container.append(panel);
  }

  show(id: string, base: Car, model: Model): Car {
    const tune = this.#storage.load(id, base);
    if (id !== this.#id || model !== this.#model || tune.axleCount !== this.tune.axleCount) this.#sections.clear();
    this.#id = id;
    this.#builtIn = base;
    this.#model = model;
    this.#beforeReset = undefined;
    this.tune = tune;
    this.#refresh();
    return tune.car;
  }

  replace(car: Car): boolean {
    return this.#attempt(() => this.adopt(new Tune(this.#options.camber, car)));
  }

  adopt(tune: Tune): void {
    this.#options.onChange(tune.car, tune.base !== this.#builtIn);
    if (tune.base !== this.tune.base) this.#sections.clear();
    this.#beforeReset = undefined;
    this.tune = tune;
    this.#storage.save(this.#id, this.#builtIn, tune);
    this.#refresh();
  }

  #isAsBuilt({ base, edits }: Tune): boolean {
    return base === this.#builtIn && edits.length === 0;
  }

  #resetOrRestore(): void {
    const [current, restored] = [this.tune, this.#beforeReset];
    this.#attempt(() => {
      this.adopt(restored ?? new Tune(this.#options.camber, this.#builtIn));
      this.#beforeReset = restored ? undefined : current;
      this.#refresh();
    });
  }

  #attempt(change: () => void): boolean {
    try {
      change();
      return true;
    } catch (error) {
      this.#options.onError(messageOf(error));
      return false;
    }
  }

  #save(): void {
    const { car } = this.tune;
    const words = car.name?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["car"];
    const text = `# Tuned for the ${this.#model} model.\n${this.#options.camber.toToml(car)}`;
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
    element("a", { href, download: `${words.join("-").slice(0, 60)}.toml` }).click();
  }

  #refresh(): void {
    const { tune } = this;
    const editCount = tune.edits.filter(({ key }) => tune.isEdited(key)).length;
    this.#name.textContent = this.#name.title = tune.car.name ?? "Unnamed car";
    this.#status.textContent = `${this.#model} · ${editCount || "no"} ${editCount === 1 ? "edit" : "edits"}`;
    this.#reset.textContent = this.#beforeReset ? "Undo reset" : "Reset";
    this.#reset.disabled = !this.#beforeReset && this.#isAsBuilt(tune);

    const words = this.#search.value.toLowerCase().match(/\S+/g) ?? [];
    const groups = groupsFor(this.#options.camber, this.#model, tune);
    const shown: HTMLElement[] = groups.map((group, i) => {
      const section = this.#sections.get(group.table) ?? new Section(this, group, i === 0);
      this.#sections.set(group.table, section);
      section.search(words);
      return section.element;
    });
    if (shown.every(({ hidden }) => hidden)) shown.push(this.#nothing);
    else if (groups[0].table === this.#model && words.length === 0) shown.splice(1, 0, this.#divider);
    showOnly(this.#list, shown);
  }
}
