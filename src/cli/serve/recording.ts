/** The seed and actions of the episode in which one environment last took a step. */
export class Recording {
  seed = 0;
  /** False if the episode was restored from an environment with other rules, so that no replay can repeat it. */
  repeatable = true;
  /** The seed of the episode under way, which takes over at its first step. */
  nextSeed = 0;
  private buffer: Uint8Array = new Uint8Array(64);
  private length = 0;

  get actions(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Notes the action of an episode's step, counted from 1. */
  note(step: number, action: number): void {
    if (step === 1) {
      this.seed = this.nextSeed;
      this.repeatable = true;
    }
    if (step > this.buffer.length) this.moveTo(2 * step, this.actions);
    this.buffer[step - 1] = action;
    this.length = step;
  }

  load(seed: number, actions: Uint8Array, repeatable: boolean): void {
    this.seed = this.nextSeed = seed;
    this.repeatable = repeatable;
    this.moveTo(actions.length + 64, actions);
    this.length = actions.length;
  }

  private moveTo(capacity: number, actions: Uint8Array): void {
    this.buffer = new Uint8Array(capacity);
    this.buffer.set(actions);
  }
}
