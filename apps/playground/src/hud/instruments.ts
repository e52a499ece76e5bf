// The parts of the screen that change from frame to frame.

import { colors } from "../art/palette.ts";
import type { Actor } from "../game/actor.ts";
import type { Session } from "../game/session.ts";
import type { Settings } from "../game/settings.ts";
import { element } from "../dom.ts";
import { inks } from "../view/overlays.ts";
import { drawDial } from "./dial.ts";
import { drawMap } from "./map.ts";
import { byId, canvasById, setText } from "./page.ts";
import { Plots } from "./plots.ts";

type Row = readonly [label: string, value: string, ink?: string];

/** Keeps a pair of elements for each row. */
function showRows(list: HTMLElement, tags: readonly ["dt", "dd"] | readonly ["span", "b"], rows: readonly Row[]) {
  if (list.childElementCount !== 2 * rows.length)
    list.replaceChildren(...rows.flatMap(() => tags.map((tag) => element(tag))));
  for (const [i, [label, value, ink]] of rows.entries()) {
    const labelElement = list.children[2 * i] as HTMLElement;
    setText(labelElement, label);
    setText(list.children[2 * i + 1], value);
    if (ink) labelElement.style.setProperty("--ink", ink);
  }
}

function legendRows({ telemetry, speed, stance }: Actor, { vectors, forces }: Settings): Row[] {
  const meters = (value: number) => `${(Math.round(10 * value) / 10 + 0).toFixed(1)} m/s`;
  const total = (force: "load" | "sideForce" | "forwardForce") =>
    `${Math.abs(stance.wheels.reduce((sum, wheel) => sum + wheel[force], 0) / 1000).toFixed(1)} kN`;
  const motion: Row[] = [
    ["Heading", `${((Math.round((telemetry.angles.yaw * 180) / Math.PI) % 360) + 360) % 360}°`, inks.heading],
    ["Speed", meters(speed), inks.velocity],
    ["Forward", meters(telemetry.forwardSpeed), inks.forward],
    ["Sideways", meters(telemetry.lateralSpeed), inks.sideways],
  ];
  const tires: Row[] = [
    ["Suspension", total("load"), inks.suspension],
    ["Grip", total("sideForce"), inks.grip],
    ["Drive", total("forwardForce"), inks.drive],
  ];
  return [...(vectors ? motion : []), ...(forces ? tires : [])];
}

function noticeOf({ players, stage }: Session, { paused }: Settings, isRewinding: boolean): string {
  if (isRewinding) return "Rewinding";
  if (paused) return "Paused";
  if (players.some((player) => player.isOverturned)) return "Overturned. Reset (R), or rewind";
  return players[0].autopilot ? "Autopilot. Steer or accelerate to take over" : (stage.advice?.() ?? "");
}

export class Instruments {
  readonly #session: Session;
  readonly #settings: Settings;
  readonly #plots = new Plots();
  readonly #dials: HTMLCanvasElement[];

  constructor(session: Session, settings: Settings) {
    this.#session = session;
    this.#settings = settings;
    this.#dials = session.players.map(() => element("canvas", { className: "card", role: "img" }));
    byId("dials").replaceChildren(...this.#dials);
    byId("map").hidden = !session.stage.route && !session.stage.crowd;
  }

  /** Call after each step. */
  record(): void {
    this.#plots.record(this.#session.stage.world.time, this.#session.players[0].telemetry);
  }

  draw(isRewinding: boolean): void {
    const [session, settings] = [this.#session, this.#settings];
    const { stage, players } = session;
    const timing: Row[] = stage.showsPhysicsTime ? [["Physics step", `${session.physicsTime.toFixed(1)} ms`]] : [];
    showRows(byId("readings"), ["dt", "dd"], [...(stage.readings?.(players) ?? []), ...timing]);
    showRows(byId("legend"), ["span", "b"], legendRows(players[0], settings));
    setText(byId("notice"), noticeOf(session, settings, isRewinding));

    byId("plots").hidden = !settings.plots;
    if (settings.plots) this.#plots.draw(canvasById("plots"), stage.world.time);
    if (!byId("map").hidden) drawMap(canvasById("map"), session);
    for (const [seat, player] of players.entries()) {
      drawDial(this.#dials[seat], player, players.length > 1 ? player.livery.paint : colors.amber);
      this.#dials[seat].ariaLabel = `${(3.6 * player.speed).toFixed(0)} km/h`;
    }
  }
}
