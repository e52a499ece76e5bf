import { gears } from "camber";
import { range } from "../art/random.ts";
import type { Actor } from "../game/actor.ts";
import { hasWheels } from "../game/models.ts";
import { freshContext } from "../view/pen.ts";

/** The dial is drawn 200 units across. Its scale runs clockwise over three quarters of a turn. */
const angleAt = (share: number) => Math.PI * (0.75 + 1.5 * share);
const [bright, muted, dim, red] = ["#f2f4f8", "#9aa6b8", "rgb(255 255 255 / 14%)", "#ff5548"];

/** Revs where there is an engine, and otherwise speed. */
function scaleOf({ telemetry, dimensions: { redline }, speed }: Actor) {
  if (redline === undefined || !hasWheels(telemetry.model))
    return { top: 240, apart: 40, value: 3.6 * speed, limit: 240 };
  const apart = redline < 4000 ? 0.5 : Math.ceil(redline / 10_000);
  return {
    top: apart * Math.ceil(redline / 1000 / apart + 0.3),
    apart,
    value: telemetry.engineRpm / 1000,
    limit: redline / 1000,
  };
}

function gearText({ telemetry: { gear, model } }: Actor): string {
  if (!hasWheels(model)) return "";
  return gear === gears.reverse ? "R" : gear === gears.neutral ? "N" : String(gear);
}

export function drawDial(canvas: HTMLCanvasElement, actor: Actor, accent: string): void {
  const context = freshContext(canvas);
  const isSmall = canvas.clientWidth < 140;
  context.scale(canvas.clientWidth / 200, canvas.clientWidth / 200);
  context.translate(100, 100);
  const arc = (from: number, to: number, strokeStyle: string, lineWidth: number, radius = 86) => {
    context.beginPath();
    context.arc(0, 0, radius, angleAt(from), angleAt(to));
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "butt" }).stroke();
  };
  const write = (text: string, x: number, y: number, font: string, fillStyle: string) =>
    Object.assign(context, {
      font: `${font} Inter, sans-serif`,
      fillStyle,
      textAlign: "center",
      textBaseline: "middle",
    }).fillText(text, x, y);

  const { top, apart, value, limit } = scaleOf(actor);
  const share = Math.min(value / top, 1);
  arc(0, 1, dim, 9);
  arc(limit / top, 1, red, 9);
  arc(0, share, value > 0.94 * limit ? red : accent, 9);
  arc(share - 0.005, share + 0.005, bright, 19, 84);
  for (const mark of range(isSmall ? 0 : Math.round(top / apart) + 1).map((i) => i * apart)) {
    const angle = angleAt(mark / top);
    arc(mark / top - 0.002, mark / top + 0.002, muted, 5, 76);
    write(
      String(mark),
      63 * Math.cos(angle),
      63 * Math.sin(angle),
      "600 10px",
      mark >= limit && limit < top ? red : muted,
    );
  }

  write((3.6 * actor.speed).toFixed(0), 0, -4, isSmall ? "700 64px" : "700 46px", bright);
  write("km/h", 0, isSmall ? 34 : 25, isSmall ? "600 19px" : "600 11px", muted);
  write(gearText(actor), 0, 72, isSmall ? "800 38px" : "800 30px", accent);
  const { abs, tractionControl, stabilityControl, drift } = actor.telemetry.assists;
  const light = drift ? "DRIFT" : abs ? "ABS" : stabilityControl ? "ESC" : tractionControl ? "TCS" : "";
  if (!isSmall) write(light, 0, -37, "700 10px", accent);
}
