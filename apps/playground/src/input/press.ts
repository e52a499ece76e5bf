/** In s. */
const longestTap = 0.25;

/** A key or a pad on the screen. A tap that falls between two frames is played afterward, for as long as it lasted. */
export class Press {
  /** In ms. Undefined while it is up. */
  #downAt: number | undefined;
  #wasPlayed = false;
  /** In s. */
  #owed = 0;

  get isOn(): boolean {
    return this.#downAt !== undefined || this.#owed > 0;
  }

  down({ timeStamp }: Event): void {
    if (this.#downAt !== undefined) return;
    this.#downAt = timeStamp;
    this.#wasPlayed = false;
  }

  up({ timeStamp }: Event): void {
    if (this.#downAt !== undefined && !this.#wasPlayed)
      this.#owed = Math.min(this.#owed + Math.max(timeStamp - this.#downAt, 1) / 1000, longestTap);
    this.#downAt = undefined;
  }

  /** Call after each step. */
  played(seconds: number): void {
    this.#wasPlayed = true;
    this.#owed = Math.max(this.#owed - seconds, 0);
  }

  cancel(): void {
    this.#downAt = undefined;
    this.#owed = 0;
  }
}
