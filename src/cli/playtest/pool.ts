import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Answer, Task } from "./worker.js";

/** Threads that take tasks in the order given. Each is started when it is first needed. */
export class Pool {
  private readonly workers = new Set<Worker>();
  /** A place for each task that may start now: its idle thread, or `undefined` if it has none yet. */
  private readonly free: (Worker | undefined)[];
  private readonly waiting: ((worker: Worker | undefined) => void)[] = [];

  constructor(threads: number) {
    this.free = new Array(threads).fill(undefined);
  }

  /** Rejects if the task throws, or its thread dies. Either way the pool stays usable. */
  async run<Result>(task: Task): Promise<Result> {
    const idle =
      this.free.length > 0 ? this.free.pop() : await new Promise<Worker | undefined>((go) => this.waiting.push(go));
    const worker = idle ?? new Worker(new URL("./worker.js", import.meta.url));
    this.workers.add(worker);
    let answer: Answer | undefined;
    try {
      worker.postMessage(task);
      [answer] = (await once(worker, "message")) as [Answer];
    } finally {
      this.release(answer && worker);
    }
    if ("error" in answer) throw new Error(answer.error);
    return answer.result as Result;
  }

  async close(): Promise<void> {
    await Promise.all([...this.workers].map((worker) => worker.terminate()));
  }

  private release(worker: Worker | undefined): void {
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.free.push(worker);
  }
}
