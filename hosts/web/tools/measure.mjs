// Prints each entry's download, and the time from its import to a loaded shop in a fresh Chromium.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { preview } from "vite";

const server = await preview({
  configFile: false,
  logLevel: "error",
  build: { outDir: "." },
  preview: { host: "127.0.0.1", port: 0 },
});
const [site] = server.resolvedUrls.local;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const kilobytes = (paths) =>
  Math.round(paths.reduce((sum, it) => sum + gzipSync(readFileSync(it), { level: 9 }).length, 0) / 1000);

for (const entry of ["dist/index.js", "dist/screen/index.js"]) {
  const [times, paths] = [[], new Set()];
  while (times.length < 5) {
    const page = await browser.newPage();
    await page.goto(`${site}package.json`);
    page.on("request", (it) => paths.add(it.url().slice(site.length)));
    const start = async (address) => {
      const before = performance.now();
      await (await import(address)).Catalog.load("cards");
      return Math.round(performance.now() - before);
    };
    times.push(await page.evaluate(start, site + entry));
    await page.close();
  }
  paths.delete("favicon.ico");
  console.log(`${entry}: ${kilobytes([...paths])} kB gzipped, ${times.sort((a, b) => a - b)[2]} ms`);
}
console.log(
  `the Studio: ${kilobytes(readdirSync("site/assets").map((it) => `site/assets/${it}`))} kB gzipped`,
);
await Promise.all([browser.close(), server.close()]);
