import { MathUtils } from "three";
import type { Intent } from "../game/player.ts";
import { byId } from "../hud/page.ts";
import { Press } from "./press.ts";

/** An element that a finger or the mouse holds down. */
class Pad {
  readonly press = new Press();
  /** Where it was last held: from -1 at its left to 1 at its right. */
  place = 0;
  readonly #element: HTMLElement;

  constructor(id: string) {
    const pad = (this.#element = byId(id));
    const follow = ({ clientX }: PointerEvent) => {
      const { left, width } = pad.getBoundingClientRect();
      // Full lock comes a little short of the ends.
      this.place = MathUtils.clamp(2.8 * ((clientX - left) / width - 0.5), -1, 1);
      this.#show(this.place);
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      this.press.down(event);
      follow(event);
    });
    pad.addEventListener("pointermove", (event) => {
      if (this.#element.classList.contains("held")) follow(event);
    });
    pad.addEventListener("lostpointercapture", (event) => {
      this.press.up(event);
      this.#show(undefined);
    });
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get held(): boolean {
    return this.press.isOn;
  }

  release(): void {
    this.press.cancel();
    this.#show(undefined);
  }

  #show(place: number | undefined) {
    this.#element.classList.toggle("held", place !== undefined);
    this.#element.style.setProperty("--place", String(place ?? 0));
  }
}

/** The controls on the screen, which drive player one. */
export class Touch {
  readonly #pads = {
    steer: new Pad("steer"),
    accelerate: new Pad("accelerate"),
    brake: new Pad("brake"),
    handbrake: new Pad("handbrake"),
    rewind: new Pad("rewind"),
  };

  get presses(): Press[] {
    return Object.values(this.#pads).map(({ press }) => press);
  }

  release(): void {
    for (const pad of Object.values(this.#pads)) pad.release();
  }

  get rewinding(): boolean {
    return this.#pads.rewind.held;
  }

  intentsOf(seat: number): Intent[] {
    const { steer, accelerate, brake, handbrake } = this.#pads;
    const intent = {
      accelerate: Number(accelerate.held),
      brake: Number(brake.held),
      steer: steer.held ? -steer.place : 0,
      handbrake: Number(handbrake.held),
      drift: 0,
    };
    return seat === 0 ? [intent] : [];
  }
}
