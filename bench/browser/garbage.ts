import type { Page } from "playwright-core";

const FRAMES = 50;

interface Call {
  callFrame: { functionName: string };
  selfSize: number;
  children: Call[];
}

/** The bytes allocated in and under calls of a frame's `run`. */
function bytesInRun({ callFrame, selfSize, children }: Call, inside = false): number {
  const counts = inside || callFrame.functionName === "run";
  return children.reduce((sum, child) => sum + bytesInRun(child, counts), counts ? selfSize : 0);
}

/** Heap bytes that a steady frame allocates, by Chromium's sampling heap profiler. */
export async function garbagePerFrame(page: Page, front: string, scene: string, count: number): Promise<number> {
  const frame = await page.evaluateHandle((args) => bench.warmFrame(...args), [front, scene, count] as const);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  // This loop is too short to be optimised, so `run` is not inlined and keeps its place in the profile.
  await frame.evaluate(({ before, run }, frames) => {
    for (let i = 0; i < frames; i++) {
      before();
      run();
    }
  }, FRAMES);
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await Promise.all([session.detach(), frame.dispose()]);
  return bytesInRun(profile.head) / FRAMES;
}
