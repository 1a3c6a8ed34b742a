import { GCProfiler, getHeapStatistics } from "node:v8";
import { median } from "./timing.js";

export * from "./timing.js";

/** Heap bytes that one `run` allocates once it is warm. The probe's own cost is taken off. */
export function garbagePerRun(run: () => void, runs = 1000): number {
  const allocatedBy = (count: number): number => {
    const profiler = new GCProfiler();
    profiler.start();
    const start = getHeapStatistics().used_heap_size;
    for (let i = 0; i < count; i++) run();
    let bytes = getHeapStatistics().used_heap_size - start;
    for (const { beforeGC, afterGC } of profiler.stop().statistics) {
      bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
    }
    return bytes;
  };
  const rounds = Array.from({ length: 5 }, () => allocatedBy(runs) - allocatedBy(0));
  return Math.max(0, median(rounds.slice(2)) / runs);
}

/** The bytes of heap and of array buffers that are still reachable. */
export function bytesInUse(): number {
  // The second collection frees the buffers that the first found dead.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
