import type { Snapshot } from "camber";
import { MathUtils } from "three";
import type { Stage } from "../scenes/stage.ts";

const rememberedSteps = 600;
/** A snapshot holds about a kilobyte for each vehicle, so a crowded scene keeps fewer, further apart. */
const vehicleBudget = 100_000;

interface Moment {
  snapshot: Snapshot;
  restoreRules: (() => void) | undefined;
}

/** A scene's first moment and its last ten seconds. */
export class History {
  readonly #stage: Stage;
  readonly #first: Moment;
  readonly #moments: Moment[] = [];
  readonly #capacity: number;
  readonly #stepsApart: number;
  #stepsSince = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#first = this.#save();
    this.#capacity = MathUtils.clamp(Math.floor(vehicleBudget / stage.world.vehicles().length), 10, 300);
    this.#stepsApart = Math.round(rememberedSteps / this.#capacity);
  }

  /** Call before each step. */
  record(): void {
    if (this.#moments.length === 0 || this.#stepsSince >= this.#stepsApart) {
      const oldest = this.#moments.length >= this.#capacity ? this.#moments.shift() : undefined;
      this.#moments.push(this.#save(oldest?.snapshot));
      this.#stepsSince = 0;
    }
    this.#stepsSince++;
  }

  /** Call in place of a step, to run backward at twice the speed. Tells whether the world has changed. */
  rewind(): boolean {
    this.#stepsSince -= 2;
    if (this.#stepsSince > 0) return false;
    const moment = this.#moments.pop();
    this.#stepsSince = this.#stepsApart;
    if (!moment) return false;
    this.#restore(moment);
    moment.snapshot.dispose();
    return true;
  }

  restart(): void {
    this.#forget();
    this.#restore(this.#first);
  }

  dispose(): void {
    this.#forget();
    this.#first.snapshot.dispose();
  }

  #forget() {
    for (const { snapshot } of this.#moments.splice(0)) snapshot.dispose();
  }

  #save(into?: Snapshot): Moment {
    return { snapshot: this.#stage.world.save(into), restoreRules: this.#stage.remember?.() };
  }

  #restore({ snapshot, restoreRules }: Moment) {
    this.#stage.world.restore(snapshot);
    restoreRules?.();
  }
}
