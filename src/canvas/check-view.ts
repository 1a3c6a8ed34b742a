import type { Box } from "../geometry/box.js";
import { badBox, isBox } from "../geometry/limits.js";

export function checkView({ x, y, width, height }: Box): void {
  if (!isBox(x, y, width, height)) throw badBox("the view", x, y, width, height);
}
