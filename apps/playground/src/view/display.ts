import type { Camber } from "camber";
import { Group, MathUtils, Raycaster, Vector2, type Object3D, type Ray, type Vector3 } from "three";
import { release } from "../art/meshes.ts";
import { stepTime } from "../game/actor.ts";
import type { Session } from "../game/session.ts";
import type { Settings } from "../game/settings.ts";
import { barrierMesh } from "./barriers.ts";
import { Cameras, toDevice, type Pane } from "./cameras.ts";
import { drawForces, drawFrictionCircles, drawHull, drawVectors, inks } from "./overlays.ts";
import { freshContext, Pen } from "./pen.ts";
import type { Quality } from "./quality.ts";
import type { Renderer } from "./renderer.ts";
import { SkidMarks } from "./skid-marks.ts";
import { Smoke } from "./smoke.ts";
import { VehicleLook } from "./vehicle-look.ts";
import { drawWireframe } from "./wireframe.ts";

/** Shows one session: in WebGL, with a 2D canvas over it for lines. */
export class Display {
  readonly #camber: Camber;
  readonly #session: Session;
  readonly #settings: Settings;
  readonly #renderer: Renderer;
  readonly #overlay: HTMLCanvasElement;
  readonly #looks: VehicleLook[];
  readonly #barriers: Object3D;
  readonly #scenery = new Group();
  readonly #root = new Group();
  readonly #marks = new SkidMarks();
  readonly #smoke = new Smoke();
  #cameras: Cameras;
  /** From before the present swipe. */
  #orbitAtRest = 0;

  constructor(camber: Camber, session: Session, settings: Settings, renderer: Renderer, overlay: HTMLCanvasElement) {
    this.#camber = camber;
    this.#session = session;
    this.#settings = settings;
    this.#renderer = renderer;
    this.#overlay = overlay;
    this.#cameras = new Cameras(camber, session, settings);
    this.#looks = session.actors.map((actor) => new VehicleLook(actor));
    this.#barriers = barrierMesh(session.stage.bounds);
    this.#scenery.add(session.stage.object, this.#barriers);
    this.#root.add(this.#scenery, this.#marks.mesh, this.#smoke.mesh, ...this.#looks.map(({ object }) => object));
    renderer.scene.add(this.#root);
  }

  get panes(): Pane[] {
    return this.#cameras.panes;
  }

  /** Starts the cameras afresh: after a jump, or a change of view, car or camera setting. */
  cut(): void {
    const { zoom } = this.#cameras;
    this.#cameras = Object.assign(new Cameras(this.#camber, this.#session, this.#settings), { zoom });
  }

  zoomBy(factor: number): void {
    this.#cameras.zoom = MathUtils.clamp(this.#cameras.zoom * factor, 0.3, 12);
  }

  /** Swings the chase camera by a swipe of so many pixels. With none, it eases back over these seconds of play. */
  lookAround(swipe: number | undefined, seconds: number): void {
    const cameras = this.#cameras;
    cameras.orbit =
      swipe === undefined ? MathUtils.damp(cameras.orbit, 0, 4, seconds) : this.#orbitAtRest - 0.008 * swipe;
    if (swipe === undefined) this.#orbitAtRest = cameras.orbit;
  }

  /** Call after each step. */
  recordTires(): void {
    const { time } = this.#session.stage.world;
    for (const actor of this.#session.actors) {
      this.#marks.record(actor, time);
      this.#smoke.record(actor, time);
    }
  }

  rayAt({ clientX, clientY }: PointerEvent): Ray {
    const pane = this.panes.findLast(({ x, y }) => clientX >= x && clientY >= y) ?? this.panes[0];
    const { left, top } = this.#overlay.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(toDevice(pane, clientX - left, clientY - top), pane.camera);
    return caster.ray;
  }

  /** Moves vehicles and cameras to a `share` of the last step. */
  update(share: number, seconds: number, isDragging: boolean): void {
    const { time } = this.#session.stage.world;
    this.#marks.forgetAfter(time);
    this.#smoke.trail.forgetAfter(time);
    for (const actor of this.#session.actors) actor.blend(this.#camber, share);
    this.#cameras.follow(this.#size(), seconds, isDragging);
  }

  draw(share: number, spring: readonly Vector3[] | undefined, quality: Quality): void {
    const { stage } = this.#session;
    const { view, barriers } = this.#settings;
    const { panes } = this;
    const foci = panes.map(({ focus }) => focus);
    stage.draw?.(share, foci, Math.min(panes[0].reach, view === "chase" ? quality.sight : Infinity));
    this.#barriers.visible = barriers;

    if (view !== "wireframe") {
      const time = stage.world.time + (share - 1) * stepTime;
      for (const look of this.#looks) look.update(time);
      this.#smoke.update(time);
      this.#renderer.draw(panes, this.#size(), view === "top", quality);
    }

    const context = freshContext(this.#overlay);
    for (const pane of panes) {
      context.save();
      context.beginPath();
      context.rect(pane.x, pane.y, pane.width, pane.height);
      if (panes.length > 1) Object.assign(context, { strokeStyle: "#141922", lineWidth: 3 }).stroke();
      context.clip();
      this.#drawLines(new Pen(context, pane), spring);
      context.restore();
    }
  }

  dispose(): void {
    release(this.#root);
  }

  #size() {
    return new Vector2(this.#overlay.clientWidth, this.#overlay.clientHeight).max(new Vector2(1, 1));
  }

  #drawLines(pen: Pen, spring: readonly Vector3[] | undefined) {
    const { actors, players, stage } = this.#session;
    const { view, hulls, circles, forces, vectors } = this.#settings;
    if (view === "wireframe") drawWireframe(pen, this.#session, this.#scenery, this.#marks);
    if (hulls) for (const actor of actors) drawHull(pen, actor);
    for (const player of players) {
      if (circles) drawFrictionCircles(pen, player, stage.world);
      if (forces) drawForces(pen, player);
      if (vectors) drawVectors(pen, player);
    }
    if (spring) {
      pen.line(spring, inks.velocity, 2.5);
      for (const end of spring) pen.dot(end, inks.velocity);
    }
  }
}
