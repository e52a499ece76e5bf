import type { QualityName } from "../game/settings.ts";

export interface Quality {
  /** Pixels drawn across each CSS pixel, at most. */
  density: number;
  antialias: boolean;
  shadows: boolean;
  /** The speckle on the ground. */
  grain: boolean;
  /** How far the chase view sees, in m. */
  sight: number;
}

/** From the best down. Each takes very roughly half the time of the one before. */
const levels: readonly Quality[] = [
  { density: 2, antialias: true, shadows: true, grain: true, sight: 2500 },
  { density: 1, antialias: true, shadows: true, grain: true, sight: 2500 },
  { density: 1, antialias: false, shadows: false, grain: true, sight: 500 },
  { density: 0.7, antialias: false, shadows: false, grain: false, sight: 300 },
  { density: 0.5, antialias: false, shadows: false, grain: false, sight: 200 },
];
const fixedLevels = { high: 0, medium: 2, low: 4 };

/** In s. A device that saves power gives 30 frames a second however little is drawn, so that is not slow. */
const slowFrame = 1 / 24;
const quickFrame = 1 / 50;
/** Frames are judged in runs of at least so many seconds. */
const shortestRun = 0.5;

/** Finds the best quality at which this device keeps up. */
export class QualityGovernor {
  #level = 0;
  #frames: number[] = [];
  #quickFor = 0;
  /** In s. It doubles with each rise, so a device that is between two levels soon stops trying the better. */
  #patience = 4;

  qualityFor(name: QualityName): Quality {
    return levels[name === "auto" ? this.#level : fixedLevels[name]];
  }

  /** Takes the time from the last frame to this one. */
  observe(seconds: number): void {
    this.#frames.push(seconds);
    // The two longest are left out: a new scene stalls one frame to be built, and the next for its shaders.
    const usual = this.#frames.toSorted((a, b) => a - b).slice(0, -2);
    const elapsed = usual.reduce((sum, frame) => sum + frame, 0);
    if (elapsed < shortestRun) return;
    const mean = elapsed / usual.length;
    this.#frames = [];

    this.#quickFor = mean < quickFrame ? this.#quickFor + elapsed : 0;
    if (mean > slowFrame) {
      this.#level = Math.min(this.#level + Math.ceil(Math.log2(mean / slowFrame)), levels.length - 1);
    } else if (this.#level > 0 && this.#quickFor > this.#patience) {
      this.#level--;
      this.#quickFor = 0;
      this.#patience *= 2;
    }
  }
}
