import { call } from "./error.js";

interface Files<Rules> {
  readonly wanted: string[];
  add(path: string, bytes: Uint8Array): void;
  load(): Rules | undefined;
  free(): void;
}

/** @internal Loads a shop, and fetches each file that it asks for. */
export async function gather<Rules>(
  files: Files<Rules>,
  fetch?: (path: string) => Promise<Uint8Array | undefined>,
): Promise<Rules> {
  try {
    for (;;) {
      const rules = call(() => files.load());
      if (rules) return rules;
      const fetched = await Promise.all(
        files.wanted.map(async (path) => [path, await fetch?.(path)] as const),
      );
      for (const [path, bytes] of fetched) if (bytes) files.add(path, bytes);
    }
  } finally {
    files.free();
  }
}
