import type { Core } from "../wasm/rules.js";
import type { Catalog } from "./catalog.js";
import { call, type Problem, text, wrong } from "./error.js";
import { type Holdings, Ledger, type Player } from "./player.js";
import type { Change, Command, Event, Refusal, Reply, Request, View } from "./protocol.js";

/** From 0 to 2^64 - 1. A `number` serves up to 2^53. */
export type Seed = bigint | number | string;

/** @internal Without one, it takes a fresh one. */
export function seedOf(seed: Seed | undefined): bigint {
  if (seed === undefined) return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
  const isExact = typeof seed !== "number" || Number.isSafeInteger(seed);
  if (isExact && /^\d{1,20}$/.test(String(seed)) && BigInt(seed) < 2n ** 64n) return BigInt(seed);
  throw wrong(
    `${String(seed)} is no seed`,
    "pass a whole number from 0 to 2^64 - 1, as a bigint or a string past 2^53",
  );
}

const refusal = (refused: Refusal): Reply => ({ refused, changes: [], events: [] });

/** One player's shop. A command happens whole, or is refused and changes nothing. */
export class Shop {
  /** @internal */ readonly core: Core;
  readonly #ledger: Ledger | undefined;
  readonly #listeners = new Set<(events: Event[]) => void>();
  readonly #untold: Event[][] = [];
  #held = "";

  #isTelling = false;

  /** Without a `seed` it takes a fresh one. Without a `player`, a stand-in holds what the file's `[player]` gives. */
  constructor(
    readonly catalog: Catalog,
    { seed, player }: { seed?: Seed; player?: Player } = {},
  ) {
    if (typeof (catalog as Partial<Catalog> | undefined)?.rules !== "object")
      throw wrong("this is no catalog", "await `Catalog.load`");
    this.core = new catalog.module.Core(catalog.rules, seedOf(seed), player !== undefined);
    this.#ledger = player && new Ledger(player, catalog.currencies);
  }

  /** What decides every roll. */
  get seed(): bigint {
    return this.core.seed();
  }

  /** What a command would cost and certainly give. It tells nothing that would be drawn. */
  plan(command: Command): Reply {
    return this.#withRoom(this.#ask({ plan: command }));
  }

  /** Carries out a command, such as `{ command: "buy", item: "rope" }`. */
  execute(command: Command): Reply {
    this.#checkFree();
    const reply = this.#ledger ? this.#exchange(command, this.#ledger) : this.#ask({ execute: command });
    if (!reply.refused) this.#tell(reply.events);
    return reply;
  }

  /** Goes to the first counter: the run's first visit, or else the first vendor that is open. */
  begin(): Reply {
    return this.#goOn(true);
  }

  /** Earns the reward of the file's `[run]`, and begins its next visit. */
  nextVisit(): Reply {
    return this.#goOn(false);
  }

  /** The offers, bids and rerolls at the counter. */
  look(): View {
    return this.#ask({ look: {} }).view as View;
  }

  /** The steps to an item's prices. */
  why(item: string): Pick<Reply, "ask" | "bid"> {
    const { ask = null, bid = null } = this.#ask({ why: { item } });
    return { ask, bid };
  }

  /** The odds of a loot, or of a drawn shelf as `VENDOR/SHELF`. */
  odds(of: string): Pick<Reply, "now" | "long_run"> {
    const { now = null, long_run = null } = this.#ask({ odds: { of } });
    return { now, long_run };
  }

  /** What the player has. */
  holdings(): Required<Holdings> {
    this.#copy();
    return JSON.parse(this.core.holdings()) as Required<Holdings>;
  }

  /** Sets `standing`, `day` or another variable, and stocks what is then due. */
  set(variable: string, value: number): void {
    this.#checkFree();
    this.#copy();
    const decimal = typeof value === "number" ? value.toFixed(6) : String(value);
    this.#tell(JSON.parse(call(() => this.core.set(text(variable, "the variable"), decimal))) as Event[]);
  }

  /** Says whether a vendor takes an item of its `may_buy` list. */
  setAlsoBuys(vendor: string, item: string, takes = true): void {
    this.#checkFree();
    call(() => {
      this.core.set_also_buys(text(vendor, "the vendor"), text(item, "the item"), takes);
    });
    this.#tell([]);
  }

  /** The shop's state, with the stand-in's if there is no `player`. Keep it as text. */
  save(): string {
    return this.core.save();
  }

  /** Returns to a saved state, and tells what the catalog no longer has. A bad save changes nothing. */
  restore(save: string): string[] {
    this.#checkFree();
    const restored = call(() => this.core.restore(text(save, "the save")));
    const { warnings, events } = JSON.parse(restored) as { warnings: string[]; events: Event[] };
    this.#tell(events);
    return warnings;
  }

  /** Sixteen digits that are the same for the same state on any platform. */
  stateHash(): string {
    this.#copy();
    return this.core.state_hash();
  }

  /** Runs a script on the stand-in, and gives what `tradepost run --json` prints. */
  run(script: string): string {
    if (this.#ledger) throw wrong("a script cannot change the game's own player", "use `execute`");
    const lines = call(() => this.core.run(text(script, "the script")));
    this.#tell([]);
    return lines;
  }

  /** Calls `listener` after each change, until the result is called. It may give further commands. */
  subscribe(listener: (events: Event[]) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Tells the listeners if the game has changed its `player`. A screen calls this itself. */
  refresh(): void {
    const before = this.#held;
    this.#copy();
    if (this.#held !== before) this.#tell([]);
  }

  #goOn(begins: boolean): Reply {
    this.#checkFree();
    this.#copy();
    const way = JSON.parse(this.core.way_on(begins)) as Command[] | Refusal;
    if (typeof way === "string") return refusal(way);
    // No listener comes between the reward and the visit.
    const wasTelling = this.#isTelling;
    this.#isTelling = true;
    try {
      const replies = way.map((command) => this.execute(command));
      const [changes, events] = [replies.flatMap((it) => it.changes), replies.flatMap((it) => it.events)];
      return { refused: replies.at(-1)?.refused ?? null, changes, events };
    } finally {
      this.#isTelling = wasTelling;
      this.#tell();
    }
  }

  #ask(request: Request): Reply {
    this.#copy();
    return JSON.parse(call(() => this.core.request(JSON.stringify(request)))) as Reply;
  }

  #withRoom(plan: Reply): Reply {
    const outcomes = plan.room ?? [[]];
    const fits = outcomes.every((drawn) => this.#ledger?.hasRoom([...plan.changes, ...drawn]) ?? true);
    return fits ? plan : refusal("no_room");
  }

  /** The game makes a command's changes first, and the shop follows only if they took. */
  #exchange(command: Command, ledger: Ledger): Reply {
    this.#copy();
    const proposal = call(() => this.core.propose(JSON.stringify(command)));
    const { preview, changes } = JSON.parse(proposal) as { preview: Reply; changes: Change[] };
    const refused =
      this.#withRoom(preview).refused ?? (preview.room && !ledger.hasRoom(changes) && "no_room");
    if (refused) return refusal(refused);
    this.#held = "";
    const faults: unknown[] = [];
    const attempt = <T>(step: () => T): T | undefined => {
      try {
        return step();
      } catch (error) {
        faults.push(error);
        return undefined;
      }
    };
    attempt(() => {
      ledger.apply(changes);
    });
    const review = this.core.review(attempt(() => ledger.read()) ?? "");
    const { fault, undo } = JSON.parse(review) as { fault: Problem | null; undo: Change[] };
    if (fault) faults.push(wrong(fault.message, fault.fix));
    if (faults.length === 0) return { ...(JSON.parse(this.core.commit()) as Reply), changes };
    attempt(() => {
      ledger.apply(undo);
    });
    throw faults[0];
  }

  /** The engine works on a copy of the game's player, so that it never calls the game. */
  #copy(): void {
    if (!this.#ledger || this.#ledger.isBusy) return;
    const held = this.#ledger.read();
    if (held === this.#held) return;
    call(() => {
      this.core.hold(held);
    });
    this.#held = held;
  }

  #checkFree(): void {
    if (this.#ledger?.isBusy)
      throw wrong("the shop cannot be changed from within its `player`'s methods", "use `subscribe`");
  }

  #tell(events?: Event[]): void {
    if (events) this.#untold.push(events);
    if (this.#isTelling) return;
    this.#isTelling = true;
    for (let next; (next = this.#untold.shift());) {
      for (const listener of this.#listeners) {
        try {
          listener(next);
        } catch (error) {
          // The trade has happened, so its caller must not see it fail.
          queueMicrotask(() => {
            throw error;
          });
        }
      }
    }
    this.#isTelling = false;
  }
}
