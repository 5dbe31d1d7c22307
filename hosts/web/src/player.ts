import { wrong } from "./error.js";
import type { Change, Instance } from "./protocol.js";

/** All that a player has. Money is in each currency's smallest part. */
export interface Holdings {
  money: Record<string, number>;
  items: Record<string, number>;
  /** Copies with rolled rarities, traits or parts, as they were stored. */
  instances?: Instance[];
}

type Counts = Record<string, number> | ReadonlyMap<string, number>;

/** The game's own wallet and inventory. None of its methods can be `async`. */
export interface Player {
  holdings(): { money: Counts; items: Counts; instances?: readonly Instance[] };
  /**
   * Makes all of a trade's changes. If it throws, or `holdings` then shows anything else, it is called
   * again to take back what it did, and the shop stays as it was.
   */
  apply(changes: Change[]): void;
  /** For a pack that can be full. It is asked when the player would gain goods. */
  hasRoom?(changes: Change[]): boolean;
}

const isGain = (change: Change): boolean =>
  "store" in change || ("items" in change && change.items.count > 0);

const toRecord = (counts: Counts | undefined): Partial<Record<string, number>> | undefined =>
  counts instanceof Map
    ? (Object.fromEntries(counts) as Record<string, number>)
    : (counts as Record<string, number> | undefined);

const notAsync = (method: string): Error =>
  wrong(
    `the player's \`${method}\` is async, and a trade cannot wait`,
    "do the work at once, and any saving in a listener",
  );

/** @internal Calls the game's player, and trusts none of its answers. */
export class Ledger {
  /** Whether the game's own code is running. */
  isBusy = false;

  constructor(
    private readonly player: Player,
    private readonly currencies: readonly string[],
  ) {}

  /** What the player holds, in JSON. */
  read(): string {
    const held: Partial<ReturnType<Player["holdings"]>> = {
      ...this.#call("holdings", (it) => it.holdings()),
    };
    const balances = toRecord(held.money);
    if (!this.currencies.some((id) => balances?.[id] !== undefined)) {
      throw wrong(
        "`holdings()` gives no money that the shop knows",
        `count it under ${this.currencies.join(", ")}`,
      );
    }
    const money = Object.fromEntries(this.currencies.map((id) => [id, balances?.[id] ?? 0]));
    return JSON.stringify({ money, items: toRecord(held.items), instances: held.instances ?? [] });
  }

  hasRoom(changes: Change[]): boolean {
    if (!this.player.hasRoom || !changes.some(isGain)) return true;
    const answer: unknown = this.#call("hasRoom", (it) => it.hasRoom?.(changes));
    if (typeof answer === "boolean") return answer;
    throw wrong(`\`hasRoom\` gave ${typeof answer}`, "return true or false");
  }

  apply(changes: Change[]): void {
    if (changes.length > 0) this.#call("apply", (it): unknown => it.apply(changes));
  }

  #call<T>(method: keyof Player, use: (player: Player) => T): T {
    // Once it had begun, it could change the player at any later time.
    if (this.player[method]?.constructor.name === "AsyncFunction") throw notAsync(method);
    const wasBusy = this.isBusy;
    this.isBusy = true;
    try {
      const result = use(this.player);
      if (result instanceof Promise) throw notAsync(method);
      return result;
    } finally {
      this.isBusy = wasBusy;
    }
  }
}
