// Engine, tires and thumps, made from the telemetry.

import { MathUtils } from "three";
import type { Actor } from "./game/actor.ts";
import { scuffOf, surfaceUnder } from "./view/skids.ts";

/** A source, through a filter, at a volume. */
class Voice {
  readonly #filter: BiquadFilterNode;
  readonly #gain: GainNode;

  constructor(sources: AudioNode[], filter: BiquadFilterOptions, output: AudioNode) {
    this.#filter = new BiquadFilterNode(output.context, filter);
    this.#gain = new GainNode(output.context, { gain: 0 });
    for (const source of sources) source.connect(this.#filter);
    this.#filter.connect(this.#gain).connect(output);
  }

  set(volume: number, frequency: number): void {
    glide(this.#gain.gain, volume, this.#gain.context);
    glide(this.#filter.frequency, frequency, this.#gain.context);
  }

  strike(volume: number): void {
    const now = this.#gain.context.currentTime;
    this.#gain.gain.cancelScheduledValues(now).setValueAtTime(volume, now).setTargetAtTime(0, now, 0.07);
  }
}

function glide(parameter: AudioParam, value: number, { currentTime }: BaseAudioContext) {
  parameter.setTargetAtTime(value, currentTime, 0.03);
}

function startVoices() {
  const context = new AudioContext();
  const master = new GainNode(context, { gain: 0 });
  master.connect(new DynamicsCompressorNode(context)).connect(context.destination);

  const buffer = new AudioBuffer({ length: context.sampleRate, sampleRate: context.sampleRate });
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => MathUtils.randFloatSpread(2)),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer, loop: true });
  // Harmonics of the camshaft's turn. Four cylinders fire on every fourth, and the rest give it a burble.
  const imag = Array.from({ length: 33 }, (_, n) =>
    n === 0 ? 0 : (n % 4 === 0 ? 4 : n % 2 === 0 ? 1.1 : 0.4) / (n + 2),
  );
  const cylinders = new OscillatorNode(context, { periodicWave: new PeriodicWave(context, { imag }) });
  noise.start();
  cylinders.start();
  return {
    context,
    master,
    cylinders,
    engine: new Voice([cylinders], { type: "lowpass", Q: 3 }, master),
    squeal: new Voice([noise], { type: "bandpass", Q: 14 }, master),
    rush: new Voice([noise], { type: "lowpass" }, master),
    thump: new Voice([noise], { type: "lowpass", frequency: 220 }, master),
  };
}

export class Sound {
  #voices: ReturnType<typeof startVoices> | undefined;

  constructor() {
    // A browser lets sound start only in answer to the user.
    for (const gesture of ["keydown", "pointerup"])
      addEventListener(gesture, () => void (this.#voices ??= startVoices()).context.resume());
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.#voices?.context.suspend() : this.#voices?.context.resume());
    });
  }

  /** Call once a frame. A `rate` of time below 1 lowers the pitch, and 0 is silence. */
  play(actor: Actor, rate: number): void {
    if (!this.#voices) return;
    const { context, master, cylinders, engine, squeal, rush } = this.#voices;
    const { model, engineRpm, engineLoad, wheelCount } = actor.telemetry;
    const pitch = Math.sqrt(rate);
    glide(master.gain, rate > 0 ? 0.5 : 0, context);

    const isMotor = actor.dimensions.redline === undefined;
    const hertz = Math.min(pitch * engineRpm * (isMotor ? 0.15 : 1 / 120), 500);
    glide(cylinders.frequency, hertz, context);
    const loudness = wheelCount === 0 ? 0 : isMotor ? 0.05 * engineLoad : 0.14 + 0.16 * engineLoad;
    engine.set(loudness, 200 + hertz * (8 + 16 * engineLoad));

    const scuffs = (isLoose: boolean) =>
      Math.max(0, ...actor.stance.wheels.map((w) => (surfaceUnder(w).drag > 0 === isLoose ? scuffOf(actor, w) : 0)));
    squeal.set(1.6 * scuffs(false) ** 2 * Math.min(actor.speed / 5, 1), pitch * (950 + 350 * scuffs(false)));
    const thrust = model === "ship" ? engineLoad : 0;
    const wind = Math.min(actor.speed / 60, 1);
    rush.set(0.12 * wind + 0.4 * scuffs(true) + 0.6 * thrust, pitch * (350 + 600 * wind));
  }

  /** For a sudden change of speed, in m/s. */
  thump(jolt: number): void {
    if (jolt > 0.8) this.#voices?.thump.strike(Math.min(0.5 * jolt, 4));
  }
}
