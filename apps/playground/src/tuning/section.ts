import type { Field } from "camber";
import { button, element, showOnly } from "../dom.ts";
import { axleName, labelOf, type Group } from "./groups.ts";
import { Row, type Session } from "./row.ts";
import { axleKey } from "./settings.ts";

/** An axle's index, or the whole car. */
type Scope = number | "all";

/** A group that folds. Its rows are made when they first show, so an edit redraws only those in sight. */
export class Section {
  readonly #session: Session;
  readonly #group: Group;
  readonly #rows = new Map<string, Row>();
  readonly #tabs = new Map<Scope, HTMLElement>();
  readonly #count = element("span", { className: "tuning-count" });
  readonly #list = element("div");
  readonly element = element("details", { className: "tuning-group" });
  #scope: Scope;
  #words: readonly string[] = [];
  /** As the user left it. A search opens it for its own duration. */
  #isOpen: boolean;

  constructor(session: Session, group: Group, isOpen: boolean) {
    this.#session = session;
    this.#group = group;
    this.#isOpen = this.element.open = isOpen;
    const { tune } = session;
    const scopes: Scope[] = group.axleFields.length > 0 ? tune.axles() : [];
    if (group.fields.length > 0) scopes.unshift("all");
    this.#scope = scopes[0];
    for (const scope of scopes) {
      const name = scope === "all" ? "All axles" : axleName(scope, tune.axleCount);
      const choose = () => {
        this.#scope = scope;
        this.refresh();
      };
      this.#tabs.set(scope, button("", name, choose));
    }

    const tabs = element("div", { className: "tuning-tabs", role: "group", ariaLabel: "Axle" }, ...this.#tabs.values());
    this.element.append(element("summary", {}, group.title, this.#count), scopes.length > 1 ? tabs : "", this.#list);
    this.element.dataset.table = group.table;
    this.element.ontoggle = () => {
      if (this.#words.length === 0) this.#isOpen = this.element.open;
      this.refresh();
    };
  }

  /** Shows only the settings that mention all of these words, which are in lower case. */
  search(words: readonly string[]): void {
    if (words.join() !== this.#words.join()) this.element.open = words.length > 0 || this.#isOpen;
    this.#words = words;
    this.refresh();
  }

  refresh(): void {
    let editCount = 0;
    for (const [scope, tab] of this.#tabs) {
      const edited = this.#settingsIn(scope).filter(([key]) => this.#session.tune.isEdited(key));
      tab.ariaPressed = String(scope === this.#scope);
      tab.classList.toggle("is-edited", edited.length > 0);
      editCount += edited.length;
    }
    this.#count.textContent = editCount > 0 ? `${editCount} changed` : "";

    const found = this.#settingsIn(this.#scope).filter(([key, field]) => {
      const text = `${this.#group.title} ${labelOf(key)} ${key} ${field.meaning} ${field.words.join()}`.toLowerCase();
      return this.#words.every((word) => text.includes(word));
    });
    this.element.hidden = found.length === 0;
    if (!this.element.open) return;

    const rows = found.map(([key, field]) => this.#rows.get(key) ?? this.#addRow(key, field));
    for (const row of rows) row.refresh();
    showOnly(
      this.#list,
      rows.map((row) => row.element),
    );
  }

  #settingsIn(scope: Scope): [string, Field][] {
    const { fields, axleFields } = this.#group;
    return scope === "all"
      ? fields.map((field) => [field.key, field])
      : axleFields.map((field) => [axleKey(scope, field.key), field]);
  }

  #addRow(key: string, field: Field): Row {
    const row = new Row(this.#session, field, key);
    this.#rows.set(key, row);
    return row;
  }
}
