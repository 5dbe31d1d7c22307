import { field, fill, h, hint, offer, prose } from "../dom.js";
import { Task } from "../work/task.js";
import type { Band, Draft, Odds, Outline, Played, PriceRow } from "../work/types.js";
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
    show: (row) => {
      const [least, most] = of(row) ?? [];
      if (least === undefined || most === undefined) return "";
      return most === null ? `${shown(least)} and up` : [...new Set([least, most])].map(shown).join(" – ");
    },
  };
}

function now(title: string, of: (row: PriceRow) => number | null): Column<PriceRow> {
  return { title, isFigure: true, value: of, show: (row) => [of(row) ?? []].flat().map(shown).join() };
}

/** How far the run under Shop has got. */
export function after({ history }: Played): string {
  const moves = history.split("\n").length - 1;
  return moves === 0
    ? "at the start of your run under Shop"
    : `after your ${moves === 1 ? "move" : `${String(moves)} moves`} under Shop`;
}

/** What each vendor can charge and pay. */
export class PricesTab {
  readonly #task = new Task();
  readonly #table = new Table<PriceRow>([
    { title: "Item", value: (row) => row.name },
    { title: "Id", value: (row) => row.id, show: (row) => h("code", {}, row.id) },
    { title: "Rarity", value: (row) => row.rarity },
    { title: "Vendor", value: (row) => row.vendor },
    band("Charges", (row) => row.ask),
    now("Asks now", (row) => row.askNow),
    band("Pays", (row) => row.bid),
    now("Bids now", (row) => row.bidNow),
    { title: "In", value: (row) => ((row.ask ?? row.bid) ? row.currency : "") },
    { title: "Barter", value: (row) => row.costs },
    { title: "Barter now", value: (row) => row.costsNow },
  ]);
  readonly #note = h("div");
  readonly element = h(
    "div",
    { className: "page" },
    h("div", { className: "tools" }, this.#table.search),
    this.#task.element,
    this.#note,
    this.#table.element,
  );

  constructor(
    private readonly draft: () => Draft,
    private readonly played: () => Played,
  ) {}

  clear(): void {
    this.#task.cancel();
    this.#table.clear();
  }

  async refresh(): Promise<void> {
    const played = this.played();
    this.#table.rows = [];
    const prices = await this.#task.run("Pricing", this.draft(), (engine) => engine.do("prices", played));
    if (!prices) return;
    const cut = `The list is cut short at ${shown(prices.rows.length)} rows. \`tradepost prices\` gives them all.`;
    fill(
      this.#note,
      hint(`The least and the most that each price can be, and what it is now, ${after(played)}.`),
      prices.isCut && h("p", { className: "state" }, ...prose(cut)),
    );
    this.#table.rows = prices.rows;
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
    private readonly played: () => Played,
  ) {}

  clear(): void {
    this.#task.cancel();
    this.#table.clear();
    fill(this.#of);
  }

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
      : await this.#task.run("Working out", this.draft(), (engine) =>
          engine.do("odds", this.#of.value, this.played()),
        );
    const note = hasNone
      ? "Nothing here is left to chance. A shelf with `slots` is drawn, and so is a `loot`."
      : odds?.why;
    fill(this.#note, odds && hint(`The next draw is the one ${after(this.played())}.`), note && hint(note));
    this.#table.rows = odds?.rows ?? [];
    this.#table.element.hidden = hasNone;
  }
}
