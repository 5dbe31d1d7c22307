import { field, fill, h, offer, prose } from "../dom.js";
import type { Marks } from "../grid/marks.js";
import { explain } from "../news.js";
import { type Edits, undoButtons } from "../work/edits.js";
import type { Ids, Schema, Value } from "../work/types.js";
import { form } from "./form.js";

const TITLE = ["name", "description"];
/** The usual parts come first. Items and recipes are opened from their rows in the grid. */
const PARTS: [string, string][] = [
  ["vendor", "Vendors and shelves"],
  ["currency", "Currencies"],
  ["", "Title"],
  ["player", "The stand-in player"],
  ["pricing", "Pricing"],
  ["rarity", "Rarities"],
  ["screen", "The screen"],
  ["run", "The run"],
  ["goal", "Goals"],
];
const ELSEWHERE = ["format", "item", "recipe", ...TITLE];

/** Every key of the shop file as a field, made from the schema. */
export class FormsTab {
  readonly element: HTMLElement;
  readonly #part = h("select");
  readonly #body = h("div", { className: "fields" });
  readonly #open = new Set<string>();
  readonly #parts: [string, string][];
  #shown = "";
  #isBusy = false;

  constructor(
    private readonly schema: Schema,
    private readonly edits: Edits,
    private readonly known: () => { ids: Ids; marks: Marks },
  ) {
    const others = Object.keys(schema.properties ?? {}).filter(
      (key) => !ELSEWHERE.includes(key) && PARTS.every(([it]) => it !== key),
    );
    this.#parts = [...PARTS, ...others.map((key): [string, string] => [key, key])].map(([key, title]) => [
      JSON.stringify(key ? [key] : []),
      title,
    ]);
    this.clear();
    this.element = h(
      "div",
      { className: "page" },
      h("div", { className: "tools" }, field("Part", this.#part), ...undoButtons(edits)),
      this.#body,
    );
    for (const type of ["input", "pointerdown"])
      this.#body.addEventListener(type, () => (this.#isBusy = true));
    for (const type of ["change", "submit", "focusout", "click", "pointercancel"]) {
      this.element.addEventListener(type, () => {
        // Pressing a button blurs the field first. Wait for the click, so that the button is not replaced.
        if (this.#isBusy && type !== "click" && this.#body.matches(":active")) return;
        this.#isBusy = false;
        void this.refresh();
      });
    }
  }

  clear(): void {
    this.#open.clear();
    this.choose(["vendor"]);
    this.#shown = "";
  }

  choose(path: string[]): void {
    const own: [string, string][] = path.length > 1 ? [[JSON.stringify(path), path.join(".")]] : [];
    offer(this.#part, [...own, ...this.#parts]);
    this.#part.value = JSON.stringify(path);
  }

  focus(): void {
    this.#part.focus();
  }

  async refresh(): Promise<void> {
    const path = JSON.parse(this.#part.value) as string[];
    await this.edits.make(async ({ text }, engine) => {
      try {
        const read = (key: string[]): Promise<Value> => engine.do("valueAt", text, key);
        const title = async (): Promise<Value> => ({
          name: await read(["name"]),
          description: await read(["description"]),
        });
        this.#draw(path, await (path.length > 0 ? read(path) : title()));
      } catch (error) {
        this.#shown = "";
        fill(this.#body, h("p", { className: "state", role: "alert" }, ...prose(explain(error))));
      }
      return {};
    });
  }

  #draw(path: string[], value: Value): void {
    const set = async (key: string[], toml: string | undefined): Promise<void> => {
      await this.edits.make(async ({ text }, engine) => ({
        text: await engine.do("withValue", text, key, toml),
      }));
      await this.refresh();
    };
    const context = { schema: this.schema, open: this.#open, set, ...this.known() };
    const shown = JSON.stringify([path, value, context.marks.summary, context.ids]);
    // A field that is being typed in, or a button that is being pressed, must not be swapped for another.
    if (shown === this.#shown || this.#isBusy) return;
    this.#shown = shown;
    const active = this.#body.contains(document.activeElement) ? document.activeElement : null;
    fill(this.#body, ...form(context, path, value, path.length === 0 ? TITLE : undefined));
    const again = active && (document.getElementById(active.id) ?? this.#part);
    again?.focus();
    if (again instanceof HTMLInputElement && active instanceof HTMLInputElement)
      again.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}
