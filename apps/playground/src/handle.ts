import type { Vector3 } from "camber";
import { stepTime } from "./game/actor.ts";
import type { Game } from "./game/game.ts";
import type { Loop } from "./loop.ts";
import { toPixel } from "./view/cameras.ts";

/** `window.playground`: for the console, and for tests, which must not depend on the frame rate. */
export const createHandle = (game: Game, loop: Loop) => ({
  camber: game.camber,
  game,
  get sceneName() {
    return game.scene.id;
  },
  vehicle: (seat = 0) => game.session.players[seat].vehicle,
  /** Runs frames of one step each, with the controls that are now held, and draws none of them. */
  advance(seconds: number) {
    for (let due = Math.round(seconds / stepTime); due > 0; due--) loop.advance(stepTime);
  },
  draw() {
    loop.advance(0);
    loop.draw();
  },
  /** A whole frame, as the browser would ask for it at this time in ms. */
  frame: (now: number) => loop.frame(now),
  /** Where player one's camera shows a point. */
  pixelOf: (point: Vector3) => toPixel(loop.display.panes[0], point),
});

declare global {
  interface Window {
    playground: ReturnType<typeof createHandle>;
  }
}
