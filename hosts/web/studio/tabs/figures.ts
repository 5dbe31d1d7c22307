import { field, fill, h, hint, offer } from "../dom.js";
import { Task } from "../work/task.js";
import type { Band, Draft, Odds, Outline, PriceRow } from "../work/types.js";
import { type Column, Table } from "./table.js";

type OddsRow = Odds["rows"][number];

const shown = (number: number): string => number.toLocaleString("en", { maximumFractionDigits: 6 });
const percent = (share: number | null): string =>
  share === null ? "" : share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 4 });

function band(title: string, of: (row: PriceRow) => Band): Column<PriceRow> {
  return {
    title,
    isFigure: true,
    value: (row) => of(row)?.[0] ?? null,
    show: (row) => [...new Set(of(row))].map(shown).join(" – "),
  };
}

/** What each vendor can charge and pay. */
export class PricesTab {
  readonly #task = new Task();
  readonly #table = new Table<PriceRow>([
    { title: "Item", value: (row) => row[1] },
    { title: "Rarity", value: (row) => row[2] },
    { title: "Vendor", value: (row) => row[0] },
    band("Charges", (row) => row[3]),
    band("Pays", (row) => row[4]),
  ]);
  readonly element = h(
    "div",
    { className: "page" },
    h(
      "div",
      { className: "tools" },
      this.#table.search,
      hint("The least and the most that each price can be."),
    ),
    this.#task.element,
    this.#table.element,
  );

  constructor(private readonly draft: () => Draft) {}

  async refresh(): Promise<void> {
    this.#table.rows = [];
    this.#table.rows = (await this.#task.run("Pricing", this.draft(), (hand) => hand.do("prices"))) ?? [];
  }
}

/** The exact odds of each loot and drawn shelf. */
export class OddsTab {
  readonly #task = new Task();
  readonly #of = h("select", { onchange: () => void this.refresh() });
  readonly #note = h("div");
  readonly #table = new Table<OddsRow>([
    {
      title: "Outcome",
      value: (row) => row[0],
      show: ([name, id]) => (id.startsWith("rarity:") ? h("b", {}, name) : name),
    },
    {
      title: "Next draw",
      isFigure: true,
      value: (row) => row[2],
      show: (row) => h("span", {}, percent(row[2]), h("meter", { value: row[2], ariaHidden: "true" })),
    },
    { title: "Long run", isFigure: true, value: (row) => row[3], show: (row) => percent(row[3]) },
    {
      title: "One in",
      isFigure: true,
      value: (row) => (row[3] ? 1 / row[3] : null),
      show: (row) => (row[3] ? (1 / row[3]).toFixed(1) : ""),
    },
  ]);
  readonly element = h(
    "div",
    { className: "page" },
    h("div", { className: "tools" }, field("Odds of", this.#of), this.#table.search),
    this.#task.element,
    this.#note,
    this.#table.element,
  );

  constructor(
    private readonly draft: () => Draft,
    private readonly outline: () => Outline | undefined,
    private readonly setup: () => string,
  ) {}

  async refresh(): Promise<void> {
    const draws = this.outline()?.draws;
    if (draws)
      offer(
        this.#of,
        draws.map((id) => [id, id]),
      );
    this.#table.rows = [];
    const hasNone = draws?.length === 0;
    if (hasNone) this.#task.cancel();
    const odds = hasNone
      ? undefined
      : await this.#task.run("Working out", this.draft(), (hand) =>
          hand.do("odds", this.#of.value, this.setup()),
        );
    const note = hasNone
      ? "Nothing here is left to chance. A shelf with `slots` is drawn, and so is a `loot`."
      : odds?.why;
    fill(this.#note, note && hint(note));
    this.#table.rows = odds?.rows ?? [];
    this.#table.element.hidden = hasNone;
  }
}
