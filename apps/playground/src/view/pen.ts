import type { Vector2, Vector3Like } from "three";
import { toPixel, type Pane } from "./cameras.ts";

/** Sizes a canvas to its element, clears it, and gives a context that draws in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { lineCap: "round", lineJoin: "round", font: "600 12px Inter, sans-serif" } as const);
}

const halo = "rgb(10 14 22 / 65%)";

/** Draws lines between points of the world, at a steady width on the screen. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly pane: Pane;

  constructor(context: CanvasRenderingContext2D, pane: Pane) {
    this.context = context;
    this.pane = pane;
  }

  line(points: readonly Vector3Like[], color: string, width = 1.5): void {
    this.#trace(points.map((point) => toPixel(this.pane, point)));
    this.#stroke(color, width);
  }

  loop(points: readonly Vector3Like[], color: string, width = 1.5): void {
    this.line([...points, points[0]], color, width);
  }

  arrow(from: Vector3Like, to: Vector3Like, color: string, width = 3): void {
    const [tail, tip] = [toPixel(this.pane, from), toPixel(this.pane, to)];
    if (!tail || !tip || tail.distanceTo(tip) < 3) return;
    const back = tail
      .clone()
      .sub(tip)
      .clampLength(0, 4 + 2 * width)
      .add(tip);
    const [left, right] = [0.5, -0.5].map((angle) => back.clone().rotateAround(tip, angle));
    this.#trace([tail, tip, undefined, left, tip, right]);
    this.#stroke(halo, width + 2);
    this.#stroke(color, width);
  }

  dot(at: Vector3Like, color: string, radius = 4): void {
    this.line([at, at], halo, 2 * radius + 2);
    this.#stroke(color, 2 * radius);
  }

  /** A gap in the pixels is a gap in the line. */
  #trace(pixels: readonly (Vector2 | undefined)[]) {
    this.context.beginPath();
    for (const [i, pixel] of pixels.entries()) {
      // A line of no length would not be drawn.
      if (pixel && pixels[i - 1]) this.context.lineTo(pixel.x + 0.01, pixel.y);
      else if (pixel) this.context.moveTo(pixel.x, pixel.y);
    }
  }

  #stroke(strokeStyle: string, lineWidth: number) {
    Object.assign(this.context, { strokeStyle, lineWidth }).stroke();
  }
}
