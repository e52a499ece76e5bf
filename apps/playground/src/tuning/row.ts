import type { Field, FieldKind } from "camber";
import * as controls from "./controls.ts";
import { CurveEditor } from "./curve-editor.ts";
import { button, element, messageOf } from "../dom.ts";
import { axleName, labelOf } from "./groups.ts";
import { axleKey, tableOf } from "./settings.ts";
import type { Tune } from "./tune.ts";

/** What the parts of the panel share. */
export interface Session {
  readonly tune: Tune;
  /** Makes a tune the current one, or throws and keeps the old. */
  adopt(tune: Tune): void;
}

const controlByKind: Record<FieldKind, (options: controls.ControlOptions) => controls.Control> = {
  number: controls.numberControl,
  strength: controls.numberControl,
  word: controls.wordControl,
  flag: controls.flagControl,
  text: controls.textControl,
  triple: controls.listControl,
  list: controls.listControl,
  curve: (options) => new CurveEditor(options),
};

const listed = (words: string[]) => new Intl.ListFormat("en-US").format(words);

/** One setting: its name, where its value comes from, a control, and its meaning. */
export class Row {
  readonly #session: Session;
  readonly #field: Field;
  readonly #key: string;
  readonly #control: controls.Control;
  readonly #mark = element("span", { className: "tuning-mark" });
  readonly #undo = button("tuning-undo", "Undo", () => this.#attempt((tune) => tune.without(this.#key)));
  readonly #note = element("p", { className: "tuning-note" });
  readonly #refusal = element("p", { className: "tuning-refusal", role: "alert" });
  readonly element: HTMLElement;

  /** The key is the field's, with an axle's prefix if the row is for one. */
  constructor(session: Session, field: Field, key: string) {
    this.#session = session;
    this.#field = field;
    this.#key = key;
    const label = labelOf(key);
    this.#control = controlByKind[field.kind]({
      field,
      label,
      submit: (read) => this.#attempt((tune) => tune.with(key, read())),
    });
    this.#undo.ariaLabel = `Undo ${label}`;
    const name = element("span", { className: "tuning-label", title: key }, label);
    const title = element("div", { className: "tuning-name" }, name, this.#mark, this.#undo);
    this.element = element(
      "div",
      { className: "tuning-row" },
      element("div", { className: "tuning-row-head" }, title, this.#control.beside ?? ""),
      this.#control.below ?? "",
      element("p", { className: "tuning-meaning" }, field.meaning),
      this.#note,
      this.#refusal,
    );
    this.element.dataset.key = key;
  }

  refresh(): void {
    const { tune } = this.#session;
    const found = tune.valuesOf(this.#key);
    const isGiven = tune.given.has(this.#key);
    const isEdited = tune.isEdited(this.#key);
    const fallback = this.#field.default ?? tune.sketchOf(this.#key);
    this.#control.show({ values: found.length > 0 || fallback === undefined ? found : [fallback], isGiven });

    const unstated = found.length > 0 ? "derived" : this.#field.default === undefined ? "not set" : "default";
    const origin = isGiven ? (isEdited ? "edited" : "given") : unstated;
    this.element.dataset.origin = origin;
    this.#mark.textContent = origin === "given" ? "" : origin;
    this.#undo.hidden = !isEdited;
    this.#note.textContent = this.#noteOn(tune);
    this.#refusal.textContent = "";
  }

  #noteOn(tune: Tune): string {
    const changes = tune.edits.find(({ key }) => key === this.#key)?.changes ?? {};
    const displaced = Object.keys(changes).filter((key) => key !== this.#key && !tune.given.has(key));
    if (displaced.length > 0) return `Takes the place of ${listed(displaced)}.`;
    const own = tune.axles().filter((axle) => tableOf(this.#key) && tune.given.has(axleKey(axle, this.#key)));
    return own.length > 0 ? `Set separately for ${listed(own.map((axle) => axleName(axle, tune.axleCount)))}.` : "";
  }

  #attempt(change: (tune: Tune) => Tune): void {
    try {
      this.#session.adopt(change(this.#session.tune));
    } catch (error) {
      this.refresh();
      this.#refusal.textContent = messageOf(error);
    }
  }
}
