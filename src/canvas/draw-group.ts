import type { Box } from "../geometry/box.js";
import { describeItem } from "../geometry/limits.js";
import { Queries } from "../spatial/queries.js";
import { frameStart } from "../sprites/pixels.js";
import type { Sprite } from "../sprites/sprite.js";
import { CanvasFrame, drawFrame } from "./canvas-frame.js";
import type { Context } from "./context.js";
import { checkView, slotsInView } from "./visible.js";

// A frame is drawn on a whole pixel, up to this far from its box.
const SNAP = 0.5;

/**
 * Draws each sprite's frame, centred on its box, in the order of adding, and returns how many it drew.
 * It draws in world units under the context's transform. With a `view`, it draws only the sprites whose boxes touch
 * it, and for a `SpatialGroup` looks at no others.
 */
export function drawGroup(context: Context, group: Iterable<Sprite>, view?: Box): number {
  let drawn = 0;
  for (const sprite of view ? spritesInView(group, view) : group) {
    const { frame, x, y, width, height } = sprite.$state;
    if (!frame) continue;
    if (!(frame instanceof CanvasFrame))
      throw new TypeError(`The frame of ${describeItem(sprite)} is not a CanvasFrame`);
    drawFrame(context, frame, frameStart(x, width, frame.width), frameStart(y, height, frame.height));
    drawn++;
  }
  return drawn;
}

function spritesInView(group: Iterable<Sprite>, view: Box): Sprite[] {
  checkView(view);
  if (group instanceof Queries) {
    const { kernel, items } = group;
    const slots = slotsInView(kernel, view, SNAP).sort((a, b) => kernel.ranks[a] - kernel.ranks[b]);
    return Array.from(slots, (slot) => items[slot]);
  }
  const left = view.x - SNAP;
  const top = view.y - SNAP;
  const right = view.x + view.width + SNAP;
  const bottom = view.y + view.height + SNAP;
  return [...group].filter(
    ({ $state: { x, y, width, height } }) => x <= right && y <= bottom && x + width >= left && y + height >= top,
  );
}
