import { MathUtils } from "three";
import type { Intent } from "../game/player.ts";
import { byId } from "../hud/page.ts";

/** An element that a finger or the mouse holds down. */
class Pad {
  /** From -1 at its left to 1 at its right, or undefined while nothing holds it. */
  place: number | undefined;
  readonly #element: HTMLElement;

  constructor(id: string) {
    const pad = (this.#element = byId(id));
    const follow = ({ clientX }: PointerEvent) => {
      const { left, width } = pad.getBoundingClientRect();
      // Full lock comes a little short of the ends.
      this.#set(MathUtils.clamp(2.8 * ((clientX - left) / width - 0.5), -1, 1));
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
    });
    pad.addEventListener("pointermove", (event) => {
      if (this.held) follow(event);
    });
    pad.addEventListener("lostpointercapture", () => this.release());
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get held(): boolean {
    return this.place !== undefined;
  }

  release(): void {
    this.#set(undefined);
  }

  #set(place: number | undefined) {
    this.place = place;
    this.#element.classList.toggle("held", this.held);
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
      steer: -(steer.place ?? 0),
      handbrake: Number(handbrake.held),
      drift: 0,
    };
    return seat === 0 ? [intent] : [];
  }
}
