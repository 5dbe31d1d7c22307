import { button } from "../dom.js";
import { explain, tell } from "../news.js";
import { Engine } from "./engine.js";
import type { Draft } from "./types.js";

const MOST_STEPS = 200;

/** What an edit replaced and what it left: the shop file's text, and the files that it changed. */
interface Step {
  from: Patch;
  to: Patch;
}

/** A change to a draft. An undefined file means that the file is absent. */
export interface Patch {
  text?: string;
  files?: Record<string, Blob | undefined>;
}

/** Every change that is not typed as text. They are made one after another, and can be undone. */
export class Edits {
  /** Its own worker, so that an edit never waits for a check. */
  readonly engine = new Engine();
  #queue = Promise.resolve(false);
  #done: Step[] = [];
  #undone: Step[] = [];
  /** Counts project switches, so that an edit to one project is never applied to the next. */
  #project = 0;

  constructor(
    readonly draft: () => Draft,
    private readonly write: (draft: Draft) => void,
  ) {}

  clear(): void {
    [this.#done, this.#undone] = [[], []];
    this.#project += 1;
  }

  /** Makes an edit. If it fails, this tells the user and returns false. */
  make(work: (draft: Draft, engine: Engine) => Promise<Patch> | Patch): Promise<boolean> {
    return this.#inTurn(async (isStill) => {
      const before = this.draft();
      const { text = before.text, files = {} } = await work(before, this.engine);
      const old = Object.fromEntries(Object.keys(files).map((path) => [path, before.files[path]]));
      const step: Step = { from: { files: old }, to: { files } };
      if (text !== before.text) [step.from.text, step.to.text] = [before.text, text];
      else if (Object.keys(files).length === 0) return;
      if (!isStill() || !this.#take(step)) throw new Error("The shop changed meanwhile. Try again.");
      [this.#done, this.#undone] = [[...this.#done.slice(-MOST_STEPS), step], []];
    });
  }

  /** Writes each `KEY=VALUE` into the shop file, and says so. */
  async apply(settings: string[]): Promise<void> {
    if (
      await this.make(async ({ text }, engine) => ({ text: await engine.do("withSettings", text, settings) }))
    )
      this.tell(`Set \`${settings.slice(0, 5).join("`, `")}\`.`);
  }

  /** Shows a notification about the latest edit, with an Undo button. */
  tell(text: string): void {
    const step = this.#done.at(-1);
    const undo = async (): Promise<void> => {
      if (step !== this.#done.at(-1))
        tell("There are later changes. Undo those first, under Goods or Forms.");
      else if (await this.undo()) tell("Undone.");
    };
    tell(text, button("Undo", undo, "main"));
  }

  undo(): Promise<boolean> {
    return this.#inTurn(() => {
      this.#reverse(this.#done, this.#undone, "undo");
    });
  }

  redo(): Promise<boolean> {
    return this.#inTurn(() => {
      this.#reverse(this.#undone, this.#done, "redo");
    });
  }

  #reverse(steps: Step[], others: Step[], verb: string): void {
    const step = steps.at(-1);
    if (!step) throw new Error(`There is nothing to ${verb}.`);
    const back = { from: step.to, to: step.from };
    if (!this.#take(back))
      throw new Error("That file has been typed in since. Undo the typing first, in the editor.");
    steps.pop();
    others.push(back);
  }

  #take({ from, to }: Step): boolean {
    const { text, files } = this.draft();
    const isAsBefore = Object.entries(from.files ?? {}).every(([path, blob]) => files[path] === blob);
    if (!isAsBefore || (from.text ?? text) !== text) return false;
    const all = Object.entries({ ...files, ...to.files }).filter(
      (it): it is [string, Blob] => it[1] !== undefined,
    );
    this.write({
      text: to.text ?? text,
      files: Object.keys(to.files ?? {}).length > 0 ? Object.fromEntries(all) : files,
    });
    return true;
  }

  #inTurn(work: (isStill: () => boolean) => Promise<void> | void): Promise<boolean> {
    const project = this.#project;
    const isStill = (): boolean => project === this.#project;
    return (this.#queue = this.#queue.then(async () => {
      try {
        if (isStill()) await work(isStill);
        return isStill();
      } catch (error) {
        tell(explain(error));
        return false;
      }
    }));
  }
}

export function undoButtons(edits: Edits): HTMLElement[] {
  return [button("Undo", () => edits.undo()), button("Redo", () => edits.redo())];
}
