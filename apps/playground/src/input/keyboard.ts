import type { Intent } from "../game/player.ts";
import { Press } from "./press.ts";

/** Physical keys: accelerate, brake, left, right, handbrake, drift. */
const layouts = [
  ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "ShiftRight"],
  ["KeyW", "KeyS", "KeyA", "KeyD", "KeyQ", "ShiftLeft"],
  ["KeyI", "KeyK", "KeyJ", "KeyL", "KeyU", "Semicolon"],
  ["Numpad8", "Numpad5", "Numpad4", "Numpad6", "Numpad0", "Numpad7"],
];
const rewindKey = "Backspace";

/** A digit or a letter of another alphabet goes by its place, and any other key by its character. */
function shortcutOf({ code, key }: KeyboardEvent): string {
  const byPlace = /^Digit(\d)$/.exec(code) ?? (/^[ -~]+$/.test(key) ? null : /^Key(\w)$/.exec(code));
  return byPlace?.[1] ?? key.toUpperCase();
}

export class Keyboard {
  readonly #presses = new Map([...layouts.flat(), rewindKey].map((code) => [code, new Press()]));
  readonly #playerCount: () => number;

  /** Shortcuts are named in upper case: "7", "R", "ESCAPE". */
  constructor(shortcuts: ReadonlyMap<string, () => void>, playerCount: () => number) {
    this.#playerCount = playerCount;
    addEventListener("keydown", (event) => {
      // macOS sends no keyup for a key that is let go while Command is down.
      if (event.metaKey) this.release();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // The keys of absent players are free, for on some keyboards they bear a shortcut's letter.
      const drives = [...layouts.slice(0, Math.max(playerCount(), 2)).flat(), rewindKey].includes(event.code);
      const shortcut = shortcuts.get(shortcutOf(event));
      if (drives) this.#presses.get(event.code)?.down(event);
      else if (!event.repeat || event.key === ".") shortcut?.();
      if (drives || shortcut) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.#presses.get(event.code)?.up(event));
  }

  get presses(): Iterable<Press> {
    return this.#presses.values();
  }

  release(): void {
    for (const press of this.presses) press.cancel();
  }

  get rewinding(): boolean {
    return this.#isOn(rewindKey);
  }

  /** A lone player has both of the first two layouts. */
  intentsOf(seat: number): Intent[] {
    return layouts.slice(seat, this.#playerCount() === 1 ? 2 : seat + 1).map((layout) => {
      const [accelerate, brake, left, right, handbrake, drift] = layout.map((code) => Number(this.#isOn(code)));
      return { accelerate, brake, steer: left - right, handbrake, drift };
    });
  }

  #isOn(code: string) {
    return this.#presses.get(code)?.isOn === true;
  }
}
