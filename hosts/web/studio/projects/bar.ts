import { button, choose, fill, h, offer, save } from "../dom.js";
import { explain, tell } from "../news.js";
import type { Hand } from "../work/hand.js";
import type { Library } from "../work/types.js";
import { linked, linkTo, zip } from "./archive.js";
import { shopAmong } from "./intake.js";
import { recover } from "./journal.js";
import { Keeper } from "./keeper.js";
import { allProjects, find, newProject, type Project, remove } from "./store.js";

const FIRST = "cards";

/** The bar at the top: which project is open, and all that is done to a whole one. */
export class Projects {
  readonly element: HTMLElement;
  readonly warning = h("div", { className: "warning", role: "alert" });
  current: Project;
  readonly #list = h("select", {
    ariaLabel: "Project",
    onchange: () => void this.#switchTo(this.#list.value),
  });
  readonly #keeper = new Keeper((state) => {
    this.#heard(state);
  });

  constructor(
    private readonly shops: Library["shops"],
    private readonly hand: Hand,
    private readonly onOpen: () => void,
    take: (files: File[]) => unknown,
  ) {
    this.current = this.#bundled(FIRST);
    const starts = menu("New", [
      button("From tables, a shop file or a zip…", () => {
        choose(".csv,.tsv,.json,.xlsx,.toml,.zip", take);
      }),
      ...shops.map(([name]) =>
        button(name, () => {
          this.add(this.#bundled(name));
        }),
      ),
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
      starts,
      more,
    );
    addEventListener("hashchange", () => void this.#openLink());
    addEventListener("popstate", ({ state }) => typeof state === "string" && void this.#switchTo(state));
    addEventListener("focus", () => void this.#catchUp());
  }

  /** Opens a link's shop, else this tab's project, else the latest. */
  async start(): Promise<void> {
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
    return newProject(name, { text: this.shops.find(([it]) => it === name)?.[1] ?? "", files: {} });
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

  /** Takes up what another tab has written. */
  async #catchUp(): Promise<void> {
    const stored = await find(this.current.id).catch(() => undefined);
    const isNewer = stored?.id === this.current.id && stored.revision > this.current.revision;
    if (isNewer && !this.#keeper.unsaved.has(this.current)) this.#open(stored);
    else await this.#relist();
  }

  #heard(state: "saved" | "copied" | "failed"): void {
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
      const shop = await shopAmong(files, this.hand);
      if (!shop) throw new Error("There is no shop file in it.");
      this.add(newProject(`${shop.name} (shared)`, shop.draft));
      return true;
    } catch (error) {
      tell(`The link could not be opened. ${explain(error)}`);
      return false;
    }
  }

  async #download(project = this.current): Promise<void> {
    save(`${project.name}.zip`, await zip(project));
  }

  async #share(): Promise<void> {
    const link = await linkTo(this.current);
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
