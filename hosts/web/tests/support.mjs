import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const inRoot = (path) => `${process.env.ROOT}/${path}`;
export const tradepost = (args, input) =>
  execFileSync(process.env.TRADEPOST, args, { input, encoding: "utf8" });

/** Each conformance script, with its seed and what the command line prints for it. */
export function scripts() {
  const lines = readFileSync(inRoot("hosts/conformance/hashes.txt"), "utf8").trim().split("\n");
  return lines.map((line) => {
    const [shop, seed, hash] = line.split(" ");
    const script = readFileSync(inRoot(`hosts/conformance/${shop}.txt`), "utf8");
    return {
      shop,
      seed,
      hash,
      script,
      printed: tradepost(["run", shop, "-", "--seed", seed, "--json"], script),
    };
  });
}

const endings = [];
after(() => Promise.all(endings.map((end) => end())));

/** Serves a folder's files as they are. */
export async function serve(outDir) {
  const server = await preview({
    configFile: false,
    logLevel: "error",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  endings.push(() => server.close());
  return server.resolvedUrls.local[0];
}

let browser;

/** A new profile. The test fails if a page throws, or asks anything of another host. */
export async function profile(test, options) {
  if (!browser) {
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--enable-unsafe-swiftshader"],
    });
    endings.push(() => browser.close());
  }
  const [context, faults] = [await browser.newContext(options), []];
  context.setDefaultTimeout(30_000);
  context.on("weberror", (it) => faults.push(it.error().stack));
  context.on(
    "request",
    (it) => /^(blob:|data:|http:\/\/127\.0\.0\.1)/.test(it.url()) || faults.push(it.url()),
  );
  test.after(async () => {
    await context
      .pages()
      .at(-1)
      ?.screenshot({ path: `end of ${test.name.slice(0, 24)}.png` });
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function assertAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
  assert.deepEqual(
    serious.map((it) => [it.id, it.nodes.map((node) => [node.target, node.failureSummary]).slice(0, 3)]),
    [],
  );
}

/** Where to press one of the screen's controls, once a press there would count. */
export async function spot(page, name) {
  const control = page.getByRole("button", { name }).first();
  await control.waitFor();
  await page.waitForTimeout(700);
  const { x, y, width, height } = await control.boundingBox();
  return [x + width - 12, y + height / 2];
}
