import type { Jobs, Told } from "./worker.js";

const download = (cache: RequestCache): Promise<ArrayBuffer> =>
  fetch(new URL("../../wasm/studio_bg.wasm", import.meta.url), { cache }).then((it) => it.arrayBuffer());

// When two private tabs load at once, Chromium's cache fails one of them, because the module is too large for it.
const compiled = download("default")
  .catch(() => download("no-store"))
  .then((bytes) => WebAssembly.compile(bytes));

export class Cancelled extends Error {}

/** A worker with the engine in it. The page itself never runs the engine, and so never waits for it. */
export class Engine {
  onProgress: ((work: string, share: number | undefined) => void) | undefined;
  #worker: Worker | undefined;
  #waiting: { resolve(result: unknown): void; reject(error: Error): void }[] = [];

  get isBusy(): boolean {
    return this.#waiting.length > 0;
  }

  async do<Name extends keyof Jobs>(
    name: Name,
    ...values: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const module = await compiled;
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }: MessageEvent<Told>) => {
        this.#hear(data);
      };
      this.#worker.onerror = () => {
        this.#end(new Error("The engine could not start. Reload the page."));
      };
      this.#post("start", [module]).catch(() => undefined);
    }
    return (await this.#post(name, values)) as Awaited<ReturnType<Jobs[Name]>>;
  }

  /** Cancels the current job by ending the worker, which loses whatever it had loaded. */
  cancel(): void {
    if (this.isBusy) this.#end(new Cancelled());
  }

  #post(name: keyof Jobs, values: unknown[]): Promise<unknown> {
    this.#worker?.postMessage([name, values]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #hear(told: Told): void {
    if ("work" in told) this.onProgress?.(told.work, told.share);
    else if ("result" in told) this.#waiting.shift()?.resolve(told.result);
    else if (told.isBroken) this.#end(new Error(told.error));
    else this.#waiting.shift()?.reject(new Error(told.error));
  }

  #end(why: Error): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const waiting of this.#waiting.splice(0)) waiting.reject(why);
  }
}
