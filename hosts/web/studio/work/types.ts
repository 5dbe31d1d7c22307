import type { Problem } from "../../src/error.js";

export const SHOP = "shop.toml";

/** A shop file, and the files beside it. */
export interface Draft {
  text: string;
  files: Record<string, Blob>;
}

export interface Finding extends Problem {
  /** The text that leads up to what is marked. */
  before: string;
  marked: string;
  notes: string[];
  is_warning: boolean;
}

export interface Outline {
  name: string;
  problems: Finding[];
  vars: { id: string; word: string; start: string; min: string; max: string }[];
  languages: string[];
  draws: string[];
  items: string[];
  goals: number;
}

export interface Checked {
  /** Only if it loads. */
  outline?: Outline;
  problems: Finding[];
  missing: string[];
}

/** What the screen plays. Without a `history`, the run does not begin by itself. */
export interface Scene {
  seed: string;
  settings: string;
  setup: string;
  history: string | undefined;
}

export interface Lap {
  seed: string;
  setup: string[];
  lap: string[];
  fix: string | null;
}

export interface Audited {
  verdict: "safe" | "exploit" | "unknown";
  conclusion: string;
  html: string;
  findings: Lap[];
  problems: Finding[];
}

export interface Tuned {
  headline: string;
  settings: string[];
  notes: string[];
  is_sound: boolean;
}

export interface Odds {
  rows: [name: string, id: string, now: number, longRun: number | null][];
  why: string | null;
}

export type Band = [least: number, most: number] | null;
export type PriceRow = [vendor: string, item: string, rarity: string, ask: Band, bid: Band];

/** As much of JSON Schema as the engine writes. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
}

export interface Library {
  schema: Schema;
  shops: [name: string, text: string][];
}
