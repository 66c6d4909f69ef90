// The page's end of a worker.

import type { Text } from "@codemirror/state";
import { effect } from "@preact/signals";
import code from "../../built/worker.txt";
import type { Requests } from "../protocol.ts";
import type { FromWorker, ToWorker } from "../worker/messages.ts";
import { type Files, files, opened, script, tests } from "./content.ts";
import { heldText } from "./held.ts";
import { Cancelled, Refusal } from "./notices.ts";

const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/** Compiled once, away from the page's thread, and shared by all. */
export const module = new Promise<WebAssembly.Module>((resolve, reject) => {
  const worker = new Worker(address);
  const fail = (words: string) => reject(new Error(`the studio needs a newer browser, with WebAssembly on (${words})`));
  worker.onerror = (event) => fail(event.message);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (data.kind === "module") resolve(data.module);
    else if (data.kind === "failure") fail(data.words);
    worker.terminate();
  };
  worker.postMessage({ kind: "unpack", text: heldText("module") } satisfies ToWorker);
});

interface Pending {
  resolve(answer: unknown): void;
  reject(error: Error): void;
  since: number;
}

/** What the worker that runs the game tells the page unasked. */
export interface Listener {
  hear(message: FromWorker): void;
  stopped(error: Error): void;
}

/** Its worker starts at the first request, and again at the next one if it has been stopped or has died. */
export class Client {
  #job: string;
  #listener: Listener | undefined;
  #worker: Promise<Worker> | undefined;
  #pending = new Map<number, Pending>();
  #requests = 0;
  #told: { script?: Text; tests?: string; files?: Files } = {};
  /** The request that last brought the script. */
  #base = 0;

  /** `job` names it in a message. */
  constructor(job: string, listener?: Listener) {
    this.#job = job;
    this.#listener = listener;
    effect(() => {
      opened.value;
      this.stop();
    });
  }

  /** The answer is about the project as it is now. */
  ask<Name extends keyof Requests>(
    request: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    const now = { script: script.peek(), tests: tests.peek(), files: files.peek() };
    if (this.#told.script !== now.script) this.#base = this.#send("set_script", [now.script.toString()]);
    if (this.#told.tests !== now.tests) this.#send("set_tests", [now.tests]);
    if (this.#told.files !== now.files) this.#send("set_files", [now.files]);
    this.#told = now;
    const id = this.#send(request, args);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, since: performance.now() }));
  }

  #send(request: string, args: unknown[]): number {
    this.#requests += 1;
    this.#worker ??= this.#start();
    this.post({ kind: "ask", id: this.#requests, request, args });
    return this.#requests;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  post(message: ToWorker): void {
    this.#worker?.then(
      (worker) => worker.postMessage(message),
      (error) => this.stop(error),
    );
  }

  #start(): Promise<Worker> {
    const started: Promise<Worker> = module.then((module) => {
      const worker = new Worker(address);
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#worker === started && this.#hear(data);
      worker.onerror = ({ message }) => this.#worker === started && this.#hear({ kind: "failure", words: message });
      worker.postMessage({ kind: "start", module, hasGame: this.#listener !== undefined } satisfies ToWorker);
      return worker;
    });
    return started;
  }

  #hear(message: FromWorker): void {
    if (message.kind === "failure") {
      this.stop(
        new Error(`${this.#job} has stopped, perhaps for want of memory (${message.words}). Your text is safe`),
      );
    } else if (message.kind === "answer" || message.kind === "refusal") {
      const pending = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.kind === "answer") pending?.resolve(message.answer);
      else pending?.reject(new Refusal(message.words));
    } else {
      this.#listener?.hear(message);
    }
  }

  /** Whether the script that the request `base` brought, with the worker's own changes, is the text. */
  isInStep(base = this.#base): boolean {
    return base === this.#base && this.#told.script === script.peek();
  }

  /** Says that the worker has the text as it is, or that it must be told again. */
  setInStep(isInStep: boolean): void {
    this.#told.script = isInStep ? script.peek() : undefined;
  }

  /** Stops a worker that has spent so many milliseconds on a text that has since changed. */
  stopIfStale(patience: number): void {
    const [oldest] = this.#pending.values();
    if (oldest && !this.isInStep() && performance.now() - oldest.since > patience) this.stop();
  }

  stop(error: Error = new Cancelled()): void {
    if (!this.#worker) return;
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#worker = undefined;
    this.#told = {};
    for (const pending of this.#pending.values()) pending.reject(error);
    this.#pending.clear();
    this.#listener?.stopped(error);
  }
}
