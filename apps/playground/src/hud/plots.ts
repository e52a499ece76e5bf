import type { Telemetry } from "camber";
import { MathUtils } from "three";
import { inks } from "../view/overlays.ts";
import { freshContext } from "../view/pen.ts";

/** How much of the past is shown, in s. */
const span = 8;

const speedOf = ({ forwardSpeed, lateralSpeed }: Telemetry) => Math.hypot(forwardSpeed, lateralSpeed);
const slideOf = (now: Telemetry) =>
  speedOf(now) < 1 ? 0 : MathUtils.radToDeg(Math.atan2(now.lateralSpeed, Math.abs(now.forwardSpeed)));

/** Each plot's scale grows to fit, from `least`. */
const channels = [
  {
    name: "Speed",
    unit: " km/h",
    ink: inks.velocity,
    least: 100,
    signed: false,
    read: (now: Telemetry) => 3.6 * speedOf(now),
  },
  {
    name: "Yaw rate",
    unit: "°/s",
    ink: inks.forward,
    least: 45,
    signed: true,
    read: (now: Telemetry) => MathUtils.radToDeg(now.yawRate),
  },
  { name: "Slide angle", unit: "°", ink: inks.sideways, least: 10, signed: true, read: slideOf },
];

export class Plots {
  #samples: { time: number; values: number[] }[] = [];

  /** Call after each step. */
  record(time: number, telemetry: Telemetry): void {
    this.#samples = this.#samples.filter((sample) => sample.time < time && sample.time > time - span);
    this.#samples.push({ time, values: channels.map(({ read }) => read(telemetry)) });
  }

  draw(canvas: HTMLCanvasElement, now: number): void {
    const context = freshContext(canvas);
    const [margin, width, rowHeight] = [14, canvas.clientWidth - 28, (canvas.clientHeight - 10) / channels.length];
    const samples = this.#samples.filter(({ time }) => time <= now);
    for (const [row, { name, unit, ink, least, signed }] of channels.entries()) {
      const values = samples.map((sample) => sample.values[row]);
      const [top, height] = [row * rowHeight + 27, rowHeight - 27];
      const [zero, reach] = signed ? [top + height / 2, height / 2] : [top + height, height];
      const scale = reach / Math.max(least, ...values.map(Math.abs));

      Object.assign(context, { fillStyle: "#9aa6b8", textAlign: "left" }).fillText(name, margin, top - 6);
      const latest = `${Math.round(values.at(-1) ?? 0)}${unit}`;
      Object.assign(context, { fillStyle: ink, textAlign: "right" }).fillText(latest, margin + width, top - 6);
      Object.assign(context, { fillStyle: "rgb(255 255 255 / 14%)" }).fillRect(margin, zero, width, 1);
      context.beginPath();
      for (const [i, { time }] of samples.entries())
        context.lineTo(margin + width * (1 - (now - time) / span), zero - scale * values[i]);
      Object.assign(context, { strokeStyle: ink, lineWidth: 1.75 }).stroke();
    }
  }
}
