import type { Wheel } from "camber";
import { surfaces } from "../art/palette.ts";
import type { Actor } from "../game/actor.ts";

export const surfaceUnder = (wheel: Wheel) => surfaces.at(wheel.surfaceTag) ?? surfaces[0];

/** From 0 to 1: how much a tire marks, smokes and squeals. Loose ground shows a tire that merely rolls. */
export function scuffOf(actor: Actor, wheel: Wheel): number {
  if (!wheel.onGround || actor.livery.style === "hovercraft") return 0;
  const rolling = surfaceUnder(wheel).drag > 0 ? Math.min(actor.speed / 40, 0.35) : 0;
  return Math.max(wheel.skid, rolling);
}

/** The latest of a stream of things, which forgets those from the future when time is turned back. */
export class Trail<T extends { time: number }> {
  readonly slots: (T | undefined)[];
  #next = 0;

  constructor(capacity: number) {
    this.slots = new Array<T | undefined>(capacity).fill(undefined);
  }

  /** Gives the slot that it took. */
  add(item: T): number {
    const slot = this.#next;
    this.slots[slot] = item;
    this.#next = (slot + 1) % this.slots.length;
    return slot;
  }

  /** Gives the slots that it emptied. */
  forgetAfter(time: number): number[] {
    const emptied = [];
    for (;;) {
      const last = (this.#next + this.slots.length - 1) % this.slots.length;
      if ((this.slots[last]?.time ?? -Infinity) <= time) return emptied;
      this.slots[last] = undefined;
      emptied.push((this.#next = last));
    }
  }
}
