import type { Control, ControlOptions, Shown } from "./controls.ts";
import { button, element, textBox } from "../dom.ts";
import { clamp, parseNumber, roughly, snap, stepFor } from "./numbers.ts";
import { Plot, type Pair } from "./plot.ts";
import type { Points } from "./settings.ts";

const arrows: Partial<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** Points to drag, or to move with the arrow keys. A click between them adds one. */
export class CurveEditor implements Control {
  readonly #options: ControlOptions;
  readonly #units: string[];
  readonly #plot = new Plot();
  readonly #handles: HTMLElement[] = [];
  readonly #boxes: HTMLInputElement[];
  readonly #remove = button("tuning-small", "Remove", () => this.#removeChosen());
  readonly below: HTMLElement;
  #points: Points = [];
  #chosen = 0;
  /** From the pointer to the point that it holds. */
  #grip: Pair | undefined;

  constructor(options: ControlOptions) {
    this.#options = options;
    this.#units = options.field.unit.split(", ").map((unit) => (unit === "ratio" ? "" : unit));
    this.#boxes = ["x", "y"].map((name, axis) =>
      textBox(`${options.label}: ${name} of the chosen point`, (text) => this.#type(axis, text)),
    );
    const values = this.#boxes.map((box, axis) =>
      element("label", { className: "tuning-value" }, box, element("span", {}, this.#units[axis] || "xy"[axis])),
    );
    const add = button("tuning-small", "Add", () => this.#addBesideChosen());
    const tools = element("div", { className: "tuning-tools" }, ...values, add, this.#remove);
    this.below = element("div", { className: "tuning-curve" }, this.#plot.element, tools);

    const surface = this.#plot.element;
    surface.onpointerdown = (event) => this.#grab(event);
    surface.onpointermove = (event) => this.#drag(event);
    surface.onlostpointercapture = () => this.#release();
    surface.onclick = (event) => {
      if (event.target instanceof SVGElement) this.#add(this.#tidy(this.#plot.valuesAt(event)));
    };
  }

  show({ values }: Shown): void {
    this.#points = values[0] as Points;
    this.#draw();
  }

  #draw(): void {
    const points = this.#points;
    this.#chosen = Math.min(this.#chosen, points.length - 1);
    if (!this.#grip) this.#plot.setExtent(this.#extent());
    this.#plot.draw(points);
    while (this.#handles.length > points.length) this.#handles.pop()?.remove();
    while (this.#handles.length < points.length) this.#handles.push(this.#createHandle(this.#handles.length));
    for (const [i, handle] of this.#handles.entries()) {
      this.#plot.place(handle, points[i]);
      handle.ariaLabel = `${this.#options.label}: point ${i + 1}, at ${points[i].map(roughly).join(", ")}`;
      handle.classList.toggle("is-chosen", i === this.#chosen);
    }
    for (const [axis, box] of this.#boxes.entries()) box.value = String(roughly(points[this.#chosen][axis]));
    this.#remove.disabled = points.length < 2;
  }

  /** A ratio runs to 1. Any other axis leaves room to drag the curve further. */
  #extent(): Pair {
    const [x, y] = [1.12, 1.3].map((room, axis) => {
      const most = Math.max(...this.#points.map((point) => point[axis]));
      return this.#units[axis] ? room * most || 1 : Math.max(most, 1);
    });
    return [x, y];
  }

  #createHandle(index: number): HTMLElement {
    const handle = element("button", { type: "button", className: "tuning-point" });
    handle.title = "Drag, or use the arrow keys. + adds a point, and Delete removes this one.";
    handle.onfocus = () => this.#choose(index);
    handle.onkeydown = (event) => this.#press(event);
    return this.#plot.element.appendChild(handle);
  }

  #choose(index: number): void {
    this.#chosen = index;
    this.#draw();
  }

  #grab(event: PointerEvent): void {
    if (!(event.target instanceof HTMLButtonElement) || event.button !== 0 || this.#grip) return;
    // Handles are as large as a fingertip, and overlap.
    this.#choose(this.#plot.nearestIndex(this.#points, event));
    const [x, y] = this.#plot.valuesAt(event);
    this.#grip = [this.#points[this.#chosen][0] - x, this.#points[this.#chosen][1] - y];
    this.#plot.element.setPointerCapture(event.pointerId);
    event.preventDefault();
  }

  #drag(event: PointerEvent): void {
    if (!this.#grip || !this.#plot.element.hasPointerCapture(event.pointerId)) return;
    const [x, y] = this.#plot.valuesAt(event);
    this.#moveChosen([x + this.#grip[0], y + this.#grip[1]]);
  }

  #release(): void {
    this.#grip = undefined;
    this.#draw();
  }

  #press(event: KeyboardEvent): void {
    const arrow = arrows[event.key];
    if (arrow) {
      const [x, y] = this.#points[this.#chosen].map(
        (value, axis) => value + arrow[axis] * stepFor(this.#plot.extent[axis], event.shiftKey ? 10 : 100),
      );
      this.#moveChosen([x, y]);
    } else if (event.key === "Delete" || event.key === "Backspace") this.#removeChosen();
    else if (event.key === "+" || event.key === "Insert") this.#addBesideChosen();
    else return;
    event.preventDefault();
    this.#handles[this.#chosen].focus();
  }

  #tidy(point: Pair): Pair {
    const { extent } = this.#plot;
    const [x, y] = point.map((value, axis) =>
      Math.max(0, Math.min(snap(value, stepFor(extent[axis], 200)), this.#units[axis] ? Infinity : extent[axis])),
    );
    return [x, y];
  }

  /** A point stays on the plot, and between its neighbors. */
  #moveChosen([wantedX, wantedY]: Pair): void {
    const [points, i] = [this.#points, this.#chosen];
    const [right, top] = this.#plot.extent;
    const gap = stepFor(right, 200);
    const least = i > 0 ? points[i - 1][0] + gap : 0;
    const most = i + 1 < points.length ? points[i + 1][0] - gap : right;
    const [x, y] = this.#tidy([clamp(wantedX, least, most), Math.min(wantedY, top)]);
    this.#options.submit(() => points.with(i, [least <= most ? x : points[i][0], y]));
  }

  #type(axis: number, text: string): void {
    const [x, y] = this.#points[this.#chosen];
    this.#options.submit(() =>
      this.#points.with(this.#chosen, axis === 0 ? [parseNumber(text), y] : [x, parseNumber(text)]),
    );
  }

  #add(point: Pair): void {
    const points = [...this.#points.filter(([x]) => x !== point[0]), point].sort((a, b) => a[0] - b[0]);
    this.#chosen = points.indexOf(point);
    this.#options.submit(() => points);
  }

  /** Halfway to a neighbor, so that the curve keeps its shape. */
  #addBesideChosen(): void {
    const [x, y] = this.#points[this.#chosen];
    const [right] = this.#plot.extent;
    const neighbor = this.#points.at(this.#chosen + 1) ?? this.#points.at(-2) ?? [x < right / 2 ? right : 0, y];
    this.#add([snap((x + neighbor[0]) / 2, 1e-6), snap((y + neighbor[1]) / 2, 1e-6)]);
  }

  #removeChosen(): void {
    if (this.#points.length > 1) this.#options.submit(() => this.#points.toSpliced(this.#chosen, 1));
  }
}
