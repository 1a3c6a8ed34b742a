// A frame (move everything, then find all pairs) through SpatialGroup, and through SpatialHash with plain objects.
import assert from "node:assert/strict";
import { type Box, SpatialGroup, SpatialHash, Sprite } from "hitgrid";
import { createRandom } from "../../src/geometry/random.js";
import { garbagePerRun, medianTime, printTable } from "../measure.js";

interface Mover extends Box {
  velocityX: number;
  velocityY: number;
  update(seconds: number, side: number): void;
}

let kindsDefined = 0;

// A game's classes each have code of their own, which the engine specialises. Classes from one factory would share it.
function defineKind<T extends Mover>(Base: new () => object): new () => T {
  const source = `return class Kind${kindsDefined++} extends Base {
    velocityX = 0;
    velocityY = 0;
    update(seconds, side) {
      this.x += this.velocityX * seconds;
      this.y += this.velocityY * seconds;
      if (this.velocityX < 0 ? this.x < 0 : this.x > side) this.velocityX = -this.velocityX;
      if (this.velocityY < 0 ? this.y < 0 : this.y > side) this.velocityY = -this.velocityY;
    }
  }`;
  return new Function("Base", source)(Base);
}

class Plain {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
}

function scatter<T extends Mover>(kinds: (new () => T)[], count: number, side: number): T[] {
  const random = createRandom(count);
  return Array.from({ length: count }, (_, i) => {
    const mover = new kinds[i % kinds.length]();
    mover.x = side * random();
    mover.y = side * random();
    mover.width = 8 + 16 * random();
    mover.height = 8 + 16 * random();
    mover.velocityX = 200 * random() - 100;
    mover.velocityY = 200 * random() - 100;
    return mover;
  });
}

let pairs = 0;
const countPair = (): void => {
  pairs++;
};

function pairsIn(frame: () => void): number {
  pairs = 0;
  for (let i = 0; i < 10; i++) frame();
  return pairs;
}

const rows = [];
const spriteKinds: (new () => Sprite & Mover)[] = [];
const plainKinds: (new () => Mover)[] = [];
for (const kinds of [1, 8]) {
  while (spriteKinds.length < kinds) {
    spriteKinds.push(defineKind(Sprite));
    plainKinds.push(defineKind(Plain));
  }
  for (const count of [300, 5000, 50_000]) {
    const side = 40 * Math.sqrt(count);
    const group = new SpatialGroup<Sprite & Mover>();
    for (const sprite of scatter(spriteKinds, count, side)) group.add(sprite);
    const hash = new SpatialHash<Mover>();
    const movers = scatter(plainKinds, count, side);
    for (const mover of movers) hash.add(mover);

    const groupFrame = (): void => {
      group.update(1 / 60, side);
      group.forEachPair(countPair);
    };
    const hashFrame = (): void => {
      for (let i = 0; i < count; i++) movers[i].update(1 / 60, side);
      hash.refresh();
      hash.forEachPair(countPair);
    };
    assert.equal(pairsIn(groupFrame), pairsIn(hashFrame));
    // Short turns in alternation, so that a change in the machine's speed falls on both. The median turn is quoted.
    const rounds = Array.from({ length: 9 }, () =>
      [groupFrame, hashFrame].map((frame) => medianTime(frame, { budget: 25 })),
    );
    const [groupTime, hashTime] = rounds.sort((a, b) => a[0] / a[1] - b[0] / b[1])[rounds.length >> 1];
    const garbage = Math.round(garbagePerRun(groupFrame, Math.ceil(100_000 / count)));
    rows.push([count, kinds, groupTime, hashTime, groupTime / hashTime, garbage]);
  }
}
printTable(["sprites", "classes", "SpatialGroup ms", "SpatialHash ms", "group / hash", "group bytes a frame"], rows);
