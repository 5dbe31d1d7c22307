import { note } from "./journal.js";
import { type Project, write } from "./store.js";

type Listener = (state: "saved" | "copied" | "failed") => void;

/** Writes each change at once, and holds on to what could not be written. */
export class Keeper {
  /** With the count of each one's changes. */
  readonly unsaved = new Map<Project, number>();
  #writing: Promise<void> | undefined;

  constructor(private readonly listener: Listener) {
    addEventListener("pagehide", () => {
      for (const project of this.unsaved.keys()) note(project);
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size > 0) event.preventDefault();
    });
  }

  keep(project: Project): Promise<void> {
    this.unsaved.set(project, (this.unsaved.get(project) ?? 0) + 1);
    return (this.#writing ??= this.#writeAll());
  }

  async #writeAll(): Promise<void> {
    const failed = new Set<Project>();
    let isCopied = false;
    for (let next; (next = [...this.unsaved].find(([project]) => !failed.has(project)));) {
      const [project, changes] = next;
      try {
        isCopied = (await write(project)) || isCopied;
        if (this.unsaved.get(project) === changes) this.unsaved.delete(project);
      } catch {
        failed.add(project);
      }
    }
    this.#writing = undefined;
    this.listener(failed.size > 0 ? "failed" : isCopied ? "copied" : "saved");
  }
}
