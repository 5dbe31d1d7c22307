import { button, embed, fill, h, hint } from "../dom.js";
import { Task } from "../work/task.js";
import type { Audited, Draft, Lap } from "../work/types.js";

const STYLE = `.actions { display: flex; flex-wrap: wrap; gap: .5rem }
button { font: inherit; padding: .45rem .9rem; border: 1px solid var(--edge); border-radius: 6px; background: var(--raised); color: inherit; cursor: pointer }
button.main { border-color: transparent; background: var(--accent); color: var(--on-accent); font-weight: 600 }`;

/** The audit runs by itself after each edit. */
export class AuditTab {
  readonly #task = new Task();
  readonly #report = h("div");
  #turn = 0;
  readonly element = h("div", { className: "page" }, this.#task.element, this.#report);

  constructor(
    private readonly play: (lap: Lap) => unknown,
    private readonly apply: (settings: string[]) => unknown,
    private readonly again: () => unknown,
  ) {}

  /** Cancels the audit and clears its report, because the shop has changed. */
  drop(): void {
    this.#turn += 1;
    this.#task.cancel();
    fill(this.#report, hint("The audit runs once the shop file loads."));
  }

  async run(draft: Draft): Promise<Audited | undefined> {
    fill(
      this.#report,
      hint(
        "It looks for any way to gain without limit, and proves that there is none or plays the one that it finds.",
      ),
    );
    const turn = ++this.#turn;
    const audited = await this.#task.run("Auditing", draft, (engine) => engine.do("audit"));
    if (!audited) {
      if (turn === this.#turn)
        fill(this.#report, hint("The audit did not finish."), button("Run it again", this.again, "main"));
      return undefined;
    }
    const page = embed(audited.html);
    page.append(h("style", {}, STYLE));
    const sections = page.querySelectorAll(".lap > div");
    audited.findings.forEach((finding, at) => {
      const { fix, lap } = finding;
      const actions = [
        lap.length > 0 && button("Play it on the screen", () => this.play(finding)),
        fix !== null && button("Apply the fix", () => this.apply([fix]), "main"),
      ];
      sections[at]?.append(h("div", { className: "actions" }, ...actions));
    });
    fill(
      this.#report,
      page.host,
      audited.verdict === "safe" &&
        hint(
          "It has weighed every purchase, sale, recipe, reroll and gamble that the file allows. It cannot see what your game adds, such as quests or drops.",
        ),
    );
    return audited;
  }
}
