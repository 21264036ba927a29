/** Python, in a worker. One request runs at a time, and nobody waits for one that is outdated. */

import type { Catalog, FromWorker, Reply, Request, ToWorker } from "./data";

export type Status =
  { is: "loading"; share: number } | { is: "ready" | "working" } | { is: "failed" };

interface Job {
  request: Request;
  /** Absent once the reply is no longer wanted. */
  done?: (reply: unknown) => void;
}

/** How long an unwanted calculation may hold up the next. A new worker takes about as long. */
const PATIENCE_MS = 4000;
const problem = (text: string) => ({ problem: { field: null, text, buttons: [] } });

export class Calculator {
  status: Status = { is: "loading", share: 0 };
  onStatus?: (status: Status) => void;
  private worker?: Worker;
  private waiting: Job[] = [];
  private running?: Job;
  private timer?: number;

  constructor(private readonly files: Catalog["python"]) {}

  /** A busy worker cannot be interrupted, so this is also how one is stopped. */
  start() {
    this.worker?.terminate();
    this.running = undefined;
    // A worker obeys the page's content security policy only if it starts from a blob.
    const code = `import ${JSON.stringify(new URL("python.js", import.meta.url).href)};`;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(address, { type: "module" }));
    const receive = (message: FromWorker) => {
      if (worker === this.worker) this.receive(message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = () => receive({ failed: "the worker did not start" });
    this.post({ load: this.files });
    this.show({ is: "loading", share: 0 });
  }

  /** Returns a function that withdraws the request. */
  ask<Result>(request: Request, done: (reply: Reply<Result>) => void) {
    const job: Job = { request, done: done as Job["done"] };
    this.waiting.push(job);
    this.next();
    return () => {
      job.done = undefined;
      if (job === this.running) this.timer = setTimeout(() => this.start(), PATIENCE_MS);
    };
  }

  stop() {
    for (const job of [this.running, ...this.waiting.splice(0)]) {
      job?.done?.(problem("Stopped. Change anything to calculate again."));
    }
    this.start();
  }

  private receive(message: FromWorker) {
    if ("loaded" in message) {
      const share = Math.min(1, Math.ceil(message.loaded * 100) / 100);
      if (this.status.is === "loading" && share > this.status.share) {
        this.show({ is: "loading", share });
      }
    } else if ("failed" in message) {
      this.fail(message.failed);
    } else {
      const job = this.running;
      this.running = undefined;
      if ("reply" in message) job?.done?.(message.reply);
      this.show({ is: "ready" });
      this.next();
    }
  }

  private fail(cause: string) {
    console.error(cause);
    if (!this.running) {
      this.worker?.terminate();
      this.worker = undefined;
      this.show({ is: "failed" });
      return;
    }
    const detail = cause.trim().split("\n").at(-1) ?? "";
    let text = `ludosheet failed: ${detail}. Please report this page’s link as a bug.`;
    if (/memory/i.test(detail)) text = "There is not enough memory for this. Give a smaller input.";
    if (/^Not(Readable|Found)/.test(detail)) text = "The file has changed or moved. Pick it again.";
    this.running.done?.(problem(text));
    this.start();
  }

  private next() {
    if (this.status.is !== "ready") return;
    this.waiting = this.waiting.filter((job) => job.done);
    this.running = this.waiting.shift();
    if (!this.running) return;
    this.post({ request: this.running.request });
    this.show({ is: "working" });
  }

  private post(message: ToWorker) {
    this.worker?.postMessage(message);
  }

  private show(status: Status) {
    clearTimeout(this.timer);
    this.status = status;
    this.onStatus?.(status);
  }
}
