// Timing and its tables, with nothing of Node's, so that a page can use them too.

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export interface Timing {
  /** Runs before each sample, off the clock. */
  before?: () => void;
  /** Milliseconds of warm-up, and then again of samples. */
  budget?: number;
  /** The least number of samples, however slow. */
  samples?: number;
}

/** The median time of one `run`, in milliseconds, after a warm-up. */
export function medianTime(run: () => void, { before, ...timing }: Timing = {}): number {
  return race([{ run, before }], timing)[0];
}

/** `medianTime` for several runs, which take turns so that a slow spell of the machine falls on all alike. */
export function race(
  runners: readonly { run: () => void; before?: () => void }[],
  { budget = 200, samples = 5 }: Omit<Timing, "before"> = {},
): number[] {
  const turn = ({ run, before }: (typeof runners)[number], span: number): number => {
    const times: number[] = [];
    for (const end = performance.now() + span; times.length === 0 || performance.now() < end; ) {
      before?.();
      const start = performance.now();
      run();
      times.push(performance.now() - start);
    }
    return median(times);
  };
  for (const runner of runners) turn(runner, budget);
  const rounds = Array.from({ length: samples }, () => runners.map((runner) => turn(runner, budget / samples)));
  return runners.map((_, i) => median(rounds.map((round) => round[i])));
}

/** A number to three significant digits, with thousands separators. */
export function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** Prints a Markdown table, ready for docs/performance.md. */
export function printTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  console.log(`${[header, header.map(() => "---"), ...rows].map(line).join("\n")}\n`);
}
