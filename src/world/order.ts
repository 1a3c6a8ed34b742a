// The order in which a hash finds things depends on its past. What a world reports is put in an order that does not.

/** Orders boxes by their left, top, right and bottom edges. `a` and `b` are offsets. */
export function compareBoxes(first: ArrayLike<number>, a: number, second: ArrayLike<number>, b: number): number {
  for (let edge = 0; edge < 4; edge++) {
    if (first[a + edge] !== second[b + edge]) return first[a + edge] < second[b + edge] ? -1 : 1;
  }
  return 0;
}

type List<V> = { [index: number]: V };

/**
 * A stable merge sort of `list[from..to)`. Unlike the built-in sorts it allocates nothing, and it passes quickly over
 * what is in order already. `spare` is its scratch space.
 */
export function sortRange<V>(
  list: List<V>,
  from: number,
  to: number,
  compare: (a: V, b: V) => number,
  spare: V[],
): void {
  if (to - from < 2) return;
  const middle = (from + to) >> 1;
  sortRange(list, from, middle, compare, spare);
  sortRange(list, middle, to, compare, spare);
  if (compare(list[middle - 1], list[middle]) <= 0) return;
  const count = middle - from;
  for (let i = 0; i < count; i++) spare[i] = list[from + i];
  for (let left = 0, right = middle, out = from; left < count; out++) {
    list[out] = right < to && compare(list[right], spare[left]) < 0 ? list[right++] : spare[left++];
  }
}
