import { button, fill, h, hint, prose } from "../dom.js";
import { Task } from "../work/task.js";
import type { Changes, Difference, Draft, Played } from "../work/types.js";
import { after } from "./figures.js";
import { Table } from "./table.js";

const MOST_LOSSES = 50;
const SECTIONS = {
  offers: "Offers",
  prices: "Prices",
  odds: "Odds",
  settings: "Settings",
  save: "Your run",
} as const;

type Line = Difference & { section: string };

/** What players would notice since the version that is marked as released. */
export class ChangesTab {
  readonly element: HTMLElement;
  readonly #task = new Task();
  readonly #summary = h("div");
  readonly #table = new Table<Line>([
    { title: "In", value: (row) => row.section },
    { title: "Of", value: (row) => row.of },
    { title: "What", value: (row) => row.what },
    { title: "Released", value: (row) => row.from },
    { title: "Now", value: (row) => row.to },
  ]);

  constructor(
    private readonly draft: () => Draft,
    private readonly released: () => Draft | undefined,
    private readonly played: () => Played,
    mark: () => unknown,
  ) {
    const tools = h(
      "div",
      { className: "tools" },
      button("Mark this version as released", mark, "main"),
      this.#table.search,
    );
    this.element = h(
      "div",
      { className: "page" },
      tools,
      this.#task.element,
      this.#summary,
      this.#table.element,
    );
  }

  clear(): void {
    this.#task.cancel();
    this.#table.clear();
  }

  async refresh(): Promise<void> {
    const [released, played] = [this.released(), this.played()];
    this.#task.cancel();
    this.#list([]);
    fill(
      this.#summary,
      !released &&
        hint(
          "Mark the version that players have. This view then tells what they would notice in the next one, and what they would lose.",
        ),
    );
    const changes =
      released &&
      (await this.#task.run("Comparing", this.draft(), (engine) => engine.do("changes", released, played)));
    if (!changes) return;
    const lines = Object.entries(SECTIONS).flatMap(([key, section]) =>
      changes[key as keyof typeof SECTIONS].map((it) => ({ ...it, section })),
    );
    const isSame = lines.length + changes.lost.length === 0;
    fill(
      this.#summary,
      changes.lost.length > 0 && losses(changes),
      hint(
        isSame
          ? "No offer, price or odds change, and no id is lost."
          : `“Your run” is a save of the released version, ${after(played)}.`,
      ),
      verdicts(changes),
    );
    this.#list(lines);
  }

  #list(lines: Line[]): void {
    this.#table.rows = lines;
    this.#table.element.hidden = this.#table.search.hidden = lines.length === 0;
  }
}

function losses({ lost }: Changes): HTMLElement {
  const rest = lost.length > MOST_LOSSES ? [`and ${String(lost.length - MOST_LOSSES)} more`] : [];
  const lines = [...lost.slice(0, MOST_LOSSES), ...rest].map((it) => h("li", {}, ...prose(it)));
  return h("div", { className: "card fault" }, h("h2", {}, "Players lose"), h("ul", {}, ...lines));
}

function verdicts({ audit: [from, to] }: Changes): HTMLElement {
  const isWorse = from !== to && (from === "safe" || to === "exploit");
  return h(
    "p",
    { className: isWorse ? "state" : "hint" },
    from === to ? `The audit still says ${to}.` : `The audit said ${from}, and now says ${to}.`,
  );
}
