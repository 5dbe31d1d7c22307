import type { Files, Rules } from "../wasm/rules.js";
import { download, engine, locate } from "./engine.js";
import { call, text, wrong } from "./error.js";

/** An item's words. */
export interface Item {
  id: string;
  name: string;
  /** With any markup, such as `[color=bad]`, as the file has it. */
  description: string;
  kind: string | null;
  tags: string[];
  /** A path from the shop file's folder. */
  image: string | null;
}

/** A shop file that has loaded. Any number of shops can share it. */
export class Catalog {
  /** The ids of its currencies, the default one first. */
  readonly currencies: readonly string[];

  private constructor(
    /** @internal */ readonly rules: Rules,
    /** @internal */ readonly module: Awaited<ReturnType<typeof engine>>,
  ) {
    this.currencies = rules.currencies();
  }

  /** Loads a bundled shop by name, or a shop file with the files that it names. */
  static async load(shop: string | URL): Promise<Catalog> {
    const module = await engine();
    const url = locate(shop instanceof URL ? shop : text(shop, "the shop"));
    const name =
      typeof shop === "string" && /^\w+$/.test(shop)
        ? shop
        : decodeURIComponent(url.pathname.replace(/.*\//, ""));
    const [files, asked] = [new module.Files(), new Set<string>()];
    // A shop names its tables and its skin, and a skin its images.
    for (;;) {
      const loaded = attempt(files, name);
      const wanted = files.missing().filter((path) => !asked.has(path));
      if (wanted.length === 0) {
        files.free();
        if (loaded instanceof Error) throw loaded;
        return new Catalog(loaded, module);
      }
      if (!(loaded instanceof Error)) loaded.free();
      const fetching = wanted.map(async (path) => {
        asked.add(path);
        const bytes = await download(
          path === name ? url : new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, url),
        );
        if (bytes) files.add(path, bytes);
      });
      await Promise.all(fetching);
    }
  }

  /** Loads a shop from memory. Paths are from the shop file's folder. */
  static async from(all: Record<string, string | Uint8Array>, name = "shop.toml"): Promise<Catalog> {
    const module = await engine();
    const files = new module.Files();
    for (const [path, file] of Object.entries(all)) {
      files.add(path, file instanceof Uint8Array ? file : new TextEncoder().encode(text(file, path)));
    }
    const loaded = attempt(files, text(name, "the name"));
    files.free();
    if (loaded instanceof Error) throw loaded;
    return new Catalog(loaded, module);
  }

  /** An item's words in a language, if there is such an item. */
  item(id: string, language = "en"): Item | undefined {
    const words = this.rules.item(text(id, "the id"), text(language, "the language"));
    return words === undefined ? undefined : (JSON.parse(words) as Item);
  }

  /** An amount as its currency writes it, such as `12.50` for 1250. */
  format(amount: number, currency = this.currencies[0]): string {
    if (!Number.isSafeInteger(amount))
      throw wrong(`${String(amount)} is no amount`, "count in the currency's smallest part");
    const shown = this.rules.format(BigInt(amount), text(currency, "the currency"));
    if (shown !== undefined) return shown;
    throw wrong(`there is no currency \`${String(currency)}\``, `choose from ${this.currencies.join(", ")}`);
  }
}

function attempt(files: Files, name: string): Rules | Error {
  try {
    return call(() => files.load(name));
  } catch (error) {
    return error as Error;
  }
}
