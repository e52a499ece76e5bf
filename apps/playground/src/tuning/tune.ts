import { CamberError, type Camber, type Car, type Setting } from "camber";
import { axleKey, carOf, sameSetting, settingsOf, tableOf, type Settings } from "./settings.ts";
import { otherTireCurve, sketchTireCurve } from "./tire-curves.ts";

/** One setting that the user changed, with all that had to change along with it. Null leaves one to be derived. */
export interface Edit {
  readonly key: string;
  readonly changes: Readonly<Record<string, Setting | null>>;
}

function applied(settings: Settings, edits: readonly Edit[]): Settings {
  const result = new Map(settings);
  for (const [key, value] of edits.flatMap(({ changes }) => Object.entries(changes))) {
    if (value === null) result.delete(key);
    else result.set(key, value);
  }
  return result;
}

/** A car and the edits made to it. It never changes, and is always a car that the library accepts. */
export class Tune {
  readonly #camber: Camber;
  readonly #original: Settings;
  readonly #complete: Settings;
  readonly base: Car;
  readonly edits: readonly Edit[];
  readonly car: Car;
  /** What `car` states. */
  readonly given: Settings;
  readonly axleCount: number;

  constructor(camber: Camber, base: Car, edits: readonly Edit[] = []) {
    this.#camber = camber;
    this.#original = settingsOf(base);
    this.base = base;
    this.edits = edits;
    this.axleCount = base.axle?.length ?? 2;
    this.given = applied(this.#original, edits);
    this.car = carOf(this.given, this.axleCount);
    this.#complete = settingsOf(camber.completeCar(this.car));
  }

  isEdited(key: string): boolean {
    return !sameSetting(this.given.get(key), this.#original.get(key));
  }

  /** What the car drives with. A setting that the library hands down to the axles has a value for each. */
  valuesOf(key: string): Setting[] {
    const own = this.given.get(key) ?? this.#complete.get(key);
    if (own !== undefined) return [own];
    const axles = tableOf(key) === "differential" ? this.drivenAxles() : this.axles();
    return axles.map((axle) => this.#complete.get(axleKey(axle, key))).filter((value) => value !== undefined);
  }

  /** For a tire that has no curve of its own. */
  sketchOf(key: string): Setting | undefined {
    return otherTireCurve(key) && sketchTireCurve(key, (figure) => Number(this.valuesOf(figure)[0]));
  }

  axles(): number[] {
    return Array.from({ length: this.axleCount }, (_, axle) => axle);
  }

  drivenAxles(): number[] {
    return this.axles().filter((axle) => this.#complete.get(axleKey(axle, "drive_share")) !== 0);
  }

  /** Undefined leaves the setting to be derived. */
  with(key: string, value: Setting | undefined): Tune {
    const changes: Record<string, Setting | null> = { [key]: value ?? null };
    const other = otherTireCurve(key);
    if (other) changes[other] = this.valuesOf(other).at(0) ?? this.sketchOf(other) ?? null;

    const earlier = this.edits.filter((edit) => edit.key !== key);
    const wanted = applied(this.#original, [...earlier, { key, changes }]);
    for (const rival of this.#rivalsOf(key, wanted)) changes[rival] = null;
    return new Tune(this.#camber, this.base, [...earlier, { key, changes }]);
  }

  /** Takes back the edit of this setting, or else those that displaced it. */
  without(key: string): Tune {
    const own = this.edits.filter((edit) => edit.key === key || edit.key === otherTireCurve(key));
    const undone = own.length > 0 ? own : this.edits.filter((edit) => key in edit.changes);
    const edits = this.edits.filter((edit) => !undone.includes(edit));
    return new Tune(this.#camber, this.base, edits);
  }

  /**
   * The settings that must give way for `key` to have its value, as a spring's stiffness does to its frequency.
   * Only the library knows which clash, so this drops the likely ones until it agrees, and puts back all that it can.
   */
  #rivalsOf(key: string, wanted: Settings): string[] {
    const refusal = this.#refusalOf(wanted);
    if (!refusal) return [];
    const others = [...wanted.keys()].filter((other) => other !== key && other !== otherTireCurve(key));
    const lacking = (keys: string[]) => new Map([...wanted].filter(([other]) => !keys.includes(other)));

    let rivals: string[] = [];
    for (let objection: CamberError | undefined = refusal; objection; objection = this.#refusalOf(lacking(rivals))) {
      const named = objection.message.split(/[^\w.[\]]+/);
      const isLikely = (other: string) =>
        tableOf(other) === tableOf(key) || named.some((word) => other === word || other.endsWith(`].${word}`));
      const more = others.filter((other) => !rivals.includes(other) && isLikely(other));
      if (more.length === 0) throw refusal;
      rivals.push(...more);
    }
    for (const rival of others.filter((other) => rivals.includes(other))) {
      const fewer = rivals.filter((other) => other !== rival && other !== otherTireCurve(rival));
      if (!this.#refusalOf(lacking(fewer))) rivals = fewer;
    }
    return rivals;
  }

  #refusalOf(settings: Settings): CamberError | undefined {
    try {
      this.#camber.toToml(carOf(settings, this.axleCount));
      return undefined;
    } catch (error) {
      if (error instanceof CamberError) return error;
      throw error;
    }
  }
}
