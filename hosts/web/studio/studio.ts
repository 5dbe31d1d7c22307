import { button, fill } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { FormsTab } from "./forms/forms.js";
import { GoodsTab } from "./grid/goods.js";
import { Marks } from "./grid/marks.js";
import { explain, news, tell, withdrawActions } from "./news.js";
import { Projects } from "./projects/bar.js";
import { read, take } from "./projects/intake.js";
import { newProject } from "./projects/store.js";
import { AuditTab } from "./tabs/audit.js";
import { BalanceTab } from "./tabs/balance.js";
import { ChangesTab } from "./tabs/changes.js";
import { OddsTab, PricesTab } from "./tabs/figures.js";
import { FilesTab } from "./tabs/files.js";
import { Preview } from "./tabs/preview.js";
import { Tabs } from "./tabs/tabs.js";
import { Edits } from "./work/edits.js";
import type { Engine } from "./work/engine.js";
import type { Change, Checked, Draft, Finding, Ids, Library, Played, Row } from "./work/types.js";

/** The pause in typing after which the file is read. */
const PAUSE_MS = 200;
const UNCHECKED: Checked = { problems: [], missing: [], found: {} };

/** Joins the project, the editor and the tabs. */
export class Studio {
  readonly #projects: Projects;
  readonly #edits: Edits;
  readonly #editor: Editor;
  readonly #preview: Preview;
  readonly #goods: GoodsTab;
  readonly #forms: FormsTab;
  readonly #audit: AuditTab;
  readonly #tabs: Tabs<
    "Edit" | "Shop" | "Goods" | "Forms" | "Audit" | "Balance" | "Odds" | "Prices" | "Changes" | "Files"
  >;
  #checked = UNCHECKED;
  /** The ids of the latest version that loaded, since a file often has errors during typing. */
  #ids: Ids = {};
  #marks = new Marks();
  #taking = Promise.resolve();
  #version = 0;
  #isChecking = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly engine: Engine,
    { schema, shops }: Library,
  ) {
    const draft = (): Draft => this.#draft();
    const played = (): Played => this.#preview.played;
    const apply = (settings: string[]): Promise<void> => this.#edits.apply(settings);
    const openForm = (path: string[]): void => {
      this.#forms.choose(path);
      this.#tabs.show("Forms");
      this.#forms.focus();
    };
    const opened = (): void => {
      this.#opened();
    };
    this.#projects = new Projects(shops, engine, opened, (files) => this.#take(files));
    this.#edits = new Edits(draft, (next) => {
      this.#change(next, 0);
      void this.#editor.follow();
    });
    this.#editor = new Editor(
      schema,
      () => this.#ids,
      draft,
      (change) => {
        this.#change(change, PAUSE_MS);
      },
    );
    this.#preview = new Preview(engine);
    this.#goods = new GoodsTab(this.#edits, () => this.#marks, openForm);
    this.#forms = new FormsTab(schema, this.#edits, () => ({ ids: this.#ids, marks: this.#marks }));
    this.#audit = new AuditTab(
      (lap) => {
        this.#tabs.show("Shop");
        return this.#preview.act(lap);
      },
      apply,
      () => this.#runAudit(),
    );
    const openGoals = (): void => {
      openForm(["goal"]);
    };
    this.#tabs = new Tabs(
      {
        Edit: this.#editor,
        Shop: this.#preview,
        Goods: this.#goods,
        Forms: this.#forms,
        Audit: this.#audit,
        Balance: new BalanceTab(
          draft,
          () => this.#checked.outline !== undefined,
          apply,
          () => this.#preview.dials,
          openGoals,
        ),
        Odds: new OddsTab(draft, () => this.#checked.outline, played),
        Prices: new PricesTab(draft, played),
        Changes: new ChangesTab(
          draft,
          () => this.#projects.current.released,
          played,
          () => {
            this.#release();
          },
        ),
        Files: new FilesTab(draft, () => Object.values(this.#checked.found), {
          take: (files) => this.#take(files, true),
          remove: (path) => this.#remove(path),
          edit: async (path) => {
            if (await this.#editor.show(path)) this.#tabs.reveal("Edit");
          },
          apply,
        }),
      },
      "Shop",
    );
  }

  async start(): Promise<void> {
    await this.#projects.start();
    const { element, warning, notice } = this.#projects;
    fill(document.body, element, warning, this.#tabs.element, notice, news);
  }

  drop(target: EventTarget | null, files: File[]): void {
    if (!this.#goods.takes(target, files)) void this.#take(files);
  }

  /** Takes dropped files, one drop after another. If any file is at fault, nothing changes. */
  #take(dropped: File[], isForPresent = false): Promise<void> {
    const fail = (error: unknown): void => {
      tell(`Nothing was added. ${explain(error)}`);
    };
    return (this.#taking = this.#taking.then(() => this.#takeNow(dropped, isForPresent)).catch(fail));
  }

  async #takeNow(dropped: File[], isForPresent: boolean): Promise<void> {
    const [all, project] = [await read(dropped), this.#projects.current];
    const taken = await take(all, this.#draft(), this.#checked, this.engine, isForPresent);
    if ("draft" in taken) {
      this.#projects.add(newProject(taken.name, taken.draft));
      const notes = taken.notes.slice(0, 8).map((it) => `\n${it.file}: ${it.message}. Fix: ${it.fix}.`);
      tell(
        `Started a new project, “${this.#projects.current.name}”.${notes.join("")}`,
        ...notes.map(() => ""),
      );
      return;
    }
    if (project !== this.#projects.current) throw new Error("The project changed meanwhile. Try again.");
    const isMade = await this.#edits.make(async (draft, engine) => {
      // A picture named after an item's id is assigned to that item, unless the item already uses that file.
      const pictures = new Map(taken.pictures);
      const grid =
        pictures.size > 0 ? await engine.do("grid", draft, "items").catch(() => undefined) : undefined;
      const changes = (grid?.rows ?? []).flatMap(([, json], at): Change[] => {
        const { cells } = JSON.parse(json) as Row;
        const image = pictures.get(cells.id ?? "");
        return image && (this.#checked.found[cells.image ?? ""] ?? cells.image) !== image
          ? [{ set: [at, { image }] }]
          : [];
      });
      const changed = changes.length > 0 ? await engine.do("change", draft, "items", changes) : undefined;
      return { text: changed?.text ?? draft.text, files: { ...changed?.files, ...taken.files } };
    });
    const listed = (verb: string, paths: string[]): string =>
      paths.length > 0
        ? `${verb} \`${paths.slice(0, 5).join("`, `")}\`${paths.length > 5 ? " and more" : ""}. `
        : "";
    if (isMade) this.#edits.tell(listed("Replaced", taken.replaced) + listed("Added", taken.added));
  }

  #draft(): Draft {
    const { text, files } = this.#projects.current;
    return { text, files };
  }

  #opened(): void {
    [this.#checked, this.#ids, this.#marks] = [UNCHECKED, {}, new Marks()];
    this.#editor.open(this.#projects.current.id);
    withdrawActions();
    this.#edits.clear();
    this.#tabs.clear();
    this.#outdate(0);
  }

  #change(change: Partial<Draft>, pause: number): void {
    Object.assign(this.#projects.current, change);
    this.#projects.changed();
    this.#outdate(pause);
  }

  #outdate(pause: number): void {
    this.#version += 1;
    this.#audit.drop();
    delete this.#tabs.buttons.Audit.dataset.state;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => void this.#check(), pause);
  }

  /** Checks the shop. One check runs at a time, and it repeats if the shop has changed meanwhile. */
  async #check(): Promise<void> {
    if (this.#isChecking) return;
    const [version, draft] = [this.#version, this.#draft()];
    this.#isChecking = true;
    const checked = await this.engine.do("load", draft).catch((error: unknown) => {
      tell(explain(error));
    });
    this.#isChecking = false;
    if (version !== this.#version) return this.#check();
    if (!checked) return;
    [this.#checked, this.#ids] = [checked, checked.outline?.ids ?? this.#ids];
    this.#mark(checked.problems);
    const project = this.#projects.current;
    if (checked.outline) project.good = draft.text;
    const { good = draft.text } = project;
    const restore = button("Restore the text that last loaded", () =>
      this.#edits.make(() => ({ text: good })),
    );
    this.#preview.update(checked.outline, good === draft.text ? undefined : restore);
    this.#tabs.buttons.Edit.dataset.state = checked.outline ? "" : "errors";
    this.#tabs.refresh();
    if (checked.outline) await this.#runAudit();
  }

  async #runAudit(): Promise<void> {
    const [version, audited] = [this.#version, await this.#audit.run(this.#draft())];
    if (!audited || version !== this.#version) return;
    this.#mark([...audited.problems, ...this.#checked.problems]);
    this.#tabs.buttons.Audit.dataset.state = audited.verdict;
    if (audited.problems.length > 0) this.#tabs.refresh(["Goods", "Forms"]);
  }

  #mark(problems: Finding[]): void {
    this.#marks = new Marks(problems);
    this.#editor.mark(problems, this.#checked.found);
  }

  #release(): void {
    const project = this.#projects.current;
    if (!this.#checked.outline) {
      tell("Mend the shop file's errors first.");
      return;
    }
    if (project.released && !confirm("Forget the version that is marked as released now?")) return;
    project.released = this.#draft();
    this.#projects.changed();
    this.#tabs.refresh();
  }

  async #remove(path: string): Promise<void> {
    if (!confirm(`Remove “${path}” from this project?`)) return;
    if (await this.#edits.make(() => ({ files: { [path]: undefined } })))
      this.#edits.tell(`Removed \`${path}\`.`);
  }
}
