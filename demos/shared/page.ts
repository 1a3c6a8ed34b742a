/** The element with this id, which the page must have. */
export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}`);
  return found as T;
}

/** Writes each value into the element whose id is its key. */
export function show(values: Record<string, string | number>): void {
  for (const [id, value] of Object.entries(values)) {
    element(id).textContent = typeof value === "number" ? value.toLocaleString("en-US") : value;
  }
}

/** Calls `frame` on every animation frame, with the seconds since the last one. A long pause counts as 0.1 s. */
export function everyFrame(frame: (seconds: number) => void): void {
  let last: number | undefined;
  requestAnimationFrame(function tick(now) {
    frame(Math.min((now - (last ?? now)) / 1000, 0.1));
    last = now;
    requestAnimationFrame(tick);
  });
}
