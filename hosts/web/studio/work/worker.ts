import { call, TradepostError } from "../../src/error.js";
import { gather } from "../../src/files.js";
import { advance, type Picture, type Step } from "../../src/screen/picture.js";
import * as engine from "../../wasm/studio.js";
import type {
  Audited,
  Checked,
  Draft,
  Finding,
  Library,
  Odds,
  Outline,
  PriceRow,
  Scene,
  Tuned,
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

const jobs = {
  start(module: WebAssembly.Module): void {
    engine.initSync({ module });
  },
  library: () => JSON.parse(engine.library()) as Library,
  decode: (name: string, bytes: Uint8Array) => engine.decode(name, bytes),
  rewritten: (text: string, settings: string[]) => rules().rewritten(text, settings),

  async shopForTables(tables: Record<string, Blob>): Promise<string> {
    const blobs = Object.values(tables);
    const [lengths, bytes] = [Uint32Array.from(blobs, (it) => it.size), await bytesOf(new Blob(blobs))];
    return call(() => engine.shop_for_tables(Object.keys(tables), lengths, bytes));
  },

  async load({ text, files: beside }: Draft): Promise<Checked> {
    const all = new Map(Object.entries({ ...beside, [SHOP]: new Blob([text]) }));
    const missing: string[] = [];
    try {
      const loaded = await gather(new engine.Files(SHOP), async (path) => {
        const blob = all.get(path);
        if (!blob) missing.push(path);
        return blob && (await bytesOf(blob));
      });
      good?.free();
      good = loaded;
      const outline = JSON.parse(loaded.outline()) as Outline;
      return { outline, problems: outline.problems, missing };
    } catch (error) {
      if (error instanceof TradepostError) return { problems: error.problems as Finding[], missing };
      throw error;
    }
  },

  /** With no scene, the screen is empty. Gives the lines of its history that were passed over. */
  play(scene: Scene | undefined, now: number): number[] {
    const next =
      scene &&
      engine.Stage.play(rules(), BigInt(scene.seed), scene.settings, scene.setup, scene.history, now);
    stage?.free();
    [stage, isFresh] = [next, true];
    return [...(next?.skipped() ?? [])];
  },
  act(line: string, now: number): void {
    stage?.act(line, now);
  },
  step(step: Step): Picture | undefined {
    // A new stage has no layout to aim at.
    const inputs = isFresh ? [] : step.inputs;
    isFresh = false;
    return stage && advance(stage, { ...step, inputs });
  },

  audit: () => JSON.parse(rules().audit()) as Audited,
  simulate: (runs: number, players: string[], sweep: string | undefined) =>
    JSON.parse(rules().simulate(runs, players, sweep)) as { html: string; csv: string },
  tune: (ranges: string[]) => JSON.parse(rules().tune(ranges)) as Tuned,
  odds: (of: string, setup: string) => JSON.parse(rules().odds(of, setup)) as Odds,
  prices: () => JSON.parse(rules().prices()) as PriceRow[],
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
