import { button, choose, fill, h, offer, save } from "../dom.js";
import { guide } from "../guide.js";
import { explain, tell } from "../news.js";
import type { Engine } from "../work/engine.js";
import type { Draft, Library } from "../work/types.js";
import { linked, linkTo, present, zip } from "./archive.js";
import { shopAmong } from "./intake.js";
import { recover } from "./journal.js";
import { FIRST, type Start, starts } from "./starts.js";
import { Keeper, type State } from "./keeper.js";
import { allProjects, find, isGone, newProject, type Project, remove } from "./store.js";

/** The top bar: the project selector, and the actions on a whole project. */
export class Projects {
  readonly element: HTMLElement;
  readonly warning = h("div", { className: "warning", role: "alert" });
  readonly notice = h("div", { className: "notice", role: "status" });
  current: Project;
  readonly #starts: Start[];
  readonly #list = h("select", {
    ariaLabel: "Project",
    onchange: () => void this.#switchTo(this.#list.value),
  });
  readonly #keeper = new Keeper((state, project) => {
    this.#heard(state, project);
  });

  constructor(
    shops: Library["shops"],
    private readonly engine: Engine,
    private readonly onOpen: () => void,
    take: (files: File[]) => unknown,
  ) {
    this.#starts = starts(shops);
    this.current = this.#bundled(FIRST);
    const begin = ({ name, about }: Start): HTMLElement => {
      const choice = button(name, () => {
        this.add(this.#bundled(name));
      });
      choice.append(h("small", {}, about));
      return choice;
    };
    const fresh = menu("New", [
      button("From tables, a shop file or a zip…", () => {
        choose(".csv,.tsv,.txt,.json,.jsonc,.yaml,.yml,.xlsx,.toml,.zip", take);
      }),
      ...this.#starts.map(begin),
    ]);
    const more = menu("Project", [
      button("Download as a zip", () => this.#download()),
      button("Copy a link", () => this.#share()),
      button("Rename…", () => {
        this.#rename();
      }),
      button("Delete…", () => this.#delete()),
    ]);
    this.element = h(
      "header",
      {},
      h("h1", {}, "Tradepost ", h("span", {}, "Studio")),
      this.#list,
      fresh,
      more,
      ...guide(),
    );
    addEventListener("hashchange", () => void this.#openLink());
    addEventListener("popstate", ({ state }) => typeof state === "string" && void this.#switchTo(state));
    addEventListener("focus", () => void this.#catchUp());
  }

  /** Opens a link's shop, else this tab's project, else the latest. */
  async start(): Promise<void> {
    void this.#askToKeep();
    const lost = await recover().catch(() => []);
    if (lost.length > 0)
      tell(
        `The page closed before it could store \`${lost.slice(0, 5).join("`, `")}\`. Drop that in again.`,
        "",
      );
    if (await this.#openLink()) return;
    const all = await allProjects().catch(() => []);
    const known = all.find((it) => it.id === history.state) ?? all[0];
    if (known) this.#open(known);
    else this.add(this.current);
  }

  add(project: Project): void {
    const [{ name }, names] = [project, [...this.#list.options].map((it) => it.text)];
    for (let number = 2; names.includes(project.name); number++) project.name = `${name} ${String(number)}`;
    this.#open(project);
    this.changed();
  }

  changed(): void {
    void this.#keeper.keep(this.current);
  }

  #bundled(name: string): Project {
    return newProject(name, { text: this.#starts.find((it) => it.name === name)?.text ?? "", files: {} });
  }

  #open(project: Project): void {
    this.current = project;
    void this.#relist();
    this.onOpen();
  }

  async #switchTo(id: string): Promise<void> {
    const project = [...this.#keeper.unsaved.keys()].find((it) => it.id === id) ?? (await find(id));
    this.#open(project ?? this.current);
  }

  async #relist(): Promise<void> {
    history.replaceState(this.current.id, "", location.href.replace(/#.*/, ""));
    const all = [...(await allProjects().catch(() => [])), ...this.#keeper.unsaved.keys(), this.current];
    const names = [...new Map(all.map((it) => [it.id, it.name]))];
    offer(
      this.#list,
      names.sort((a, b) => a[1].localeCompare(b[1]) || a[0].localeCompare(b[0])),
    );
    this.#list.value = this.current.id;
    document.title = `${this.current.name} · Tradepost Studio`;
  }

  /** Without this, a browser that is short of room may clear the projects. */
  async #askToKeep(): Promise<void> {
    const isKept = await Promise.resolve()
      .then(() => navigator.storage.persist())
      .catch(() => false);
    if (isKept) return;
    const words = "This browser would not promise to keep your projects. Download those that matter.";
    fill(
      this.notice,
      h("span", {}, words),
      button("Got it", () => fill(this.notice)),
    );
  }

  /** Loads any changes that another browser tab has saved. */
  async #catchUp(): Promise<void> {
    const project = this.current;
    const [wasStored, stored] = [project.revision > 0, await find(project.id).catch(() => project)];
    if (wasStored && isGone(project, stored)) return this.#lose(project);
    const isNewer = stored?.id === this.current.id && stored.revision > this.current.revision;
    if (isNewer && !this.#keeper.unsaved.has(this.current)) this.#open(stored);
    else await this.#relist();
  }

  /** Closes a project that another tab has deleted, and offers to keep it as a new one. */
  async #lose(gone: Project): Promise<void> {
    if (gone === this.current) await this.#openAnother();
    const keep = (): void => {
      this.add(newProject(gone.name, gone));
    };
    tell(`“${gone.name}” has been deleted in another tab.`, button("Keep it as a new project", keep));
  }

  #heard(state: State, project: Project | undefined): void {
    if (state === "gone" && project) void this.#lose(project);
    if (state === "failed") {
      const names = [...this.#keeper.unsaved.keys()].map((it) => it.name).join(", ");
      const why = `Not saved: ${names}. This browser's storage is full or turned off. Download your work, or delete another project.`;
      fill(
        this.warning,
        h("span", {}, why),
        ...[...this.#keeper.unsaved.keys()].map((it) =>
          button(`Download ${it.name}`, () => this.#download(it)),
        ),
      );
    } else {
      fill(this.warning);
    }
    if (state !== "copied") return;
    tell("Another tab has changed this project, so your changes are kept in a copy.");
    void this.#relist();
  }

  /** A link's shop is always a new project. */
  async #openLink(): Promise<boolean> {
    try {
      const files = linked(location.hash);
      if (!files) return false;
      const shop = await shopAmong(files, this.engine);
      if (!shop) throw new Error("There is no shop file in it.");
      this.add(newProject(`${shop.name} (shared)`, shop.draft));
      return true;
    } catch (error) {
      tell(`The link could not be opened. ${explain(error)}`);
      return false;
    }
  }

  async #present({ text, files }: Project): Promise<Draft> {
    const checked = await this.engine.do("check", { text, files }).catch(() => undefined);
    return present({ text, files }, checked?.found ?? {});
  }

  async #download(project = this.current): Promise<void> {
    save(`${project.name}.zip`, await zip(await this.#present(project)));
  }

  async #share(): Promise<void> {
    const link = await linkTo(await this.#present(this.current));
    if (link === undefined) {
      tell(
        "This shop is too large for a link.",
        button("Download as a zip", () => this.#download()),
      );
      return;
    }
    const shown = h("input", {
      value: link,
      readOnly: true,
      ariaLabel: "Link",
      onfocus: () => {
        shown.select();
      },
    });
    const isCopied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => true,
        () => false,
      );
    tell(`${isCopied ? "Copied. " : ""}The whole shop is in this link:`, shown);
  }

  #rename(): void {
    const name = prompt("The project's name", this.current.name)?.trim().slice(0, 60);
    if (!name) return;
    this.current.name = name;
    this.changed();
    void this.#relist();
  }

  async #delete(): Promise<void> {
    const gone = this.current;
    if (!confirm(`Delete “${gone.name}” for good?`)) return;
    this.#keeper.unsaved.delete(gone);
    await remove(gone).catch(() => undefined);
    await this.#openAnother();
  }

  async #openAnother(): Promise<void> {
    const [next] = [...this.#keeper.unsaved.keys(), ...(await allProjects().catch(() => []))];
    if (next) this.#open(next);
    else this.add(this.#bundled(FIRST));
  }
}

function menu(label: string, choices: HTMLElement[]): HTMLElement {
  const list = h(
    "div",
    {
      className: "menu",
      popover: "auto",
      onclick: () => {
        list.hidePopover();
      },
    },
    ...choices,
  );
  return h(
    "div",
    {},
    h("button", { type: "button", className: "opens", popoverTargetElement: list }, label),
    list,
  );
}
