import type { Context } from "../canvas/index.js";
import { createRandom } from "../geometry/random.js";
import { at, oval, slab, sparkle, TURN } from "./art/brush.js";
import { COLORS } from "./art/themes.js";

/** A kind of burst. Speeds are in pixels a second, and `life` in seconds. */
interface Burst {
  shape: "puff" | "spark" | "chip";
  colors: readonly string[];
  count: number;
  size: number;
  speed: number;
  /** Added to each particle's upward speed. */
  lift: number;
  gravity: number;
  life: number;
}

const PUFF = {
  shape: "puff",
  colors: ["#ffffffb0"],
  count: 1,
  size: 4,
  speed: 20,
  lift: 20,
  gravity: 0,
  life: 0.35,
} as const;
const SPARKS = { shape: "spark", count: 7, size: 7, speed: 100, lift: 20, gravity: 0, life: 0.45 } as const;
const CHIPS = { shape: "chip", count: 10, size: 5, speed: 150, lift: 220, gravity: 1100, life: 0.8 } as const;

const BURSTS = {
  trail: PUFF,
  dust: { ...PUFF, count: 5, size: 5, speed: 50 },
  poof: { ...PUFF, count: 9, size: 9, speed: 80, life: 0.45 },
  glint: { ...SPARKS, colors: [COLORS.gold, COLORS.paper] },
  stardust: { ...SPARKS, colors: [COLORS.star, COLORS.visor], count: 1, speed: 40 },
  magic: { ...SPARKS, colors: [COLORS.leaf, COLORS.star, COLORS.paper], count: 16, speed: 140, life: 0.7 },
  rubble: { ...CHIPS, colors: [COLORS.clay, "#8c4a48"], size: 6 },
  splat: { ...CHIPS, colors: [COLORS.walker, COLORS.shell], size: 4, lift: 140 },
  scrap: { ...CHIPS, colors: [COLORS.paper, COLORS.scarf, COLORS.ink, COLORS.visor], count: 22, lift: 380, life: 1 },
  confetti: {
    ...CHIPS,
    colors: [COLORS.gold, COLORS.scarf, COLORS.visor, COLORS.leaf, COLORS.star],
    count: 90,
    size: 4,
    speed: 240,
    gravity: 380,
    life: 2.2,
  },
} as const satisfies Record<string, Burst>;

export type BurstName = keyof typeof BURSTS;

interface Particle {
  burst: Burst;
  color: string;
  x: number;
  y: number;
  vx: number;
  vy: number;
  age: number;
}

export class Particles {
  private live: Particle[] = [];
  private readonly random = createRandom(1);

  emit(name: BurstName, x: number, y: number): void {
    const burst: Burst = BURSTS[name];
    for (let i = 0; i < burst.count; i++) {
      const angle = ((i + this.random()) / burst.count) * TURN;
      const speed = burst.speed * (0.4 + 0.6 * this.random());
      const color = burst.colors[Math.floor(this.random() * burst.colors.length)];
      this.live.push({
        burst,
        color,
        x,
        y,
        vx: speed * Math.cos(angle),
        vy: speed * Math.sin(angle) - burst.lift,
        age: 0,
      });
    }
  }

  advance(seconds: number): void {
    for (const particle of this.live) particle.age += seconds;
    this.live = this.live.filter(({ age, burst }) => age < burst.life);
  }

  draw(context: Context): void {
    for (const { burst, color, x, y, vx, vy, age } of this.live) {
      const size = burst.size * (1 - (age / burst.life) ** 2);
      at(context, x + vx * age, y + (vy + (burst.gravity * age) / 2) * age, () => {
        context.rotate((vx * age) / 12);
        if (burst.shape === "puff") oval(context, color, 0, 0, size);
        else if (burst.shape === "spark") sparkle(context, color, 0, 0, size);
        else slab(context, color, [-size, -size * 0.6, size * 2, size * 1.2], 1);
      });
    }
  }
}
