import { call, TradepostError } from "../../src/error.js";
import { gather } from "../../src/files.js";
import { advance, type Picture, type Step } from "../../src/screen/picture.js";
import * as engine from "../../wasm/studio.js";
import { locate } from "./locate.js";
import type {
  Audited,
  Change,
  Changes,
  Checked,
  Draft,
  Finding,
  Grid,
  Kind,
  Library,
  Odds,
  Outline,
  Played,
  PriceRow,
  Row,
  Scene,
  Tuned,
  Value,
} from "./types.js";
import { SHOP } from "./types.js";

/** The latest version that loaded. */
let good: engine.Rules | undefined;
let stage: engine.Stage | undefined;
let isFresh = false;

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

function rules(): engine.Rules {
  if (good) return good;
  throw new Error("The shop does not load yet.");
}

/** Notes in `seen` which files it has found, and which it has not. */
function loaded({ text, files }: Draft, seen?: Omit<Checked, "problems">): Promise<engine.Rules> {
  const all: Draft["files"] = { ...files, [SHOP]: new Blob([text]) };
  return gather(new engine.Files(SHOP), async (path) => {
    const place = locate(all, path);
    if (place === undefined) seen?.missing.push(path);
    else if (seen) seen.found[path] = place;
    const blob = all[place ?? ""];
    return blob && (await bytesOf(blob));
  });
}

async function editing<T>({ text, files }: Draft, work: (it: engine.Editing) => T): Promise<T> {
  const opened = new engine.Editing(text);
  try {
    for (const path of opened.tables()) {
      const blob = files[locate(files, path.replace(/^\.[\\/]/, "")) ?? ""];
      if (blob) opened.add(path, await bytesOf(blob));
    }
    return call(() => work(opened));
  } finally {
    opened.free();
  }
}

const jobs = {
  start(module: WebAssembly.Module): void {
    engine.initSync({ module });
  },
  library: () => JSON.parse(engine.library()) as Library,
  decode: (name: string, bytes: Uint8Array) => engine.decode(name, bytes),
  pasted: (text: string) => JSON.parse(engine.pasted(text)) as string[][],
  valueAt: (text: string, path: string[]) => JSON.parse(engine.value_at(text, path)) as Value,
  withValue: (text: string, path: string[], toml: string | undefined) => engine.with_value(text, path, toml),
  withSettings: (text: string, settings: string[]) => engine.with_settings(text, settings),

  /** Rows with one key are told apart by their order. */
  async grid(draft: Draft, of: Kind): Promise<Grid> {
    const { rows, ...rest } = await editing(
      draft,
      (it) => JSON.parse(it.grid(of)) as Omit<Grid, "rows"> & { rows: Row[] },
    );
    const seen = new Map<string, number>();
    const named = (row: Row): [string, string] => {
      const name = row.key.join("\n");
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [`${name}\n${String(seen.get(name))}`, JSON.stringify(row)];
    };
    return { ...rest, rows: rows.map(named) };
  },

  /** Gives the shop file's text, and the tables that have changed. */
  async change(draft: Draft, of: Kind, changes: Change[]): Promise<Draft> {
    const { text, files } = await editing(
      draft,
      (it) =>
        JSON.parse(it.change(of, JSON.stringify(changes))) as { text: string; files: [string, string][] },
    );
    const placeOf = (path: string): string => locate(draft.files, path.replace(/^\.[\\/]/, "")) ?? path;
    return { text, files: Object.fromEntries(files.map(([path, it]) => [placeOf(path), new Blob([it])])) };
  },

  async shopForTables(tables: Record<string, Blob>): Promise<{ text: string; notes: Finding[] }> {
    const blobs = Object.values(tables);
    const [lengths, bytes] = [Uint32Array.from(blobs, (it) => it.size), await bytesOf(new Blob(blobs))];
    const made = call(() => engine.shop_for_tables(Object.keys(tables), lengths, bytes));
    return JSON.parse(made) as { text: string; notes: Finding[] };
  },

  /** Turns a compiled shop back into a shop file and its art. */
  async unpack(name: string, compiled: Blob): Promise<Draft> {
    const shop = await gather(new engine.Files(name), () => bytesOf(compiled));
    const files: Draft["files"] = {};
    for (const path of shop.paths()) {
      const bytes = shop.bytes_of(path);
      if (bytes) files[path] = new Blob([new Uint8Array(bytes)]);
    }
    const text = shop.text();
    shop.free();
    return { text, files };
  },

  async load(draft: Draft): Promise<Checked> {
    const seen = { missing: [], found: {} };
    try {
      const next = await loaded(draft, seen);
      good?.free();
      good = next;
      const outline = JSON.parse(next.outline()) as Outline;
      return { outline, problems: outline.problems, ...seen };
    } catch (error) {
      if (error instanceof TradepostError) return { problems: error.problems as Finding[], ...seen };
      throw error;
    }
  },

  /** Tells where a draft's files are, and leaves the shop that is being played as it is. */
  async check(draft: Draft): Promise<Pick<Checked, "found">> {
    const seen = { missing: [], found: {} };
    (await loaded(draft, seen).catch(() => undefined))?.free();
    return seen;
  },

  /** Starts a scene, or clears the screen if there is none. Returns the history lines that were skipped. */
  play(scene: Scene | undefined, now: number): number[] {
    const next =
      scene &&
      engine.Stage.replay(rules(), BigInt(scene.seed), scene.settings, scene.setup, scene.history, now);
    stage?.free();
    [stage, isFresh] = [next, true];
    return [...(next?.skipped() ?? [])];
  },
  act(line: string, now: number): void {
    stage?.act(line, now);
  },
  step(step: Step): Picture | undefined {
    // Drop input for a new stage, which has no layout to hit-test yet.
    const inputs = isFresh ? [] : step.inputs;
    isFresh = false;
    return stage && advance(stage, { ...step, inputs });
  },

  audit: () => JSON.parse(rules().audit()) as Audited,
  simulate: (runs: number, players: string[], sweep: string | undefined, dials: [string, string][]) =>
    JSON.parse(rules().simulate(runs, players, sweep, JSON.stringify(dials))) as {
      html: string;
      csv: string;
      dials: string[];
    },
  tune: (ranges: string[]) => JSON.parse(rules().tune(ranges)) as Tuned,
  brought: (played: Played) => JSON.parse(rules().brought(JSON.stringify(played))) as string[][],
  odds: (of: string, played: Played) => JSON.parse(rules().odds(of, JSON.stringify(played))) as Odds,
  prices: (played: Played) =>
    JSON.parse(rules().prices(JSON.stringify(played))) as { rows: PriceRow[]; isCut: boolean },

  async changes(released: Draft, played: Played): Promise<Changes> {
    const old = await loaded(released);
    try {
      return JSON.parse(call(() => rules().changes_since(old, JSON.stringify(played)))) as Changes;
    } finally {
      old.free();
    }
  },
};

export type Jobs = typeof jobs;
export type Told =
  { result: unknown } | { error: string; isBroken: boolean } | { work: string; share: number | undefined };

const tell = (told: Told): void => {
  postMessage(told);
};
let [queue, toldAt] = [Promise.resolve(), 0];

Object.assign(globalThis, {
  reportProgress(work: string, share: number | undefined): void {
    if (performance.now() - toldAt < 50) return;
    toldAt = performance.now();
    tell({ work, share });
  },
});

// One at a time, so that answers come in the order of the questions.
onmessage = ({ data: [name, values] }: MessageEvent<[keyof Jobs, unknown[]]>): void => {
  queue = queue
    .then(() => call(() => (jobs[name] as (...values: unknown[]) => unknown)(...values)))
    .then(
      (result) => {
        tell({ result });
      },
      (error: unknown) => {
        const isOurs = error instanceof TradepostError;
        const text = isOurs
          ? error.problems.map((it) => `${it.message}. Fix: ${it.fix}`).join("\n")
          : String(error);
        tell({ error: text, isBroken: !isOurs });
      },
    );
};
