import type { Intent } from "../game/player.ts";

/** The standard mapping's buttons, by their Xbox names. */
const buttons = { a: 0, b: 1, x: 2, y: 3, lb: 4, rb: 5, lt: 6, rt: 7, back: 8, start: 9, left: 14, right: 15 };
export type Button = keyof typeof buttons;

const valueOf = (pad: Gamepad, button: Button) => pad.buttons.at(buttons[button])?.value ?? 0;

/** The first gamepad that is connected drives player one, and so on. */
export class Gamepads {
  readonly #shortcuts: ReadonlyMap<Button, () => void>;
  #pads: Gamepad[] = [];
  #down = new Set<Button>();

  constructor(shortcuts: ReadonlyMap<Button, () => void>) {
    this.#shortcuts = shortcuts;
  }

  /** Call once a frame. */
  poll(): void {
    // A page that is served over plain HTTP may have no gamepads at all.
    this.#pads = "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const wereDown = this.#down;
    this.#down = new Set([...this.#shortcuts.keys()].filter((button) => this.#isDown(button)));
    for (const button of this.#down) if (!wereDown.has(button)) this.#shortcuts.get(button)?.();
  }

  get rewinding(): boolean {
    return this.#isDown("b");
  }

  intentsOf(seat: number): Intent[] {
    return this.#pads.slice(seat, seat + 1).map((pad) => ({
      accelerate: valueOf(pad, "rt"),
      brake: valueOf(pad, "lt"),
      steer: valueOf(pad, "left") - valueOf(pad, "right") - (pad.axes.at(0) ?? 0),
      handbrake: valueOf(pad, "a"),
      drift: valueOf(pad, "x"),
    }));
  }

  #isDown(button: Button) {
    return this.#pads.some((pad) => valueOf(pad, button) > 0.5);
  }
}
