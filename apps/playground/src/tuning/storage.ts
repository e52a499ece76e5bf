import type { Camber, Car } from "camber";
import { Tune, type Edit } from "./tune.ts";

/** Edits rather than the whole car, so that a newer version of the built-in one shows through. */
interface Stored {
  dropped?: Car;
  edits: readonly Edit[];
}

const storageKey = (id: string) => `camber.tune.${id}`;

/** Tunes by id, in the browser's storage. Where that is blocked or full, they last as long as the page. */
export class TuneStorage {
  readonly #camber: Camber;
  readonly #onError: (message: string) => void;
  readonly #unsaved = new Map<string, string>();

  constructor(camber: Camber, onError: (message: string) => void) {
    this.#camber = camber;
    this.#onError = onError;
  }

  load(id: string, builtIn: Car): Tune {
    const text = this.#read(id);
    if (text === null) return new Tune(this.#camber, builtIn);
    try {
      const { dropped, edits } = JSON.parse(text) as Stored;
      return new Tune(this.#camber, dropped ?? builtIn, edits);
    } catch {
      this.#onError("The tune that this browser kept is damaged, so the car is as it came. Any edit starts a new one.");
      return new Tune(this.#camber, builtIn);
    }
  }

  save(id: string, builtIn: Car, { base, edits }: Tune): void {
    const text = JSON.stringify({ dropped: base === builtIn ? undefined : base, edits } satisfies Stored);
    try {
      localStorage.setItem(storageKey(id), text);
      this.#unsaved.delete(id);
    } catch {
      if (this.#unsaved.size === 0) {
        this.#onError("This browser's storage is blocked or full, so a reload loses your tune. Save it as TOML.");
      }
      this.#unsaved.set(id, text);
    }
  }

  #read(id: string): string | null {
    try {
      return this.#unsaved.get(id) ?? localStorage.getItem(storageKey(id));
    } catch {
      return null;
    }
  }
}
