import type { Intent } from "../game/player.ts";

/** Physical keys: accelerate, brake, left, right, handbrake, drift. */
const layouts = [
  ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "ShiftRight"],
  ["KeyW", "KeyS", "KeyA", "KeyD", "KeyQ", "ShiftLeft"],
  ["KeyI", "KeyK", "KeyJ", "KeyL", "KeyU", "Semicolon"],
  ["Numpad8", "Numpad5", "Numpad4", "Numpad6", "Numpad0", "Numpad7"],
];
const rewindKey = "Backspace";
const heldKeys = new Set([...layouts.flat(), rewindKey]);

export class Keyboard {
  readonly #held = new Set<string>();

  /** A shortcut goes by its digit, or by the character on its key in upper case: "7", "R", "ESCAPE". */
  constructor(shortcuts: ReadonlyMap<string, () => void>) {
    addEventListener("keydown", (event) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (event.metaKey) this.release();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (heldKeys.has(event.code)) {
        this.#held.add(event.code);
        event.preventDefault();
      } else if (!event.repeat || event.key === ".") {
        shortcuts.get(/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toUpperCase())?.();
      }
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
  }

  release(): void {
    this.#held.clear();
  }

  get rewinding(): boolean {
    return this.#held.has(rewindKey);
  }

  /** A lone player has both of the first two layouts. */
  intentsOf(seat: number, playerCount: number): Intent[] {
    return layouts.slice(seat, playerCount === 1 ? 2 : seat + 1).map((layout) => {
      const [accelerate, brake, left, right, handbrake, drift] = layout.map((code) => Number(this.#held.has(code)));
      return { accelerate, brake, steer: left - right, handbrake, drift };
    });
  }
}
