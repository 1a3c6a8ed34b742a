/** Wins out of runs. `low` and `high` bound the rate's 95% Wilson interval. */
export interface WinRate {
  runs: number;
  wins: number;
  winRate: number;
  interval: { low: number; high: number };
}

/** The normal distribution has 95% of its weight within this many deviations. */
const Z = 1.959964;

/** Wilson's interval stays sound for few runs, and for no wins or no losses. There must be a run. */
export function winRateOf(wins: number, runs: number): WinRate {
  const middle = (wins + (Z * Z) / 2) / (runs + Z * Z);
  const reach = (Z * Math.sqrt((wins * (runs - wins)) / runs + (Z * Z) / 4)) / (runs + Z * Z);
  const interval = { low: wins === 0 ? 0 : middle - reach, high: wins === runs ? 1 : middle + reach };
  return { runs, wins, winRate: wins / runs, interval };
}

/** `null` if there are no values. */
export function meanOf(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The items by key, in the order in which the keys first appear. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
