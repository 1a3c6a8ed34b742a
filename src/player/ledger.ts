import { Events } from "../platformer/status.js";
import { MEMORY_LENGTH, type PersonaName, Rewarder, RewardParts } from "../rl/index.js";

const MAX_SAMPLES = 240;
const KINDS = Object.keys(new Events()) as Exclude<keyof Events, "clear">[];

/**
 * Adds up a game's events. A persona's weights are linear, so its reward so far is its reward for these totals, and
 * the same history serves whichever persona is chosen later.
 */
export class Ledger {
  private readonly totals = new Events();
  /** The totals after every `stride` steps. A full list is thinned, so a long game takes no more room. */
  private samples = [new Events()];
  private stride = 1;
  private steps = 0;

  add(events: Readonly<Events>): void {
    for (const kind of KINDS) this.totals[kind] += events[kind];
    if (++this.steps % this.stride !== 0) return;
    this.samples.push(Object.assign(new Events(), this.totals));
    if (this.samples.length <= MAX_SAMPLES) return;
    this.samples = this.samples.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }

  /** The reward so far at times from the start to now, and the parts of the last. */
  rewards(persona: PersonaName): { curve: { seconds: number; reward: number }[]; parts: RewardParts } {
    const rewarder = new Rewarder(persona);
    const memory = new Float64Array(MEMORY_LENGTH);
    const parts = new RewardParts();
    const curve = [...this.samples, this.totals].map((totals) => {
      const point = { seconds: totals.time, reward: 0 };
      rewarder.pay(totals, memory, parts, point);
      return point;
    });
    return { curve, parts };
  }
}
