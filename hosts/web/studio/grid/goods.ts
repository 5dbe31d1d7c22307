import { button, choose, field, fill, h, offer, prose } from "../dom.js";
import { explain, tell } from "../news.js";
import { pictureName } from "../projects/intake.js";
import { type Edits, undoButtons } from "../work/edits.js";
import type { Cells, Change, Draft, Grid, Kind, Row } from "../work/types.js";
import type { Marks } from "./marks.js";
import type { Handlers, Line, View } from "./view.js";

const KINDS: [Kind, string][] = [
  ["items", "Items"],
  ["prices", "Price lists"],
  ["recipes", "Recipes"],
];
const HINTS: Record<Kind, string> = {
  items: "Type in a cell, or paste from a spreadsheet. A price can be a band, such as `50-150`.",
  prices:
    "`ask` is what the vendor charges, and `bid` what it pays. With neither, it sells at the item's price.",
  recipes: "Write goods as `3 metal + 1 rope`. What a recipe `needs` is not used up.",
};

let lastId = 0;

/**
 * Reuses the objects of unchanged rows, because the grid redraws only rows that are new objects. A renamed
 * row keeps its id, or the grid would replace it and lose what is being typed into its next cell.
 */
function lines({ rows }: Grid, before: Line[]): Line[] {
  const [old, names] = [new Map(before.map((it) => [it.name, it])), new Set(rows.map(([name]) => name))];
  return rows.map(([name, json], at) => {
    const replaced = before.length === rows.length ? before[at] : undefined;
    const known = old.get(name) ?? (replaced && !names.has(replaced.name) ? replaced : undefined);
    if (known?.name === name && known.json === json) return known;
    return { ...(JSON.parse(json) as Row), id: known?.id ?? String(++lastId), name, json };
  });
}

/** Items, price lists and recipes in a grid, wherever their rows lie. */
export class GoodsTab implements Handlers {
  readonly element: HTMLElement;
  readonly #kind = h("select", { onchange: () => void this.refresh() });
  readonly #search = h("input", {
    type: "search",
    placeholder: "Search",
    ariaLabel: "Search the rows",
    oninput: () => this.#view?.setGridOption("quickFilterText", this.#search.value),
  });
  readonly #holder = h("div", { className: "grid" });
  readonly #state = h("p", { className: "state", role: "alert" });
  readonly #note = h("p", { className: "hint note", role: "status" });
  #view: View | undefined;
  #lines: Line[] = [];
  #columns: string[] = [];
  #headers = new Map<string, string>();
  /** What the rows were read from. */
  #shown: (Draft & { of: Kind }) | undefined;
  /** What has been typed, by row and key, and is not yet in the files. */
  readonly #pending = new Map<string, string>();

  constructor(
    private readonly edits: Edits,
    private readonly marks: () => Marks,
    openForm: (path: string[]) => unknown,
  ) {
    offer(this.#kind, KINDS);
    const withRow = (work: (line: Line) => unknown) => (): void => {
      const line = this.#focused()?.line;
      if (line) work(line);
      else tell("Choose a row first.");
    };
    const picture = (line: Line): void => {
      choose(".png", (files) => this.#picture(line, files));
    };
    this.element = h(
      "div",
      { className: "goods" },
      h("div", { className: "tools" }, field("Rows", this.#kind), this.#search, ...undoButtons(edits)),
      this.#state,
      this.#holder,
      this.#note,
      h(
        "div",
        { className: "tools" },
        button("Add a row", () => this.#add(), "main"),
        button(
          "Delete",
          withRow(() => this.#delete()),
        ),
        button("Picture…", withRow(picture)),
        button(
          "All its keys",
          withRow((line) => openForm(line.key)),
        ),
      ),
    );
    this.#listen();
  }

  get #of(): Kind {
    return this.#kind.value as Kind;
  }

  clear(): void {
    [this.#search.value, this.#kind.value, this.#shown, this.#lines] = ["", "items", undefined, []];
    this.#view?.updateGridOptions({ quickFilterText: "", rowData: [] });
    this.#view?.resetColumnState();
    this.#view?.clearFocusedCell();
  }

  async refresh(): Promise<void> {
    await this.edits.make(async (draft) => {
      await this.#read(draft).catch((error: unknown) => fill(this.#state, ...prose(explain(error))));
      return {};
    });
    this.#view?.refreshCells({ force: true, suppressFlash: true });
    this.#explain();
  }

  markOf(line: Line, key: string): ReturnType<Marks["ofCell"]> {
    return this.marks().ofCell(line, key, this.#columns);
  }

  edit(line: Line, key: string, text: string): void {
    const cell = `${line.id}\n${key}`;
    const redraw = (): void => this.#view?.refreshCells({ force: true, suppressFlash: true });
    this.#pending.set(cell, text);
    redraw();
    void this.#change((at) => [{ set: [at(line), { [key]: text }] }]).then(() => {
      if (this.#pending.get(cell) === text) this.#pending.delete(cell);
      redraw();
    });
  }

  pendingIn(line: Line, key: string): string | undefined {
    return this.#pending.get(`${line.id}\n${key}`);
  }

  /** Takes a picture that is dropped on an item's row. False if the drop is meant for the project. */
  takes(target: EventTarget | null, files: File[]): boolean {
    const row = target instanceof Element ? target.closest(".grid [row-index]") : null;
    const line = row && this.#view?.getDisplayedRowAtIndex(Number(row.getAttribute("row-index")))?.data;
    if (
      !line ||
      files.length !== 1 ||
      (!files[0]?.type.startsWith("image/") && !/\.png$/i.test(files[0]?.name ?? ""))
    )
      return false;
    void this.#picture(line, files);
    return true;
  }

  async #read(draft: Draft): Promise<void> {
    const [of, shown] = [this.#of, this.#shown];
    if (shown?.of === of && shown.text === draft.text && shown.files === draft.files) return;
    // The grid is large, so it is fetched when it is first shown.
    const library = await import("./view.js");
    this.#view ??= library.createView(this.#holder, this, () => {
      this.#explain();
    });
    this.#shown = undefined;
    let grid: Grid;
    try {
      grid = await this.edits.engine.do("grid", draft, of);
    } catch (error) {
      this.#holder.inert = true;
      throw error;
    }
    fill(this.#state);
    const focus = this.#holder.contains(document.activeElement) && this.#view.getFocusedCell();
    if (grid.columns.join() !== this.#columns.join())
      this.#view.setGridOption("columnDefs", library.columns(grid.columns, this));
    const before = this.#lines;
    this.#headers = new Map(Object.entries(grid.headers));
    [this.#columns, this.#lines] = [grid.columns, lines(grid, before)];
    [this.#shown, this.#holder.inert] = [{ ...draft, of }, false];
    const isInOrder =
      before.length > 0 &&
      before.length === this.#lines.length &&
      this.#lines.every((it, at) => it.id === before[at]?.id);
    // Rows that only have new cells stay where they are, however the grid is sorted or searched.
    if (!isInOrder) this.#view.setGridOption("rowData", this.#lines);
    else
      for (const line of this.#lines.filter((it, at) => it !== before[at]))
        this.#view.getRowNode(line.id)?.updateData(line);
    // A row that is deleted takes the focus with it.
    if (focus && this.#view.getEditingCells().length === 0)
      this.#focus(focus.rowIndex, focus.column.getColId());
  }

  /**
   * Applies edits. `changes` gets a function that finds a row's current index, since earlier edits may have
   * moved it.
   */
  async #change(
    changes: (at: (line: Line) => number) => Change[],
    files: Draft["files"] = {},
  ): Promise<boolean> {
    const of = this.#of;
    const isMade = await this.edits.make(async (draft, engine) => {
      await this.#read(draft);
      const places = new Map(this.#lines.map((it, at) => [it.id, at]));
      const all = changes(({ id }) => {
        const at = places.get(id);
        if (at === undefined || of !== this.#of) throw new Error("That row is no longer there.");
        return at;
      });
      const changed = await engine.do("change", draft, of, all);
      return { text: changed.text, files: { ...changed.files, ...files } };
    });
    await this.refresh();
    return isMade;
  }

  #focused(): { line: Line; row: number; key: string } | undefined {
    const cell = this.#view?.getFocusedCell();
    const line = cell && this.#view?.getDisplayedRowAtIndex(cell.rowIndex)?.data;
    return line ? { line, row: cell.rowIndex, key: cell.column.getColId() } : undefined;
  }

  #focus(row: number, key: string): void {
    const last = (this.#view?.getDisplayedRowCount() ?? 0) - 1;
    if (last >= 0) this.#view?.setFocusedCell(Math.min(row, last), key);
  }

  /** The selected rows, unless the focus has moved on from them. */
  #chosen(): Line[] {
    const [line, selected] = [this.#focused()?.line, this.#view?.getSelectedNodes() ?? []];
    const shown = selected.filter((it) => it.displayed).sort((a, b) => (a.rowIndex ?? 0) - (b.rowIndex ?? 0));
    const all = shown.flatMap((it) => it.data ?? []);
    return line && !all.includes(line) ? [line] : all;
  }

  /** Says what is wrong with the cell that has the focus. */
  #explain(): void {
    const at = this.#focused();
    const mark = at && this.markOf(at.line, at.key);
    this.#note.className = `hint note ${mark?.tone ?? ""}`;
    fill(this.#note, ...prose(mark?.text ?? HINTS[this.#of]));
  }

  async #add(): Promise<void> {
    const [near, known] = [this.#focused()?.line, new Set(this.#lines.map((it) => it.id))];
    if (!(await this.#change((at) => [{ add: [near ? at(near) : null, {}] }]))) return;
    this.#search.value = "";
    this.#view?.setGridOption("quickFilterText", "");
    const row = this.#view?.getRowNode(this.#lines.find((it) => !known.has(it.id))?.id ?? "")?.rowIndex;
    if (row === undefined || row === null) return;
    const colKey = this.#of === "prices" ? "item" : "id";
    this.#view?.ensureIndexVisible(row);
    this.#focus(row, colKey);
    this.#view?.startEditingCell({ rowIndex: row, colKey });
  }

  async #delete(): Promise<void> {
    const chosen = this.#chosen();
    if (await this.#change((at) => chosen.map((line) => ({ remove: at(line) }))))
      this.edits.tell(
        chosen.length === 1
          ? `Deleted \`${chosen[0]?.key.at(-1) ?? ""}\`.`
          : `Deleted ${String(chosen.length)} rows.`,
      );
  }

  async #picture(line: Line, [file]: File[]): Promise<void> {
    if (!file) return;
    if (this.#of !== "items" || !/\.png$/i.test(file.name)) {
      tell("A picture is a PNG file, and goes on a row under Items.");
      return;
    }
    const [image, blob] = [pictureName(file.name, this.edits.draft()), new Blob([await file.arrayBuffer()])];
    if (await this.#change((at) => [{ set: [at(line), { image }] }], { [image]: blob }))
      this.edits.tell(`\`${image}\` is now the picture of \`${line.key[1] ?? ""}\`.`);
  }

  /**
   * Pastes cells from the focused one on, adding rows as needed. If the text has a header row, rows are
   * matched by id instead.
   */
  async #paste(text: string): Promise<void> {
    const [at, rows] = [this.#focused(), await this.edits.engine.do("pasted", text)];
    const names = this.#of === "prices" ? ["vendor", "item"] : ["id"];
    const header = (rows[0] ?? []).map((it) => {
      const title = it.trim().toLowerCase();
      return this.#columns.find((key) => key.toLowerCase() === title) ?? this.#headers.get(title) ?? title;
    });
    const hasHeader = rows.length > 1 && names.every((it) => header.includes(it));
    const keys = hasHeader ? header : this.#columns.slice(Math.max(0, this.#columns.indexOf(at?.key ?? "")));
    const isKnown = (key: string): boolean =>
      this.#columns.includes(key) || (this.#of === "items" && key.startsWith("data."));
    const body = rows.slice(Number(hasHeader));
    const lost = body.some((row) => row.some((cell, column) => cell !== "" && !isKnown(keys[column] ?? "")));
    const name = (cells: Cells): string => names.map((it) => cells[it]?.trim()).join("\n");
    // A recipe or a price can have several rows, which are taken in turn.
    const named = new Map<string, Line[]>();
    for (const line of this.#lines)
      named.set(name(line.cells), [...(named.get(name(line.cells)) ?? []), line]);
    const targets = body.map((row, nth) => {
      const cells = Object.fromEntries(
        row.map((it, column) => [keys[column] ?? "", it] as const).filter(([key]) => isKnown(key)),
      );
      const line = hasHeader
        ? named.get(name(cells))?.shift()
        : at && this.#view?.getDisplayedRowAtIndex(at.row + nth)?.data;
      return { cells, line };
    });
    const kept = targets.filter(({ cells, line }) => line ?? Object.values(cells).some(Boolean));
    const isMade = await this.#change((place) =>
      kept.map(({ cells, line }) =>
        line ? { set: [place(line), cells] } : { add: [at ? place(at.line) : null, cells] },
      ),
    );
    if (isMade && (kept.length > 1 || lost))
      this.edits.tell(
        `Pasted ${String(kept.length)} rows.${lost ? " Some cells have no column here, and were left out." : ""}`,
      );
  }

  #copied(): string | undefined {
    const [at, chosen] = [this.#focused(), this.#chosen()];
    const quoted = (text = ""): string => (/[\t\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    if (chosen.length < 2) return at && quoted(at.line.cells[at.key]);
    const rows = chosen.map(({ cells }) => this.#columns.map((key) => quoted(cells[key])));
    return [this.#columns, ...rows].map((row) => row.join("\t")).join("\n");
  }

  #listen(): void {
    // The clipboard's events go to the page, unless the focus is in a field.
    const isOurs = (): boolean =>
      this.element.contains(document.activeElement) && !(document.activeElement instanceof HTMLInputElement);
    document.addEventListener("paste", (event) => {
      if (!isOurs()) return;
      event.preventDefault();
      void this.#paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    document.addEventListener("copy", (event) => {
      const text = isOurs() ? this.#copied() : undefined;
      if (text === undefined) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    });
    this.element.addEventListener(
      "keydown",
      (event) => {
        const key = event.key.toLowerCase();
        // Tab leaves the grid, and so never has to pass through 10,000 rows.
        if (event.key === "Tab" && isOurs() && this.#holder.contains(document.activeElement)) {
          event.preventDefault();
          event.stopPropagation();
          const tools = this.element.querySelectorAll<HTMLElement>(".tools button");
          tools[event.shiftKey ? 1 : 2]?.focus();
        } else if (isOurs() && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
          event.preventDefault();
          void (key === "y" || event.shiftKey ? this.edits.redo() : this.edits.undo()).then(() =>
            this.refresh(),
          );
        }
      },
      { capture: true },
    );
  }
}
