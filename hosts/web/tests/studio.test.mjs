import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import {
  append,
  downloaded,
  drop,
  hasLine,
  offers,
  open,
  press,
  projects,
  sees,
  SHOP,
  start,
  tab,
  text,
  visit,
} from "./designer.mjs";
import { assertAccessible, profile, spot, tradepost } from "./support.mjs";

test("an edit shows at once, with what was done replayed; an error keeps the last good version", async (t) => {
  const page = await open(t);
  await page.mouse.click(...(await spot(page, /^Buy 1 Rope for 6/)));
  await sees(page, "buy rope 1");
  await append(page, 'item.awl.price = 1\npricing.ask = "price * 3"\n');
  await offers(page, /^Buy 1 Rope for 18/);
  await sees(page, /^82 /);
  await append(page, "item.fig.prise = 1");
  await sees(page, "did you mean price?");
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "prise");
  await sees(page, "its last good version");
  await offers(page, /^Buy 1 Rope for 18/);
});

test("a move that no longer works is struck out, and an emptied file comes back after a reload", async (t) => {
  const page = await open(t);
  await page.mouse.click(...(await spot(page, /^Buy 1 Lamp/)));
  await sees(page, "buy lamp 1");
  await append(page, 'pricing.ask = "price * 30"\nitem.tea = { name = "茶", price = 1 }');
  await page.locator(".trail s").waitFor();
  await sees(page, "no font here has the letters");
  const before = await text(page);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.reload();
  await press(page, "Restore the text that last loaded");
  assert.equal(await text(page), before);
});

test("a skinned shop's loose files find their folders", async (t) => {
  const page = await open(t);
  const paths = readdirSync("emberdeep", { recursive: true }).filter((it) => it.includes("."));
  await drop(page, Object.fromEntries(paths.map((it) => [basename(it), readFileSync(`emberdeep/${it}`)])));
  await offers(page, /^Buy 1 (?!Rope|Lamp)/);
  assert.equal(await page.locator(".problems .fault").count(), 0);
});

test("the schema completes keys and values, and explains them", async (t) => {
  const page = await open(t);
  await append(page, "[vendor.smith.shelf.more]\n");
  await page.keyboard.type("rero");
  await page.locator(".cm-completionInfo").waitFor();
  await page.waitForTimeout(200);
  await page.keyboard.press("Enter");
  await page.keyboard.type('1\n[goal]\ng = { player = "tra');
  await page.getByRole("option", { name: '"trader"' }).click();
  assert.match(await text(page), /reroll = 1\n\[goal]\ng = { player = "trader"}$/);
  await page
    .locator(".cm-line")
    .nth(2)
    .hover({ position: { x: 80, y: 10 } });
  await page.locator(".cm-tooltip-hover .help").waitFor();
});

test("an exploit is marked on its line, drawn, played, fixed and unfixed", async (t) => {
  const page = await open(t, `${SHOP}pricing = { fraction = 1.5, guard = false }\n`);
  const verdict = (state) => page.locator(`#to-Audit[data-state=${state}]`).waitFor();
  await verdict("exploit");
  await page.mouse.click(...(await spot(page, /^Buy 1 Lamp/)));
  await sees(page, "buy lamp 1");
  await page.locator(".cm-lintRange-error").first().waitFor();
  await tab(page, "Audit");
  await page.locator(".lap svg").first().waitFor();
  await page.screenshot({ path: "studio-exploit.png" });
  await assertAccessible(page);
  await press(page, "Play it on the screen");
  await page.getByRole("status").filter({ hasText: /^Sold/ }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Step back" }).isDisabled());
  await press(page, "Back to my run");
  await page.locator(".trail code").nth(1).waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".trail code").allTextContents(), ["buy lamp 1"]);
  await tab(page, "Audit");
  const before = await text(page);
  await press(page, "Apply the fix");
  await verdict("safe");
  await press(page, "Undo");
  await verdict("exploit");
  assert.equal(await text(page), before);
});

test("balance is simulated, swept, tuned and cancelled; prices sort, and odds are exact", async (t) => {
  const page = await open(
    t,
    `${SHOP.replace('["*"]', '["*"], slots = 2')}run = { visits = 4, reward = 200 }\ngoal.lean = { measure = "final_money", max = 100 }\n`,
  );
  await tab(page, "Balance");
  await page.locator("#Balance figure svg").first().waitFor();
  await page.getByLabel("Sweep a key").fill("run.reward");
  await page.getByLabel("over").fill("17, 1234");
  await press(page, "Simulate");
  await page.getByRole("cell", { name: "1234", exact: true }).first().waitFor();
  await page.getByLabel("Runs").fill("10000000");
  await press(page, "Simulate");
  await sees(page, /Playing: \d+ runs/);
  await press(page, "Cancel");
  await page.getByText("Tune to the file's goals").click();
  for (const [label, value] of [
    ["Vary", "run.reward"],
    ["from", "0"],
    ["to", "200"],
  ])
    await page.getByLabel(label, { exact: true }).fill(value);
  await press(page, "Tune");
  await sees(page, "# was 200");
  await press(page, "Apply the changes");
  await page.locator(".cm-line", { hasText: /reward = 5\d }/ }).waitFor();
  await page.screenshot({ path: "studio-tuned.png" });
  await tab(page, "Prices");
  await sees(page, "2 rows");
  for (const first of ["Rope", "Lamp"]) {
    await press(page, /^Charges/);
    assert.equal(await page.locator("#Prices td").first().textContent(), first);
  }
  await tab(page, "Odds");
  await page.getByRole("row", { name: "Lamp 50% 50% 2.0" }).waitFor();
});

test("tables and art are dropped in, last over a reload, and come back as a zip that the command line opens", async (t) => {
  const page = await open(t);
  const image = await page.screenshot({ clip: { x: 0, y: 0, width: 32, height: 32 } });
  await drop(page, { "rope.png": image });
  await page.locator(".cm-line", { hasText: 'image = "rope.png"' }).waitFor();
  await drop(page, { "goods.csv": "id,name,price\nfig,Dried Fig,3\n" });
  await offers(page, /^Buy 1 Dried Fig/);
  await drop(page, { "fig.png": image });
  await hasLine(page, 'image = "fig.png"');
  await drop(page, { "goods.csv": "id,name,price\nfig,Fresh Fig,3\n" });
  await offers(page, /^Buy 1 Fresh Fig/);
  await append(page, "\n# kept");
  await page.reload();
  await offers(page, /^Buy 1 Fresh Fig/);
  assert.deepEqual(await projects(page).allTextContents(), ["goods", "own", "starter"]);
  await tab(page, "Files");
  await page.screenshot({ path: "studio-files.png" });
  await sees(page, "An older version");
  const files = await downloaded(page);
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(`unzipped/${path}`), { recursive: true });
    writeFileSync(`unzipped/${path}`, bytes);
  }
  assert.match(tradepost(["check", "unzipped/shop.toml"]), /1 item .* all is well/);
  assert.match(readFileSync("unzipped/shop.toml", "utf8"), /# kept$/);
  assert.deepEqual(Object.keys(files).sort(), ["fig.png", "goods.csv", "shop.toml"]);
});

test("a compiled shop opens with its art, and a damaged one changes nothing", async (t) => {
  const page = await open(t);
  const image = await page.screenshot({ clip: { x: 0, y: 0, width: 32, height: 32 } });
  mkdirSync("source/art", { recursive: true });
  writeFileSync("source/art/fig.png", image);
  writeFileSync(
    "source/shop.toml",
    `format = 1
    currency.gold = {}
    player.money = 9
    item.fig = { name = "Dried Fig", price = 3, image = "art/fig.png" }
    vendor.grocer.shelf.fruit.items = ["fig"]`,
  );
  tradepost(["build", "source/shop.toml", "--out", "figs.tpshop"]);
  const compiled = readFileSync("figs.tpshop");
  await drop(page, { "cut.tpshop": compiled.subarray(0, -9) });
  await sees(page, "damaged");
  await drop(page, { "figs.tpshop": compiled });
  await offers(page, /^Buy 1 Dried Fig/);
  assert.deepEqual(await projects(page).allTextContents(), ["figs", "own", "starter"]);
  const files = await downloaded(page);
  assert.deepEqual(Object.keys(files).sort(), ["art/fig.png", "shop.toml"]);
  assert.deepEqual(Buffer.from(files["art/fig.png"]), image);
});

test("no work is lost to a second tab, full storage or a bad file", async (t) => {
  const page = await open(t);
  const other = await visit(page.context());
  await other.evaluate(() => addEventListener("focus", (it) => it.stopImmediatePropagation(), true));
  await append(page, "# first");
  await page.waitForTimeout(500);
  await append(other, "# second");
  await sees(other, "kept in a copy");
  await Promise.all([page.reload(), other.reload()]);
  await Promise.all([sees(page, "# first"), sees(other, "# second")]);

  const bomb = zipSync({ "shop.toml": new Uint8Array(129 << 20) }, { level: 1 });
  const bad = [
    ["a.zip", "PK no zip", "damaged"],
    ["b.zip", bomb, "128 MiB"],
    ["c.exe", "", "is not a shop file"],
    ["d.toml", [0xff, 0xff], "not in UTF-8"],
  ];
  for (const [name, bytes, why] of bad) {
    await drop(page, { [name]: bytes });
    await sees(page, new RegExp(`Nothing was added.*${why}`));
  }

  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await append(page, " and more");
  await sees(page, "Not saved: own");
  assert.equal(
    await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))),
    false,
  );
  await page.evaluate(() => void (IDBObjectStore.prototype.put = put));
  await append(page, " still");
  await page.getByText("Not saved").waitFor({ state: "detached" });
  await page.reload();
  await sees(page, "# first and more still");
});

test("a link opens as a new project, and its words stay words", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const page = await open(
    t,
    `name = "${markup}"\n${SHOP.replace("Lamp", markup)}pricing = { fraction = 1.5, guard = false }\nvendor.smith.name = "${markup}"\n`,
  );
  await press(page, "Project");
  await press(page, "Copy a link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const other = await visit(page.context(), link);
  assert.equal(await text(other), await text(page));
  for (const name of ["Audit", "Balance", "Prices"]) {
    await tab(other, name);
    await other.locator(`#${name}`).getByText(markup).last().waitFor({ state: "attached" });
  }
  assert.equal(await other.locator("img:not(.cm-widgetBuffer)").count(), 0);
  await other.goto(link.slice(0, -40));
  await sees(other, "The link could not be opened");
  assert.equal(await projects(other).count(), 3);
});

test("every view is accessible on a laptop and a phone, light and dark", async (t) => {
  for (const [size, width, height] of [
    ["laptop", 1280, 800],
    ["phone", 390, 844],
  ]) {
    const page = await visit(await profile(t, { viewport: { width, height }, reducedMotion: "reduce" }));
    await start(page, "cards");
    const views = {
      Shop: "canvas",
      Goods: ".ag-cell",
      Forms: "summary",
      Changes: ".hint",
      Audit: ".verdict",
      Balance: "figure",
      Odds: "td",
      Prices: "td",
      Files: ".well",
    };
    for (const [name, part] of Object.entries(size === "phone" ? { Edit: ".cm-line", ...views } : views)) {
      await tab(page, name);
      await page.locator(`#${name}`).locator(part).first().waitFor();
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: `studio-${size}-${name}-${colorScheme}.png` });
        await assertAccessible(page);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      const isCut = (it) => it.scrollWidth > it.clientWidth;
      assert.equal(await page.locator(`#${name}`).evaluate(isCut), false, name);
      if (size === "laptop") assert.equal(await page.locator("nav").evaluate(isCut), false);
    }
  }
});

const canary = `${process.env.TRADEPOST_TABLES}/canary`;
test(
  "a real economy opens, and its exploit is found",
  { skip: !existsSync(canary) && "needs the public tables" },
  async (t) => {
    const page = await open(t);
    await drop(
      page,
      Object.fromEntries(
        ["shop.toml", "prices.csv"].map((name) => [name, readFileSync(`${canary}/${name}`)]),
      ),
    );
    await page.locator("#to-Audit[data-state=exploit]").waitFor();
    await page.evaluate(() => {
      window.stalls = [];
      new PerformanceObserver((all) => stalls.push(...all.getEntries().map((it) => it.duration))).observe({
        type: "longtask",
      });
    });
    await append(page, "\n# ");
    await page.keyboard.type("twenty slow keys....", { delay: 300 });
    t.diagnostic(`stalls of over 50 ms while typing: ${JSON.stringify(await page.evaluate(() => stalls))}`);
    await tab(page, "Prices");
    await page.locator("#Prices").getByRole("searchbox").fill("bertha inkwell");
    await page.getByRole("row", { name: /inkwell.*10 10 8 8/ }).waitFor();
  },
);
