import { button, fill } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { explain, news, tell, withdrawActions } from "./news.js";
import { Projects } from "./projects/bar.js";
import { read, take } from "./projects/intake.js";
import { newProject } from "./projects/store.js";
import { AuditTab } from "./tabs/audit.js";
import { BalanceTab } from "./tabs/balance.js";
import { OddsTab, PricesTab } from "./tabs/figures.js";
import { FilesTab } from "./tabs/files.js";
import { Preview } from "./tabs/preview.js";
import { Tabs } from "./tabs/tabs.js";
import type { Hand } from "./work/hand.js";
import type { Checked, Draft, Library } from "./work/types.js";

/** The pause in typing after which the file is read. */
const PAUSE_MS = 200;

/** Joins the project, the editor and the tabs. */
export class Studio {
  readonly #projects: Projects;
  readonly #editor: Editor;
  readonly #preview: Preview;
  readonly #audit: AuditTab;
  readonly #balance: BalanceTab;
  readonly #tabs: Tabs<"Edit" | "Shop" | "Audit" | "Balance" | "Odds" | "Prices" | "Files">;
  #checked: Checked = { problems: [], missing: [] };
  #taking = Promise.resolve();
  #version = 0;
  #isChecking = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly hand: Hand,
    { schema, shops }: Library,
  ) {
    const draft = (): Draft => this.#draft();
    const takeFiles = (files: File[]): Promise<void> => this.take(files);
    const apply = (settings: string[]): Promise<void> => this.#apply(settings);
    this.#projects = new Projects(
      shops,
      hand,
      () => {
        this.#opened();
      },
      takeFiles,
    );
    this.#editor = new Editor(schema, (text) => {
      this.#change({ text }, PAUSE_MS);
    });
    this.#preview = new Preview(hand);
    this.#balance = new BalanceTab(draft, () => this.#checked.outline !== undefined, apply);
    this.#audit = new AuditTab((lap) => {
      this.#tabs.show("Shop");
      return this.#preview.act(lap);
    }, apply);
    this.#tabs = new Tabs(
      {
        Edit: this.#editor,
        Shop: this.#preview,
        Audit: this.#audit,
        Balance: this.#balance,
        Odds: new OddsTab(
          draft,
          () => this.#checked.outline,
          () => this.#preview.setup,
        ),
        Prices: new PricesTab(draft),
        Files: new FilesTab(
          draft,
          (files) => this.take(files, true),
          (path) => {
            this.#remove(path);
          },
        ),
      },
      "Shop",
    );
  }

  async start(): Promise<void> {
    await this.#projects.start();
    fill(document.body, this.#projects.element, this.#projects.warning, this.#tabs.element, news);
  }

  /** Takes dropped files, one drop after another. If any file is at fault, nothing changes. */
  take(dropped: File[], isForPresent = false): Promise<void> {
    const fail = (error: unknown): void => {
      tell(`Nothing was added. ${explain(error)}`);
    };
    return (this.#taking = this.#taking.then(() => this.#take(dropped, isForPresent)).catch(fail));
  }

  async #take(dropped: File[], isForPresent: boolean): Promise<void> {
    const [all, project] = [await read(dropped), this.#projects.current];
    const { files } = project;
    const taken = await take(all, project, this.#checked, this.hand, isForPresent);
    if ("draft" in taken) {
      this.#projects.add(newProject(taken.name, taken.draft));
      tell(`Started a new project, “${this.#projects.current.name}”.`);
      return;
    }
    if (project !== this.#projects.current || files !== project.files)
      throw new Error("The project changed meanwhile. Try again.");
    this.#change({ files: taken.files }, 0);
    const listed = (verb: string, paths: string[]): string =>
      paths.length > 0
        ? `${verb} \`${paths.slice(0, 5).join("`, `")}\`${paths.length > 5 ? " and more" : ""}. `
        : "";
    const undo = (): void => {
      if (project.files === taken.files) this.#change({ files }, 0);
      tell(
        project.files === files
          ? "Undone."
          : "The files have changed since. The Files tab has the older ones.",
      );
    };
    tell(listed("Replaced", taken.replaced) + listed("Added", taken.added), button("Undo", undo));
    if (taken.settings.length > 0) await this.#apply(taken.settings);
  }

  #draft(): Draft {
    const { text, files } = this.#projects.current;
    return { text, files };
  }

  #opened(): void {
    this.#editor.open(this.#projects.current.id, this.#projects.current.text);
    this.#checked = { problems: [], missing: [] };
    withdrawActions();
    this.#preview.clear();
    this.#balance.clear();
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

  /** One at a time, and again if the shop has changed meanwhile. */
  async #check(): Promise<void> {
    if (this.#isChecking) return;
    const [version, draft] = [this.#version, this.#draft()];
    this.#isChecking = true;
    const checked = await this.hand.do("load", draft).catch((error: unknown) => {
      tell(explain(error));
    });
    this.#isChecking = false;
    if (version !== this.#version) return this.#check();
    if (!checked) return;
    this.#checked = checked;
    this.#editor.mark(checked.problems);
    const project = this.#projects.current;
    if (checked.outline) project.good = draft.text;
    const { good = draft.text } = project;
    const restore = (): void => {
      this.#editor.replace(good);
    };
    this.#preview.update(
      checked.outline,
      good === draft.text ? undefined : button("Restore the text that last loaded", restore),
    );
    this.#tabs.buttons.Edit.dataset.state = checked.outline ? "" : "errors";
    this.#tabs.refresh();
    const audited = checked.outline && (await this.#audit.run(draft));
    if (!audited || version !== this.#version) return;
    this.#editor.mark([...audited.problems, ...checked.problems]);
    this.#tabs.buttons.Audit.dataset.state = audited.verdict;
  }

  async #apply(settings: string[]): Promise<void> {
    const [before, project] = [this.#editor.text, this.#projects.current];
    const isStill = (text: string): boolean =>
      project === this.#projects.current && text === this.#editor.text;
    try {
      const after = await this.hand.do("rewritten", before, settings);
      if (!isStill(before)) return;
      this.#editor.replace(after);
      const undo = (): void => {
        if (isStill(after)) this.#editor.replace(before);
        tell(isStill(before) ? "Undone." : "The file has changed since, so use the editor's own undo.");
      };
      tell(`Set \`${settings.slice(0, 5).join("`, `")}\`.`, button("Undo", undo, "main"));
    } catch (error) {
      tell(explain(error));
    }
  }

  #remove(path: string): void {
    if (!confirm(`Remove “${path}” from this project?`)) return;
    this.#change(
      { files: Object.fromEntries(Object.entries(this.#draft().files).filter(([it]) => it !== path)) },
      0,
    );
  }
}
