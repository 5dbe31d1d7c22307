import type { Picture } from "../../src/screen/picture.js";
import { completed, type Settings } from "../../src/screen/settings.js";
import { Surface } from "../../src/screen/surface.js";
import { seedOf } from "../../src/shop.js";
import { button, field, fill, h, offer } from "../dom.js";
import { explain, tell } from "../news.js";
import type { Engine } from "../work/engine.js";
import type { Lap, Outline, Played, Scene } from "../work/types.js";

const SIZES = { Desktop: [1280, 720], Phone: [390, 844] } as const;
const LINE_MS = 1300;
/** Starting a scene this far in the past skips its opening animation. */
const SETTLED_MS = 5000;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

/** The shop itself, at its latest good version. */
export class Preview {
  readonly element: HTMLElement;
  readonly #screen = h("div", { className: "screen" });
  readonly #room = h("div", { className: "room" }, this.#screen);
  readonly #surface = new Surface(this.#screen, (picture) => {
    this.#follow(picture);
  });
  readonly #seed = h("input", {
    value: "1",
    inputMode: "numeric",
    className: "seed",
    onchange: () => {
      this.restart();
    },
  });
  readonly #roll = button("Roll", () => {
    this.#seed.value = String(1 + Math.floor(Math.random() * 9999));
    this.restart();
  });
  readonly #language = h("select", {
    onchange: () => {
      this.#choose({ language: this.#language.value });
    },
  });
  readonly #size = h("select", {
    onchange: () => {
      this.#fit();
    },
  });
  readonly #dials = h("span", { className: "dials" });
  readonly #state = h("p", { className: "state", role: "status" });
  readonly #trail = h("ol", { className: "trail", ariaLabel: "What was done", tabIndex: 0 });
  readonly #vars = new Map<string, string>();
  #outline: Outline | undefined;
  #settings: Partial<Settings> = { language: "en" };
  #history = "";
  #skipped: number[] = [];
  /** The goods that each move brought when it was made, and those that it brings now. */
  #brought: { then: string[]; now: string[] } = { then: [], now: [] };
  /** True while an audit finding plays. The user's own run is left alone meanwhile. */
  #isAway = false;
  readonly #rewinds: HTMLButtonElement[];
  #listed = "";
  #playing = this.#seed.value;
  /** Counts the scenes, so that a lap stops when another begins. */
  #scene = 0;
  #shownScene = 0;

  constructor(private readonly engine: Engine) {
    offer(
      this.#size,
      Object.keys(SIZES).map((name) => [name, name]),
    );
    this.#size.value = innerWidth < 600 ? "Phone" : "Desktop";
    const tools = [
      field("Seed", this.#seed),
      this.#roll,
      field("Language", this.#language),
      field("Size", this.#size),
      this.#dials,
    ];
    const undo = (): void => {
      this.#history = this.#history.replace(/.*\n$/, "");
      this.#play(SETTLED_MS);
    };
    this.#rewinds = [
      button("Step back", undo),
      button("Start over", () => {
        this.restart();
      }),
    ];
    const foot = h("div", { className: "foot" }, this.#trail, ...this.#rewinds);
    this.element = h(
      "div",
      { className: "preview" },
      h("div", { className: "tools" }, ...tools),
      this.#state,
      this.#room,
      foot,
    );
    new ResizeObserver(() => {
      this.#fit();
    }).observe(this.#room);
    this.#surface.source = {
      step: async (step) => {
        const scene = this.#scene;
        const picture = await engine.do("step", step).catch(() => undefined);
        this.#shownScene = scene;
        return picture;
      },
    };
    this.#surface.connect();
  }

  get played(): Played {
    return { seed: this.#playing, setup: this.#setup, history: this.#history };
  }

  /** Each variable that has been set, here or on the screen, and its latest value. */
  get dials(): [string, string][] {
    const sets = (this.#setup + this.#history).matchAll(/^set (\S+) (\S+)$/gm);
    return [...new Map([...sets].map(([, id = "", value = ""]) => [id, value]))];
  }

  /** The script that sets the variables. */
  get #setup(): string {
    const set = this.#outline?.vars.filter(({ id }) => this.#vars.has(id)) ?? [];
    return set.map(({ id, word }) => `set ${word} ${this.#vars.get(id) ?? ""}\n`).join("");
  }

  /** Resets the preview for another project. */
  clear(): void {
    [this.#outline, this.#history] = [undefined, ""];
    [this.#seed.value, this.#brought] = ["1", { then: [], now: [] }];
    this.#goAway(false);
    this.#vars.clear();
    fill(this.#dials);
    this.#list([]);
    void this.#stage(undefined, 0);
  }

  /** Shows a new version. Without an outline, the last good version stays. */
  update(outline: Outline | undefined, remedy?: HTMLElement): void {
    const isFirst = !this.#outline;
    const state = isFirst
      ? "The shop shows once its file loads."
      : "The file has errors. This is its last good version.";
    fill(this.#state, !outline && `${state} `, !outline && remedy);
    if (!outline) return;
    if (JSON.stringify(outline.vars) !== JSON.stringify(this.#outline?.vars))
      fill(this.#dials, ...outline.vars.map((it) => this.#dial(it)));
    this.#outline = outline;
    offer(
      this.#language,
      outline.languages.map((tag) => [tag, nameOf(tag)]),
    );
    this.#play(isFirst ? 0 : SETTLED_MS);
  }

  restart(): void {
    this.#history = "";
    this.#play(0);
  }

  /** Plays a finding of the audit, a line at a time. */
  async act({ seed, setup, lap }: Lap): Promise<void> {
    this.#goAway(true);
    const scene = await this.#stage(
      { seed, setup: "", history: undefined, settings: completed(this.#settings) },
      0,
    );
    const lines = [...setup, ...lap];
    const back = button("Back to my run", () => {
      this.#play(SETTLED_MS);
    });
    fill(this.#state, `Playing the audit's finding, with seed ${seed}. `, back);
    for (const [at, line] of lines.entries()) {
      if (scene !== this.#scene) return;
      await this.engine.do("act", line, performance.now()).catch((error: unknown) => {
        tell(explain(error));
      });
      this.#list(lines.slice(0, at + 1));
      this.#surface.wake();
      const isSeen = at >= setup.length || line.startsWith("visit");
      if (isSeen) await new Promise((resolve) => setTimeout(resolve, Math.min(LINE_MS, 40_000 / lap.length)));
    }
  }

  #goAway(isAway: boolean): void {
    this.#isAway = isAway;
    for (const control of [...this.#rewinds, this.#seed, this.#roll]) control.disabled = isAway;
  }

  /**
   * Finds the goods that each move yields now. For a new move, those are also recorded as its original
   * result.
   */
  async #compare(): Promise<void> {
    const played = this.played;
    const brought = await this.engine.do("brought", played).catch(() => undefined);
    if (!brought || this.#isAway || played.history !== this.#history) return;
    const now = brought.map((goods) => goods.join(", "));
    this.#brought = { then: now.map((it, at) => this.#brought.then[at] ?? it), now };
    this.#list(played.history.split("\n").slice(0, -1));
  }

  #dial({ id, start, min, max }: Outline["vars"][number]): HTMLElement {
    const onchange = (): void => {
      if (input.value === "") this.#vars.delete(id);
      else this.#vars.set(id, String(Number(Math.min(+max, Math.max(+min, input.valueAsNumber)).toFixed(6))));
      input.value = this.#vars.get(id) ?? start;
      this.#play(SETTLED_MS);
    };
    const input = h("input", {
      type: "number",
      step: "any",
      min,
      max,
      value: this.#vars.get(id) ?? start,
      onchange,
    });
    return field(id, input);
  }

  #choose(settings: Partial<Settings>): void {
    Object.assign(this.#settings, settings);
    this.#play(SETTLED_MS);
  }

  #play(ago: number): void {
    try {
      this.#playing = String(seedOf(this.#seed.value.trim()));
    } catch {
      tell("A seed is a whole number from 0 to 18446744073709551615.");
    }
    this.#seed.value = this.#playing;
    if (!this.#outline) return;
    if (this.#state.textContent.startsWith("Playing")) this.#state.textContent = "";
    this.#goAway(false);
    this.#brought.then.length = Math.min(this.#brought.then.length, this.#history.split("\n").length - 1);
    void this.#compare();
    void this.#stage(
      {
        seed: this.#playing,
        settings: completed(this.#settings),
        setup: this.#setup,
        history: this.#history,
      },
      ago,
    );
  }

  async #stage(scene: Scene | undefined, ago: number): Promise<number> {
    const turn = ++this.#scene;
    const skipped = await this.engine.do("play", scene, performance.now() - ago).catch((error: unknown) => {
      tell(explain(error));
    });
    this.#skipped = skipped ?? [];
    this.#surface.wake();
    return turn;
  }

  #follow(picture: Picture | undefined): void {
    const history = picture?.run?.history;
    if (!picture?.run || typeof history !== "string" || this.#shownScene !== this.#scene || this.#isAway)
      return;
    // Drop each `at` price. It would make the line fail once an edit changes that price.
    const lines = history.replace(/ at -?\d+(?=( confirm)?$)/gm, "");
    const isNew = lines !== this.#history;
    if (lines === "") [this.#skipped, this.#brought] = [[], { then: [], now: [] }];
    if (picture.run.seed !== this.#playing) this.#seed.value = this.#playing = picture.run.seed;
    if (picture.settings.language !== this.#language.value) this.#language.value = picture.settings.language;
    [this.#settings, this.#history] = [picture.settings, lines];
    this.#list(lines.split("\n").slice(0, -1));
    if (isNew) void this.#compare();
  }

  #list(lines: string[]): void {
    const listed = JSON.stringify([lines, this.#skipped, this.#brought]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const moves = lines.map((line, at) => {
      if (this.#skipped.includes(at + 1))
        return h("code", {}, h("s", { title: "This no longer works" }, line));
      const [then, now] = [this.#brought.then[at], this.#brought.now[at]];
      const isOther = !this.#isAway && then && now && then !== now;
      return h("code", {}, line, isOther && h("b", {}, ` now gets ${now}, not ${then}`));
    });
    const shown = lines.length > 0 ? moves.slice(-100) : ["Your moves replay after each edit."];
    fill(this.#trail, ...shown.map((move) => h("li", {}, move)));
    this.#trail.scrollLeft = lines.length > 0 ? this.#trail.scrollWidth : 0;
  }

  /** Lays the screen out at its true size, and scales it down to fit. */
  #fit(): void {
    const [width, height] = SIZES[this.#size.value as keyof typeof SIZES];
    const scale = Math.min(1, this.#room.clientWidth / width, this.#room.clientHeight / height);
    Object.assign(this.#screen.style, {
      width: `${String(width)}px`,
      height: `${String(height)}px`,
      scale: String(scale),
    });
    this.#surface.wake();
  }
}

function nameOf(tag: string): string {
  try {
    return LANGUAGES.of(tag) ?? tag;
  } catch {
    return tag;
  }
}
