// A control for each kind of field, but curves.

import type { Field, Setting } from "camber";
import { button, element, textBox } from "../dom.ts";
import { parseNumber, roughly, spanFor, type Span } from "./numbers.ts";

export interface ControlOptions {
  readonly field: Field;
  readonly label: string;
  /** Applies what `read` gives, or shows why not. Either way the control is then told what to show. */
  readonly submit: (read: () => Setting | undefined) => void;
}

export interface Shown {
  /** None if the setting has no value, and several if the axles differ. */
  readonly values: readonly Setting[];
  readonly isGiven: boolean;
}

export interface Control {
  /** Goes on the line of the label. */
  readonly beside?: HTMLElement;
  readonly below?: HTMLElement;
  show(shown: Shown): void;
}

const withUnit = (box: HTMLElement, unit: string) =>
  element("label", { className: "tuning-value" }, box, ...(unit ? [element("span", {}, unit)] : []));

export function wordControl({ field, label, submit }: ControlOptions): Control {
  const chips = field.words.map((word) => button("", word, () => submit(() => word)));
  return {
    below: element("div", { className: "tuning-chips", role: "group", ariaLabel: label }, ...chips),
    show({ values }) {
      for (const [i, chip] of chips.entries()) chip.ariaPressed = String(values.includes(field.words[i]));
    },
  };
}

/** A slider jumps to a finger as it lands. That counts only once the finger slides or taps, and not if it scrolls. */
function onSlide(slider: HTMLInputElement, slide: () => void): void {
  let landing: { x: number; value: string } | undefined;
  const accept = () => {
    if (!landing) return;
    landing = undefined;
    slide();
  };
  slider.onpointerdown = ({ pointerType, clientX }) => {
    landing = pointerType === "touch" ? { x: clientX, value: slider.value } : undefined;
  };
  slider.onpointermove = ({ clientX }) => {
    if (landing && Math.abs(clientX - landing.x) > 10) accept();
  };
  slider.onpointerup = accept;
  slider.onpointercancel = () => {
    if (landing) slider.value = landing.value;
    landing = undefined;
  };
  slider.oninput = () => {
    if (!landing) slide();
  };
}

export function numberControl(options: ControlOptions): Control {
  const { field, label, submit } = options;
  const box = textBox(label, (text) =>
    submit(() => (text.trim() === "" ? field.default : field.words.includes(text) ? text : parseNumber(text))),
  );
  // A phone's keypad for decimals has no minus sign.
  if (field.min >= 0) box.inputMode = "decimal";
  const slider = element("input", { type: "range", className: "tuning-slider", ariaLabel: label });
  onSlide(slider, () => submit(() => slider.valueAsNumber));
  const words = field.words.length > 0 ? wordControl(options) : undefined;
  let span: Span | undefined;

  return {
    beside: withUnit(box, field.unit),
    below: element("div", {}, slider, words?.below ?? ""),
    show(shown) {
      words?.show(shown);
      const numbers = shown.values.filter((value) => typeof value !== "string").map(Number);
      const mean = numbers.length > 0 ? numbers.reduce((a, b) => a + b) / numbers.length : undefined;
      const texts = [...new Set(numbers.map((value) => String(shown.isGiven ? value : roughly(value))))];
      box.value = texts.length === 1 ? texts[0] : "";
      box.placeholder = mean === undefined ? "–" : `≈ ${roughly(mean)}`;

      // The span holds still under a finger, and moves only for a value that it lacks.
      if (!span || (mean !== undefined && (mean < span.min - span.step || mean > span.max + span.step))) {
        span = spanFor(field, mean);
        Object.assign(slider, span);
      }
      slider.valueAsNumber = mean ?? span.min;
      slider.style.setProperty("--share", String((slider.valueAsNumber - span.min) / (span.max - span.min)));
    },
  };
}

export function flagControl({ label, submit }: ControlOptions): Control {
  const toggle = element("input", { type: "checkbox", role: "switch", className: "tuning-switch", ariaLabel: label });
  toggle.onchange = () => submit(() => toggle.checked);
  return { beside: toggle, show: ({ values }) => (toggle.checked = values[0] === true) };
}

export function textControl({ label, submit }: ControlOptions): Control {
  const box = textBox(label, (text) => submit(() => text.trim() || undefined));
  box.placeholder = "–";
  const beside = withUnit(box, "");
  beside.classList.add("is-wide");
  return { beside, show: ({ values }) => (box.value = (values.at(0) as string | undefined) ?? "") };
}

/** Three numbers, or as many as the user likes. */
export function listControl({ field, label, submit }: ControlOptions): Control {
  let numbers: readonly number[] = [];
  const boxes: HTMLInputElement[] = [];
  const cells = element("div", { className: "tuning-list" });
  const boxAt = (i: number) => textBox(`${label} ${i + 1}`, (text) => submit(() => numbers.with(i, parseNumber(text))));

  // A new entry carries on the progression of the last two.
  const next = ([last, before = 1.25 * last]: number[]) => roughly((last * last) / before);
  const add = button("tuning-small", "Add", () => submit(() => [...numbers, next(numbers.toReversed())]));
  const remove = button("tuning-small", "Remove last", () => submit(() => numbers.slice(0, -1)));
  const tools = field.kind === "list" ? element("div", { className: "tuning-tools" }, add, remove) : "";

  return {
    beside: element("span", { className: "tuning-unit" }, field.unit),
    below: element("div", {}, cells, tools),
    show({ values, isGiven }) {
      numbers = ((values.at(0) ?? []) as number[]).map((value) => (isGiven ? value : roughly(value)));
      while (boxes.length > numbers.length) boxes.pop()?.remove();
      while (boxes.length < numbers.length) boxes.push(cells.appendChild(boxAt(boxes.length)));
      for (const [i, box] of boxes.entries()) box.value = String(numbers[i]);
      remove.disabled = numbers.length < 2;
    },
  };
}
