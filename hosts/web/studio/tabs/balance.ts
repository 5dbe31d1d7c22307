import { button, embed, field, fill, h, hint, offer, prose, save } from "../dom.js";
import { Task } from "../work/task.js";
import type { Draft } from "../work/types.js";

const PLAYERS = ["spender", "saver", "hunter", "reroller", "trader", "collector"];
const MOST_KEYS = 10;
const RUNS = "2000";

const typed = (placeholder: string): HTMLInputElement =>
  h("input", { placeholder, spellcheck: false, autocapitalize: "off" });

function form(title: string, submit: () => Promise<void>, ...parts: HTMLElement[]): HTMLElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    void submit();
  };
  return h("form", { className: "tools", onsubmit }, ...parts, h("button", { className: "main" }, title));
}

/** Many runs, a sweep of one key, and the tuner. */
export class BalanceTab {
  readonly element: HTMLElement;
  readonly #task = new Task();
  readonly #result = h("div");
  readonly #state = h("p", { className: "state" });
  readonly #runs = h("input", { type: "number", min: "1", max: "10000000", value: RUNS, required: true });
  readonly #player = h("select");
  readonly #swept = [typed("pricing.fraction"), typed("0.3, 0.5, 0.7")] as const;
  readonly #ranges = h("div", { className: "ranges" });
  /** The version of the shop that the result belongs to. */
  #played: Draft | undefined;
  #hasTried = false;
  #dials = "";

  constructor(
    private readonly draft: () => Draft,
    private readonly loads: () => boolean,
    private readonly apply: (settings: string[]) => unknown,
    private readonly dials: () => [string, string][],
    openGoals: () => unknown,
  ) {
    offer(this.#player, [["", "All"], ...PLAYERS.map((name): [string, string] => [name, name])]);
    const sweep = [field("Sweep a key", this.#swept[0], "grows"), field("over", this.#swept[1])];
    const tuner = h(
      "details",
      {},
      h("summary", {}, "Tune to the file's goals"),
      hint(
        "It finds the smallest change that meets every goal. A goal bounds a figure, such as the money that players end with.",
      ),
      form(
        "Tune",
        () => this.#tune(),
        this.#ranges,
        button("Another key", () => {
          this.#addRange();
        }),
        button("Set the goals", openGoals),
      ),
    );
    this.#addRange();
    const simulator = form(
      "Simulate",
      () => this.#simulate(),
      field("Runs", this.#runs),
      field("Players", this.#player),
      ...sweep,
    );
    this.element = h(
      "div",
      { className: "page" },
      simulator,
      tuner,
      this.#task.element,
      this.#state,
      this.#result,
    );
  }

  refresh(): void {
    const { text, files } = this.draft();
    const isOld = this.#played && (this.#played.text !== text || this.#played.files !== files);
    this.#state.textContent = isOld ? "The shop has changed since these figures." : "";
    this.#hasTried &&= this.#dials === JSON.stringify(this.dials());
    this.#result.querySelector(".main")?.toggleAttribute("disabled", isOld === true);
    if (this.#hasTried || !this.loads()) return;
    [this.#hasTried, this.#dials] = [true, JSON.stringify(this.dials())];
    void this.#simulate();
  }

  clear(): void {
    this.#task.cancel();
    [this.#played, this.#hasTried] = [undefined, false];
    this.#swept[0].value = this.#swept[1].value = this.#player.value = "";
    this.#runs.value = RUNS;
    fill(this.#ranges);
    this.#addRange();
    fill(this.#result);
  }

  #addRange(): void {
    if (this.#ranges.childElementCount >= MOST_KEYS) return;
    this.#ranges.append(
      h(
        "div",
        { className: "tools" },
        field("Vary", typed("run.reward"), "grows"),
        field("from", typed("50")),
        field("to", typed("200")),
      ),
    );
  }

  async #simulate(): Promise<void> {
    const [key, values] = this.#swept.map((input) => input.value.trim());
    const [draft, sweep] = [this.draft(), key ? `${key}=${values ?? ""}` : undefined];
    const players = [this.#player.value].filter(Boolean);
    const report = await this.#task.run("Playing", draft, (engine) =>
      engine.do("simulate", this.#runs.valueAsNumber, players, sweep, this.dials()),
    );
    if (!report) return;
    this.#played = draft;
    fill(
      this.#result,
      report.dials.length > 0 &&
        hint(`The runs start from your dials under Shop: \`${report.dials.join("`, `")}\`.`),
      embed(report.html).host,
      button("Download as CSV", () => {
        save("balance.csv", report.csv);
      }),
    );
    this.refresh();
  }

  async #tune(): Promise<void> {
    const rows = [...this.#ranges.children].map((row) =>
      [...row.querySelectorAll("input")].map((it) => it.value.trim()),
    );
    const ranges = rows
      .filter(([key]) => key)
      .map(([key = "", low = "", high = ""]) => `${key}=${low}..${high}`);
    const draft = this.draft();
    const tuned = await this.#task.run("Tuning", draft, (engine) => engine.do("tune", ranges));
    if (!tuned) return;
    this.#played = draft;
    const { headline, settings, replaced, notes, is_sound } = tuned;
    const line = (setting: string, at: number): string =>
      `${setting.replace("=", " = ")}  # ${typeof replaced[at] === "string" ? `was ${replaced[at]}` : "was not in the shop file"}`;
    const changes = settings.length > 0 && h("pre", {}, settings.map(line).join("\n"));
    const apply = is_sound && changes && button("Apply the changes", () => this.apply(settings), "main");
    fill(
      this.#result,
      h(
        "div",
        { className: "card" },
        h("h2", {}, headline),
        changes,
        ...notes.map((it) => h("p", {}, ...prose(it))),
        apply,
      ),
    );
    this.refresh();
  }
}
