// Firefox and WebKitGTK, driven through WebDriver. Each has a real window, on a display of the test's own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { Builder, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { inRoot, scripts, serve, tradepost } from "./support.mjs";

const BROWSERS = {
  Firefox: {
    program: process.env.GECKODRIVER ?? "geckodriver",
    browserName: "firefox",
    "moz:firefoxOptions": {
      prefs: {
        "network.dns.disabled": true,
        "app.update.disabledForTesting": true,
        "extensions.update.enabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "datareporting.healthreport.uploadEnabled": false,
      },
    },
  },
  WebKitGTK: {
    program: "WebKitWebDriver",
    browserName: "MiniBrowser",
    "webkitgtk:browserOptions": { args: ["--automation"] },
  },
};
const DIST = "node_modules/tradepost/dist";
const HEAD = `<!doctype html><html lang="en"><title>Test</title>
  <style>body { margin: 0 } tradepost-shop { width: 1280px }</style>`;
writeFileSync("browsers.html", HEAD);
tradepost(["build", "emberdeep/shop.toml", "--out", "browsers.tpshop"]);
tradepost(
  ["render", "emberdeep/shop.toml", "-", "--reduced-motion", "--at", "5000", "--out", "browsers.png"],
  "visit mothwick\nbuy wares/1\nlook",
);
const [game, studio] = [await serve("."), await serve(inRoot("hosts/web/site"))];

async function launch(t, { program, ...capabilities }) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]);
  const running = {};
  t.after(async () => {
    await running.driver?.quit().catch(() => {});
    await running.service?.kill();
    display.kill();
  });
  await once(display, "spawn");
  const [[number], port] = [await once(display.stdout, "data"), await findFreePort()];
  const env = { PATH: process.env.PATH, HOME: mkdtempSync(resolve("home-")), DISPLAY: `:${Number(number)}` };
  running.service = new DriverService(program, { loopback: true, port, args: [`--port=${port}`], env });
  const builder = new Builder().disableEnvironmentOverrides().usingServer(await running.service.start());
  return (running.driver = await builder.withCapabilities(capabilities).build());
}

/** Runs in the page: the first element whose text matches, in a shadow root or not. */
function search(selector, pattern) {
  const within = (root) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap((it) => (it.shadowRoot ? within(it.shadowRoot) : [])),
  ];
  return within(document).find((it) => new RegExp(pattern).test(it.textContent));
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const driver = await launch(t, browser);
    t.diagnostic(`${name} ${(await driver.getCapabilities()).getBrowserVersion()}`);
    await driver.manage().window().setRect({ width: 1440, height: 900 });
    // A page can redraw an element just after it is found. It is then looked for again.
    const again = (it) => (it.name === "StaleElementReferenceError" ? null : Promise.reject(it));
    const find = (selector, { source } = /^/, use = () => undefined) => {
      const attempt = async () => {
        const found = await driver.executeScript(search, selector, source);
        if (found) await use(found);
        return found;
      };
      return driver.wait(() => attempt().catch(again), 30_000, `no ${selector} ${source}`);
    };
    const click = (selector, text) => find(selector, text, (it) => it.click());
    const type = (...keys) =>
      driver
        .actions()
        .sendKeys(...keys)
        .perform();
    const point = (x, y) => driver.actions().move({ x: Math.round(x), y: Math.round(y), duration: 0 });
    const save = async (title) => writeFileSync(title, await driver.takeScreenshot(), "base64");

    /** Clicks the canvas under one of the screen's controls, once a press there would count. */
    async function press(label) {
      const control = await find("button", label);
      await driver.sleep(700);
      const box = await driver.executeScript((it) => it.getBoundingClientRect().toJSON(), control);
      await point(box.right - 12, box.top + box.height / 2)
        .click()
        .perform();
    }

    /** A test of one page, which fails if the page throws after it has loaded. */
    const on = (address, title, body) =>
      t.test(title, async () => {
        await driver.get(address);
        await driver.executeScript(() => {
          sessionStorage.faults = "";
          for (const type of ["error", "unhandledrejection"])
            addEventListener(type, (it) => (sessionStorage.faults += `${it.message ?? it.reason}\n`));
        });
        // If the page has thrown, that explains a failure better than a wait that timed out.
        await body().finally(async () => {
          await save(`end of ${name} ${title.slice(0, 24)}.png`);
          assert.equal(await driver.executeScript(() => sessionStorage.faults), "");
        });
      });

    await on(`${game}browsers.html`, "the conformance scripts end on their hashes", async () => {
      const run = async (entry, { shop: name, seed, script }) => {
        const { Catalog, Shop } = await import(entry);
        const shop = new Shop(await Catalog.load(name), { seed });
        return [shop.run(script), shop.stateHash()];
      };
      for (const it of scripts())
        assert.deepEqual(await driver.executeScript(run, `${game}${DIST}/index.js`, it), [
          it.printed,
          it.hash,
        ]);
    });

    await on(
      `${game}browsers.html`,
      "a click and a key buy, and the picture is the command line's",
      async () => {
        await driver.executeScript(async (entry) => {
          const { Catalog, Shop } = await import(entry);
          window.shop = new Shop(await Catalog.load("browsers.tpshop"), { seed: 0 });
          const settings = { reduced_motion: true };
          document.body.append(Object.assign(document.createElement("tradepost-shop"), { shop, settings }));
          shop.execute({ command: "visit", vendor: "mothwick" });
        }, `${game}${DIST}/screen/runtime.js`);
        await press(/^Buy 1 Scroll of Return/);
        await find("[role=status]", /Bought.*Scroll of Return/);
        await point(2, 2).perform();
        await driver.sleep(4000);
        await save(`${name}.png`);
        const compared = [
          "-metric",
          "AE",
          "-fuzz",
          "6%",
          `${name}.png[1280x720+0+0]`,
          "browsers.png",
          "null:",
        ];
        const { stderr } = spawnSync("compare", compared);
        t.diagnostic(`${stderr} pixels differ`);
        assert.ok(parseFloat(stderr) < 1000, `${stderr} pixels differ`);
        await type(Key.ARROW_RIGHT);
        await find("button:focus", /^Buy 1 Delver's Axe/);
        await type(Key.RETURN);
        await find("[role=status]", /Bought.*Delver's Axe/);
      },
    );

    await on(studio, "the Studio plays, edits, audits and stores a shop", async () => {
      await press(/^Buy 1 Hemp Rope for 6/);
      await find(".trail code", /buy rope 1/);
      await find("#to-Audit[data-state=safe]");

      await click(".cm-line", /^\[pricing]/);
      await type(
        Key.END,
        Key.ARROW_RIGHT,
        "guard = false",
        Key.RETURN,
        ...Array(12).fill(Key.ARROW_RIGHT),
        Key.BACK_SPACE,
        "1",
      );
      await click("#to-Audit[data-state=exploit]");
      await find(".lap svg");
      await save(`${name} audit.png`);

      await click("#to-Goods");
      await click(".ag-cell[col-id=price]", /^6$/);
      await type(Key.RETURN);
      await find(".grid input:focus");
      await type(Key.END, Key.BACK_SPACE, "9", Key.RETURN);
      await find(".cm-line", /^price = 9$/);
      await save(`${name} goods.png`);

      await driver.executeScript(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["# A second file."], "words.ftl"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      });
      await find("option", /^words.ftl$/);

      const mayClose = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
      await driver.wait(() => driver.executeScript(mayClose), 10_000, "the project is not stored");
      await driver.navigate().refresh();
      await find("button", /^Buy 1 Hemp Rope for 9/);
      await find("#to-Audit[data-state=exploit]");
      await click("option", /^words.ftl$/);
      await find(".cm-line", /^# A second file/);
    });
  });
}
