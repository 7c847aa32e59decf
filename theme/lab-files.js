// What only the own-data lab needs: taking a reader's file, and working on it off the page's thread.

/**
 * @typedef {{ name: string, bytes: Promise<ArrayBuffer> }} OpenFile
 * @typedef {import("./lab.js").Answer} Answer
 * @typedef {import("./lab.js").Job} Job
 */

/** Stopping a worker loses the table that it has read, so a job is given this long to finish. */
const PATIENCE_MS = 500;

/**
 * Calls `open` with each file that is chosen in a lab or dropped on it.
 * @param {HTMLElement} figure
 * @param {HTMLInputElement} input
 * @param {(file: OpenFile) => void} open
 */
export function acceptFiles(figure, input, open) {
  /** @param {File | undefined} file */
  const take = (file) => file && open({ name: file.name, bytes: file.slice(0, Number(input.dataset.most) + 1).arrayBuffer() });
  input.addEventListener("change", () => {
    take(input.files?.[0]);
    // Otherwise the browser would say nothing when the same file is chosen again.
    input.value = "";
  });
  figure.addEventListener("dragover", (event) => {
    event.preventDefault();
    figure.classList.add("dropping");
  });
  figure.addEventListener("dragleave", () => figure.classList.remove("dropping"));
  figure.addEventListener("drop", (event) => {
    event.preventDefault();
    figure.classList.remove("dropping");
    take(event.dataTransfer?.files[0]);
  });
}

/** Draws in a Web Worker, one job at a time. Only the newest job is answered. */
export class Background {
  /** @type {Worker | undefined} */
  worker;
  /** The file that the worker holds. @type {OpenFile | undefined} */
  file;
  /** @type {Job | undefined} */
  running;
  /** @type {Job | undefined} */
  waiting;
  startedAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  deadline;

  /** @param {WebAssembly.Module} module Compiled once, for every worker. */
  constructor(module) {
    this.module = module;
  }

  /** @param {Job} job */
  draw(job) {
    clearTimeout(this.deadline);
    if (!this.running) {
      this.run(job);
      return;
    }
    this.waiting = job;
    const cancel = () => this.finish({ error: "cancelled" });
    this.deadline = setTimeout(cancel, this.startedAt + PATIENCE_MS - performance.now());
  }

  /** @param {Job} job */
  async run(job) {
    [this.running, this.waiting, this.startedAt] = [job, undefined, performance.now()];
    try {
      const isHeld = job.file === this.file;
      const file = isHeld ? undefined : [job.file?.name, new Uint8Array((await job.file?.bytes) ?? new ArrayBuffer(0))];
      if (this.running !== job) return;
      this.worker ??= this.start();
      this.worker.postMessage({ module: this.module, file, settings: job.settings });
      this.file = job.file;
    } catch (error) {
      if (this.running === job) this.finish({ error: String(error) });
    }
  }

  start() {
    const worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.worker && this.finish(data);
    worker.onerror = () => worker === this.worker && this.finish({ error: "its worker did not start" });
    return worker;
  }

  /** @param {Answer} answer */
  finish(answer) {
    const { running, waiting } = this;
    clearTimeout(this.deadline);
    this.running = undefined;
    if ("error" in answer) {
      this.worker?.terminate();
      this.worker = this.file = undefined;
    }
    if (waiting) this.run(waiting);
    else running?.reply(answer);
  }
}
