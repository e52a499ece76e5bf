import type { Intent } from "../game/player.ts";
import { Gamepads, type Button } from "./gamepads.ts";
import { Keyboard } from "./keyboard.ts";
import { Touch } from "./touch.ts";

/** Keyboard, gamepads and touch, all at once. */
export class Input {
  readonly #keyboard: Keyboard;
  readonly #gamepads: Gamepads;
  readonly #touch = new Touch();

  constructor(
    keys: ReadonlyMap<string, () => void>,
    buttons: ReadonlyMap<Button, () => void>,
    playerCount: () => number,
  ) {
    this.#keyboard = new Keyboard(keys, playerCount);
    this.#gamepads = new Gamepads(buttons);

    // A key that is let go elsewhere is never heard of again.
    const release = () => {
      this.#keyboard.release();
      this.#touch.release();
    };
    addEventListener("blur", release);
    document.addEventListener("visibilitychange", release);
  }

  /** Call once a frame. */
  poll(): void {
    this.#gamepads.poll();
  }

  /** Call after each step, forward or back. */
  played(seconds: number): void {
    for (const press of [...this.#keyboard.presses, ...this.#touch.presses]) press.played(seconds);
  }

  get rewinding(): boolean {
    return this.#keyboard.rewinding || this.#gamepads.rewinding || this.#touch.rewinding;
  }

  /** The sum over the devices, which the input shaper clamps. */
  intentOf(seat: number): Intent {
    const intents = [
      ...this.#keyboard.intentsOf(seat),
      ...this.#gamepads.intentsOf(seat),
      ...this.#touch.intentsOf(seat),
    ];
    const sum = (control: keyof Intent) => intents.reduce((total, intent) => total + intent[control], 0);
    return {
      accelerate: sum("accelerate"),
      brake: sum("brake"),
      steer: sum("steer"),
      handbrake: sum("handbrake"),
      drift: sum("drift"),
    };
  }
}
