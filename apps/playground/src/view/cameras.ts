import type { Camber, ChaseCamera, ChaseSettings, TopDownCamera } from "camber";
import { MathUtils, PerspectiveCamera, Quaternion, Vector2, Vector3 } from "three";
import type { Dimensions } from "../game/dimensions.ts";
import type { Player } from "../game/player.ts";
import type { Session } from "../game/session.ts";
import type { Settings } from "../game/settings.ts";

/** One camera, and its part of the screen in CSS pixels. */
export interface Pane {
  camera: PerspectiveCamera;
  x: number;
  y: number;
  width: number;
  height: number;
  /** The middle of what it sees, and how far around that it sees, in m. */
  focus: Vector3;
  reach: number;
}

const up = new Vector3(0, 1, 0);
/** Narrow, so that the top-down view is nearly a map, with a little parallax. */
const topFieldOfView = 32;
export const chaseReach = 480;
/** How long the cameras take to catch up after a drag, in s. */
const catchUpTime = 0.7;

interface Rig {
  pane: Pane;
  chase: ChaseCamera;
  heading: Quaternion;
  speed: number;
}

/** One view from above that holds all the players, or a chase camera for each. Make new ones to cut. */
export class Cameras {
  /** By the wheel: multiplies the top-down view's height. */
  zoom = 1;
  /** How far the chase cameras are swung around their cars, in rad. */
  orbit = 0;
  readonly #camber: Camber;
  readonly #session: Session;
  readonly #settings: Settings;
  readonly #topDown: TopDownCamera;
  readonly #rigs: Rig[];
  /** From the players to the middle of the top-down view, which shows more of where they are going. */
  readonly #lead = new Vector3();
  #sinceHeld = Infinity;

  constructor(camber: Camber, session: Session, settings: Settings) {
    this.#camber = camber;
    this.#session = session;
    this.#settings = settings;
    this.#topDown = camber.createTopDownCamera({ deadZone: settings.deadZone ? 4 : 0, lag: 0.06 });
    const followed = settings.view === "chase" ? session.players : session.players.slice(0, 1);
    this.#rigs = followed.map(({ dimensions, drawn, speed }) => ({
      pane: { camera: new PerspectiveCamera(), x: 0, y: 0, width: 1, height: 1, focus: new Vector3(), reach: 0 },
      chase: camber.createChaseCamera(chaseSettingsFor(dimensions)),
      heading: new Quaternion().copy(drawn.pose.orientation),
      speed,
    }));
  }

  get panes(): Pane[] {
    return this.#rigs.map(({ pane }) => pane);
  }

  /** While they are `held`, as under a drag, the cameras stand still. */
  follow(size: Vector2, seconds: number, held: boolean): void {
    this.#sinceHeld = held ? 0 : this.#sinceHeld + seconds;
    const share = Math.min(this.#sinceHeld / catchUpTime, 1) ** 2;
    for (const [seat, rig] of this.#rigs.entries()) {
      const { camera } = Object.assign(rig.pane, tileOf(seat, this.#rigs.length, size));
      const [position, orientation] = [camera.position.clone(), camera.quaternion.clone()];
      if (this.#settings.view === "chase") this.#chase(rig, this.#session.players[seat], seconds);
      else this.#lookDown(rig.pane, seconds);
      camera.position.lerp(position, 1 - share);
      camera.quaternion.slerp(orientation, 1 - share);
      camera.aspect = rig.pane.width / rig.pane.height;
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
    }
  }

  #chase(rig: Rig, player: Player, seconds: number) {
    const { pane, chase, heading } = rig;
    const { position, orientation } = player.drawn.pose;
    const { model, velocity } = player.telemetry;
    // A brick may spin for ever, so the camera goes the way that it travels.
    if (model !== "brick") heading.copy(orientation);
    else if (player.speed > 3) heading.setFromAxisAngle(up, Math.atan2(velocity.x, velocity.z));
    const { eye, target } = chase.follow({ position, orientation: heading }, seconds);

    // An upright screen is narrow, so it needs a wider lens from higher up.
    const upright = MathUtils.clamp(pane.height / pane.width - 0.7, 0, 1.4);
    rig.speed = MathUtils.damp(rig.speed, player.speed, 2, seconds);
    Object.assign(pane.camera, { fov: 50 + 16 * upright + Math.min(0.24 * rig.speed, 14), near: 0.3, far: 2500 });
    pane.camera.position
      .copy(eye)
      .sub(position)
      .multiplyScalar(1 + 0.2 * upright)
      .applyAxisAngle(up, this.orbit)
      .add(position);
    pane.camera.lookAt(new Vector3().subVectors(target, position).applyAxisAngle(up, this.orbit).add(position));
    pane.focus.copy(position);
    pane.reach = chaseReach;
  }

  #lookDown(pane: Pane, seconds: number) {
    const { players, stage } = this.#session;
    const { speedZoom } = this.#settings;
    const speed = speedZoom ? Math.min(Math.max(...players.map((player) => player.speed)), 70) : 0;
    const shorterSide = this.zoom * (stage.viewHeight + 0.85 * speed);
    const positions = players.map(({ drawn }) => drawn.pose.position);
    // The zoom lags, so with several players it opens for where they will soon be.
    const soon = players.map(({ telemetry }, seat) =>
      new Vector3().copy(telemetry.velocity).multiplyScalar(0.9).add(positions[seat]),
    );
    // Camber's screen has z across it, and this one has z upward, so it is asked about a screen on its side.
    const margin = stage.inView ? 8 : 8 + 0.3 * speed;
    const all = this.#camber.viewOfAll(
      [...positions, ...(stage.inView ?? (players.length > 1 ? soon : []))],
      { x: pane.height, y: pane.width },
      margin,
    );
    const aspect = pane.width / pane.height;
    const wanted = Math.max(all.height / aspect, shorterSide * Math.max(1, 0.7 / aspect));
    const isLeading = speedZoom && players.length === 1 && !stage.inView;
    const lead = new Vector3().copy(players[0].telemetry.velocity).multiplyScalar(isLeading ? 0.55 : 0);
    this.#lead.lerp(lead.clampLength(0, 0.35 * shorterSide), 1 - Math.exp(-2 * seconds));
    const { center, height } = this.#topDown.followView(
      { center: this.#lead.clone().add(all.center), height: wanted },
      seconds,
    );

    const distance = height / 2 / Math.tan(MathUtils.degToRad(topFieldOfView / 2));
    Object.assign(pane.camera, { fov: topFieldOfView, near: 0.1 * distance, far: 2 * distance + 200 });
    pane.focus.set(center.x, positions[0].y, center.z);
    pane.camera.position.copy(pane.focus).addScaledVector(up, distance);
    pane.camera.rotation.set(-Math.PI / 2, 0, Math.PI);
    pane.reach = (height / 2) * Math.hypot(1, aspect) + 5;
  }
}

/** A short, tall car needs as much room as a long one. */
function chaseSettingsFor({ length, width, height }: Dimensions): ChaseSettings {
  const size = Math.max(length, 2.1 * width, 2.4 * height);
  return { distance: 1.85 * size, height: 0.22 * size + 0.95 * height, lookAhead: 1.3 * size, swingLag: 0.22 };
}

/** Two players split the screen's longer side, and three or four take a quarter each. */
function tileOf(seat: number, count: number, size: Vector2) {
  const columns = count > 2 || (count === 2 && size.x > size.y) ? 2 : 1;
  const rows = Math.ceil(count / columns);
  const isAloneInRow = count === 3 && seat === 2;
  const [width, height] = [size.x / (isAloneInRow ? 1 : columns), size.y / rows];
  return { x: width * (seat % columns), y: height * Math.floor(seat / columns), width, height };
}

/** A pixel of the screen, as a pane's camera sees it: from -1 to 1 each way. */
export const toDevice = (pane: Pane, x: number, y: number) =>
  new Vector2((2 * (x - pane.x)) / pane.width - 1, 1 - (2 * (y - pane.y)) / pane.height);

/** Undefined for a point behind the camera. */
export function toPixel(pane: Pane, point: { x: number; y: number; z: number }): Vector2 | undefined {
  const { x, y, z } = new Vector3().copy(point).project(pane.camera);
  if (Math.abs(z) > 1) return undefined;
  return new Vector2(pane.x + (pane.width * (x + 1)) / 2, pane.y + (pane.height * (1 - y)) / 2);
}
