// The simulation. It knows no screen, so tests and the benchmark run it too.
import { type Frame, Group, Pool, type RotationCache, SpatialGroup, Sprite } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";

export const MAX_ARROWS = 50_000;
export const SPARK_SECONDS = 0.35;
const SPARKS = 40;
/** This many arrows share 800 x 600. More get a larger field, at the same density. */
const BASE_ARROWS = 300;

export type Policy = "skip" | "recycle" | "grow";

export class Arrow extends Sprite {
  velocityX = 0;
  velocityY = 0;
  /** Whole degrees, clockwise from right. */
  heading = 0;
  touching = false;

  override update(seconds: number, swarm: Swarm): void {
    this.x += this.velocityX * seconds;
    this.y += this.velocityY * seconds;
    this.touching = false;
    if (this.velocityX < 0 ? this.x < 0 : this.x + this.width > swarm.width) {
      this.velocityX = -this.velocityX;
      this.bounce(180 - this.heading, swarm);
    }
    if (this.velocityY < 0 ? this.y < 0 : this.y + this.height > swarm.height) {
      this.velocityY = -this.velocityY;
      this.bounce(0 - this.heading, swarm);
    }
  }

  private bounce(heading: number, swarm: Swarm): void {
    this.heading = (heading + 360) % 360;
    this.frame = swarm.frames.get(this.heading);
    swarm.sparkPool.acquire(this);
  }
}

export class Spark extends Sprite {
  age = 0;

  override update(seconds: number): void {
    this.age += seconds;
    if (this.age >= SPARK_SECONDS) this.kill();
  }
}

export class Swarm {
  width = 800;
  height = 600;
  arrows = new SpatialGroup<Arrow>({ cellSize: 64 });
  readonly sparks = new Group<Spark>();
  sparkPool = this.makeSparkPool("skip");
  pixelExact = false;
  touchingPairs = 0;
  private readonly random = createRandom(1);

  constructor(
    readonly frames: RotationCache<Frame>,
    count = BASE_ARROWS,
  ) {
    this.setCount(count);
  }

  step(seconds: number): void {
    this.sparks.update(seconds);
    this.arrows.update(seconds, this);
    this.touchingPairs = 0;
    if (this.pixelExact) this.arrows.forEachPixelPair(this.touch);
    else this.arrows.forEachPair(this.touch);
  }

  /** Adds or removes arrows, within 0 to `MAX_ARROWS`, and stretches the field to suit. */
  setCount(wanted: number): void {
    const count = Math.max(0, Math.min(wanted, MAX_ARROWS));
    const scale = Math.sqrt(Math.max(1, count / BASE_ARROWS));
    const stretch = (800 * scale) / this.width;
    this.width = 800 * scale;
    this.height = 600 * scale;
    for (const arrow of this.arrows) {
      arrow.x *= stretch;
      arrow.y *= stretch;
      if (this.arrows.size > count) arrow.kill();
    }
    while (this.arrows.size < count) this.arrows.add(this.makeArrow());
  }

  /** With no size, the group chooses its own. */
  setCellSize(cellSize?: number): void {
    const old = this.arrows;
    this.arrows = new SpatialGroup({ cellSize });
    for (const arrow of old) this.arrows.add(arrow);
    old.clear();
  }

  setPolicy(policy: Policy): void {
    this.sparkPool.releaseAll();
    this.sparkPool = this.makeSparkPool(policy);
  }

  private readonly touch = (a: Arrow, b: Arrow): void => {
    a.touching = b.touching = true;
    this.touchingPairs++;
  };

  private makeArrow(): Arrow {
    const arrow = new Arrow();
    const speed = 50 + 90 * this.random();
    arrow.heading = Math.floor(360 * this.random());
    arrow.velocityX = speed * Math.cos((arrow.heading * Math.PI) / 180);
    arrow.velocityY = speed * Math.sin((arrow.heading * Math.PI) / 180);
    arrow.frame = this.frames.get(arrow.heading);
    arrow.x = this.random() * (this.width - arrow.width);
    arrow.y = this.random() * (this.height - arrow.height);
    return arrow;
  }

  private makeSparkPool(whenEmpty: Policy): Pool<Spark, [Arrow]> {
    return new Pool({ size: SPARKS, create: () => new Spark(), reset: resetSpark, groups: [this.sparks], whenEmpty });
  }
}

function resetSpark(spark: Spark, arrow: Arrow): void {
  // Whole pixels: the engine allocates a fraction that it passes to a setter in code too large to inline.
  spark.x = Math.round(arrow.centerX);
  spark.y = Math.round(arrow.centerY);
  spark.age = 0;
}
