import type { FixedStep } from "camber";
import { stepTime } from "./game/actor.ts";
import type { Game } from "./game/game.ts";
import { Instruments } from "./hud/instruments.ts";
import { canvasById } from "./hud/page.ts";
import { toast } from "./hud/toast.ts";
import { Dragging } from "./input/dragging.ts";
import { Input } from "./input/input.ts";
import { buttonShortcuts, keyShortcuts } from "./shortcuts.ts";
import { Sound } from "./sound.ts";
import { Display } from "./view/display.ts";
import { QualityGovernor } from "./view/quality.ts";
import { Renderer } from "./view/renderer.ts";

const slowMotionRate = 0.25;
/** In s. A longer frame slows the game, rather than making the next frame longer still. */
const longestFrame = 0.25;

/** Runs a game: input, steps, picture and sound. */
export class Loop {
  display: Display;
  readonly #game: Game;
  readonly #input: Input;
  readonly #dragging: Dragging;
  readonly #clock: FixedStep;
  readonly #governor = new QualityGovernor();
  readonly #renderer = new Renderer(canvasById("world"));
  readonly #sound = new Sound();
  #instruments: Instruments;
  #lastFrameAt: number | undefined;

  constructor(game: Game) {
    const overlay = canvasById("overlay");
    const newDisplay = () => new Display(game.camber, game.session, game.settings, this.#renderer, overlay);
    this.#game = game;
    this.#input = new Input(keyShortcuts(game), buttonShortcuts(game), () => game.session.players.length);
    this.#clock = game.camber.createFixedStep({ step: stepTime, maxFrame: longestFrame });
    this.#dragging = new Dragging(
      overlay,
      () => game.session.stage.world,
      (pointer) => this.display.rayAt(pointer),
    );
    this.display = newDisplay();
    this.#instruments = new Instruments(game.session, game.settings);

    game.addEventListener("session", () => {
      this.#dragging.release();
      this.display.dispose();
      this.display = newDisplay();
      this.#instruments = new Instruments(game.session, game.settings);
    });
    game.addEventListener("cut", () => {
      this.#dragging.release();
      this.display.cut();
    });
    game.addEventListener("step", () => this.#step());
    overlay.addEventListener("wheel", ({ deltaY }) => this.display.zoomBy(1.15 ** Math.sign(deltaY)), {
      passive: true,
    });
    // The time for which the tab was hidden does not count.
    document.addEventListener("visibilitychange", () => (this.#lastFrameAt = undefined));
  }

  /** Takes the time that `requestAnimationFrame` gives, in ms. */
  frame(now: number): void {
    const seconds = Math.max(now - (this.#lastFrameAt ?? now), 0) / 1000;
    this.#lastFrameAt = now;
    const { quality, view } = this.#game.settings;
    if (seconds > 0 && quality === "auto" && view !== "wireframe") this.#governor.observe(seconds);
    this.advance(seconds);
    this.draw();
  }

  /** All of a frame of so many seconds but its picture. */
  advance(seconds: number): void {
    const { settings } = this.#game;
    this.#input.poll();
    const { rewinding } = this.#input;
    const rate = settings.paused && !rewinding ? 0 : settings.slow ? slowMotionRate : 1;
    for (let due = this.#clock.advance(rate * seconds); due > 0; due--) {
      if (rewinding) this.#rewind();
      else this.#step();
    }
    this.display.lookAround(this.#dragging.swipe, rate * seconds);
    this.display.update(this.#clock.share, Math.min(seconds, longestFrame), this.#dragging.spring !== undefined);
    this.#sound.play(this.#game.session.players[0], settings.sound && !rewinding ? rate : 0);
  }

  draw(): void {
    const { settings } = this.#game;
    const quality = this.#governor.qualityFor(settings.quality);
    if (settings.view !== "wireframe" && !this.#renderer.prepare(quality)) {
      toast(
        "This browser gives no WebGL 2, so only the wireframe view works. Try turning on its graphics acceleration.",
      );
      this.#game.chooseView("wireframe");
      this.advance(0);
    }
    this.display.draw(this.#clock.share, this.#dragging.spring, quality);
    this.#instruments.draw(this.#input.rewinding);
  }

  #rewind() {
    this.#game.session.rewind();
    this.#input.played(stepTime);
  }

  #step() {
    const { session } = this.#game;
    const [first] = session.players;
    const before = first.telemetry.velocity;
    this.#dragging.pull();
    session.step((seat) => this.#input.intentOf(seat));
    this.#input.played(stepTime);
    this.display.recordTires();
    this.#instruments.record();

    const { x, y, z } = first.telemetry.velocity;
    if (first.telemetry.model !== "kinematic") this.#sound.thump(Math.hypot(x - before.x, y - before.y, z - before.z));
  }
}
