// Runs in Chromium. It draws the same turned pictures from a cache, and by turning the context for each.
import { Group, RotationCache, Sprite } from "hitgrid";
import { drawGroup, rotatedFrames } from "hitgrid/canvas";
import { createRandom } from "../../src/geometry/random.js";

export interface Drawn {
  /** Milliseconds for each sample. */
  times: number[];
  /** The sum of all alpha, to compare the two pictures by. */
  ink: number;
}

const SAMPLES = 12;
const WARM_UP = 3;

function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
}

function sample(draw: (context: OffscreenCanvasRenderingContext2D) => void): Drawn {
  const context = contextOf(800, 600);
  const times = Array.from({ length: SAMPLES }, () => {
    const start = performance.now();
    context.clearRect(0, 0, 800, 600);
    draw(context);
    // Reading a pixel makes the canvas do the drawing that it has only recorded so far.
    context.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  });
  const ink = context.getImageData(0, 0, 800, 600).data.reduce((sum, byte, i) => (i % 4 === 3 ? sum + byte : sum), 0);
  return { times: times.slice(WARM_UP), ink };
}

export function drawBothWays(count: number, side: number): [cached: Drawn, turned: Drawn] {
  const pen = contextOf(side, side / 2);
  pen.fill(new Path2D(`M0 0 L${side} ${side / 4} L0 ${side / 2}`));
  const picture = pen.canvas.transferToImageBitmap();
  const cache = new RotationCache(rotatedFrames(picture));
  const random = createRandom(count);
  const sprites = Array.from({ length: count }, () =>
    Object.assign(new Sprite({ x: 800 * random(), y: 600 * random() }), { degrees: 10 * Math.floor(36 * random()) }),
  );
  const group = new Group().add(...sprites);
  const cached = sample((context) => {
    for (const sprite of sprites) sprite.frame = cache.get(sprite.degrees);
    drawGroup(context, group);
  });
  const turned = sample((context) => {
    for (const { degrees, centerX, centerY } of sprites) {
      const cos = Math.cos((degrees * Math.PI) / 180);
      const sin = Math.sin((degrees * Math.PI) / 180);
      context.setTransform(cos, sin, -sin, cos, centerX, centerY);
      context.drawImage(picture, -side / 2, -side / 4);
    }
    context.resetTransform();
  });
  return [cached, turned];
}
