// The picture of a curve. All of it is placed in percent, so it fits any width without being measured.

import { element } from "../dom.ts";
import { snap, stepFor } from "./numbers.ts";
import type { Points } from "./settings.ts";

export type Pair = readonly [number, number];

function svgElement<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Record<string, string>) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function ticksTo(end: number, parts: number): number[] {
  const step = stepFor(end, parts);
  return Array.from({ length: Math.floor(end / step + 1e-6) + 1 }, (_, i) => snap(i * step, step));
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export class Plot {
  readonly #grid = svgElement("path", { class: "tuning-grid" });
  readonly #area = svgElement("path", { class: "tuning-area" });
  readonly #line = svgElement("path", { class: "tuning-line" });
  readonly #ticks = element("div", { ariaHidden: "true" });
  readonly element = element("div", { className: "tuning-plot" });
  /** The values at the top right corner. The bottom left one is zero. */
  extent: Pair = [1, 1];

  constructor() {
    const svg = svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
    svg.append(this.#grid, this.#area, this.#line);
    this.element.append(svg, this.#ticks);
  }

  setExtent(extent: Pair): void {
    this.extent = extent;
    const across = ticksTo(extent[0], 3).map((x): Pair => [x, 0]);
    const up = ticksTo(extent[1], 2).map((y): Pair => [0, y]);
    const lines = [
      ...across.map((at) => `M${this.#percentOf(at).join()}V0`),
      ...up.map((at) => `M${this.#percentOf(at).join()}H100`),
    ];
    this.#grid.setAttribute("d", lines.join(""));
    const tick = (className: string, at: Pair, value: number) =>
      this.place(element("span", { className }, compact.format(value)), at);
    this.#ticks.replaceChildren(
      ...across.map((at) => tick("tuning-tick-x", at, at[0])),
      ...up.map((at) => tick("tuning-tick-y", at, at[1])),
    );
  }

  /** A curve is level beyond its ends. */
  draw(points: Points): void {
    const corners = points.map((point) => this.#percentOf(point));
    const line = `M0,${corners[0][1]}L${corners.join(" ")}H100`;
    this.#line.setAttribute("d", line);
    this.#area.setAttribute("d", `${line}V100H0Z`);
  }

  place(child: HTMLElement, at: Pair): HTMLElement {
    const [left, top] = this.#percentOf(at);
    Object.assign(child.style, { left: `${left}%`, top: `${top}%` });
    return child;
  }

  valuesAt({ clientX, clientY }: MouseEvent): Pair {
    const { left, bottom, width, height } = this.element.getBoundingClientRect();
    return [((clientX - left) / width) * this.extent[0], ((bottom - clientY) / height) * this.extent[1]];
  }

  /** Of the point that is nearest on the screen. */
  nearestIndex(points: Points, event: MouseEvent): number {
    const [x, y] = this.#percentOf(this.valuesAt(event));
    const { clientWidth, clientHeight } = this.element;
    const distances = points
      .map((point) => this.#percentOf(point))
      .map(([left, top]) => Math.hypot((left - x) * clientWidth, (top - y) * clientHeight));
    return distances.indexOf(Math.min(...distances));
  }

  #percentOf([x, y]: Pair): Pair {
    return [(100 * x) / this.extent[0], 100 - (100 * y) / this.extent[1]];
  }
}
