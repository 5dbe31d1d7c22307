import { button, fill, h, prose } from "../dom.js";
import { explain } from "../news.js";
import { Cancelled, Engine } from "./engine.js";
import type { Draft } from "./types.js";

/** Long work on a worker of its own, with its progress and a way to cancel it. */
export class Task {
  readonly element = h("div", { className: "task" });
  readonly #engine = new Engine();
  #turn = 0;

  /** Runs work, and cancels any earlier work. Returns undefined if it fails or is cancelled. */
  async run<T>(title: string, draft: Draft, work: (engine: Engine) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const [turn, bar, words] = [this.#turn, h("progress", { ariaLabel: title }), h("span", {}, title)];
    this.#engine.onProgress = (doing, share) => {
      words.textContent = `${title}: ${doing}`;
      if (share !== undefined) bar.value = share;
    };
    fill(
      this.element,
      bar,
      words,
      button("Cancel", () => {
        this.cancel();
        this.element.closest("section")?.focus();
      }),
    );
    try {
      const { outline } = await this.#engine.do("load", draft);
      if (!outline) throw new Error("Mend the shop file's errors first.");
      const result = turn === this.#turn ? await work(this.#engine) : undefined;
      if (turn !== this.#turn) return undefined;
      fill(this.element);
      return result;
    } catch (error) {
      if (turn === this.#turn && !(error instanceof Cancelled)) {
        fill(this.element, h("p", { className: "fault", role: "alert" }, ...prose(explain(error))));
      }
      return undefined;
    }
  }

  cancel(): void {
    this.#turn += 1;
    this.#engine.cancel();
    fill(this.element);
  }
}
