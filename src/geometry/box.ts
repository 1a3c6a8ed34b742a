/** An axis-aligned box. y points down, and `x, y` is the top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
