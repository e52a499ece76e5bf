/** Gives each id one object for as long as anyone holds it, so that `===` works, even across a rollback. */
export class Roll<T extends object> {
  readonly #make: (id: number) => T;
  readonly #known = new Map<number, WeakRef<T>>();
  readonly #finalizer = new FinalizationRegistry<number>((id) => {
    if (!this.#known.get(id)?.deref()) this.#known.delete(id);
  });

  constructor(make: (id: number) => T) {
    this.#make = make;
  }

  get(id: number): T {
    const known = this.#known.get(id)?.deref();
    if (known) return known;
    const made = this.#make(id);
    this.#known.set(id, new WeakRef(made));
    this.#finalizer.register(made, id);
    return made;
  }
}
