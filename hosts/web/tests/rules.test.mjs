import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Catalog, Shop, TradepostError } from "tradepost";
import { scripts, tradepost } from "./support.mjs";

const market = await Catalog.load("market");

function wallet(crown) {
  const player = { money: { crown }, items: {}, instances: [], holdings: () => player };
  player.apply = (changes) => {
    for (const { money, items, store, discard } of changes) {
      if (money) player.money[money.currency] = (player.money[money.currency] ?? 0) + money.amount;
      if (items) player.items[items.item] = (player.items[items.item] ?? 0) + items.count;
      player.instances = [
        ...player.instances.filter((it) => it.id !== discard?.id),
        ...(store ? [store] : []),
      ];
    }
  };
  return player;
}

test("the conformance scripts end on their hashes", async () => {
  for (const { shop: name, seed, hash, script, printed } of scripts()) {
    const shop = new Shop(await Catalog.load(name), { seed });
    assert.equal(shop.run(script), printed);
    assert.equal(shop.stateHash(), hash);
  }
});

test("a game's own wallet passes the conformance cases", async () => {
  let shop, player;
  for (const line of readFileSync(process.env.WALLET_CASES, "utf8").trim().split("\n")) {
    const [kind, a, b, command, ...expected] = line.split("\t");
    if (kind === "shop") {
      player = Object.assign(wallet(0), { money: {} });
      shop = new Shop(await Catalog.load(a), { seed: b, player });
    } else if (kind === "try") assert.deepEqual(attempt(shop, player, a, Number(b), command), expected, line);
    else if (kind === "copy") player.instances.push(JSON.parse(b));
    else if (kind === "set") shop.set(a, Number(b));
    else if (kind === "allow") shop.setAlsoBuys(a, b);
    else if (kind === "save") assert.equal(shop.save(), a);
    else player[kind][a] = Number(b);
  }
});

function attempt(shop, player, fault, number, command) {
  const { apply, holdings } = player;
  const twin = { id: number, item: "twin" };
  if (fault === "twin") player.holdings = () => ({ ...player, instances: [...player.instances, twin] });
  player.hasRoom = () => fault !== "full";
  player.apply = (changes) => {
    for (const change of changes) {
      if (fault === "none" || number-- !== 0) apply([change]);
      else if (fault === "throws") throw new Error("the bag is locked");
    }
  };
  let result = "error";
  try {
    result = shop.execute(JSON.parse(command)).refused ?? "ok";
  } catch (error) {
    assert.match(error.message, /the bag is locked|the trade's changes|have the id/);
  }
  Object.assign(player, { apply, holdings });
  const held = [
    ...Object.entries({ ...player.money, ...player.items }),
    ...player.instances.map((it) => [`@${it.id}`, 1]),
  ];
  return [
    result,
    held
      .flatMap(([id, count]) => (count ? `${id}=${count}` : []))
      .sort()
      .join(" "),
  ];
}

test("the manual's first program prints what it says, also as it was released", async (t) => {
  const log = t.mock.method(console, "log", () => {});
  for (const [at, root] of [process.env.ROOT, process.env.RELEASED ?? process.env.ROOT].entries()) {
    writeFileSync(`manual${at}.js`, /```js\n([^]*?)```/.exec(readFileSync(`${root}/docs/web.md`, "utf8"))[1]);
    log.mock.resetCalls();
    await import(`./manual${at}.js`);
    assert.deepEqual(log.mock.calls.at(-1).arguments, [null, { crown: 226 }]);
  }
});

test("the manual's own gear is repaired", async (t) => {
  const log = t.mock.method(console, "log", () => {});
  const page = readFileSync(`${process.env.ROOT}/docs/web.md`, "utf8");
  writeFileSync("gear.js", /## Your own gear[^]*?```js\n([^]*?)```/.exec(page)[1]);
  await import("./gear.js");
  assert.deepEqual(log.mock.calls.at(-1).arguments, [63, 10, "Biter"]);
});

test("a seed and an amount lose nothing, also in a save", () => {
  const shop = new Shop(market, { seed: 2n ** 64n - 1n });
  shop.execute({ command: "earn", amount: 10 ** 15 - 241 });
  const other = new Shop(market);
  assert.deepEqual(other.restore(shop.save()), []);
  assert.deepEqual([other.seed, other.holdings().money], [2n ** 64n - 1n, { crown: 10 ** 15 - 1 }]);
  for (const seed of [2 ** 53, -1, 0.5, 2n ** 64n, "1e3", null])
    assert.throws(() => new Shop(market, { seed }), /is no seed/);
});

test("the game's own player trades whole or not at all", () => {
  const player = wallet(20);
  const shop = new Shop(market, { seed: 0, player });
  const buy = () => shop.execute({ command: "buy", item: "rope" }).refused;
  shop.begin();
  assert.deepEqual([buy(), player.money, player.items], [null, { crown: 13 }, { rope: 1 }]);
  const [saved, { apply }] = [shop.save(), player];
  player.apply = () => shop.execute({ command: "leave" });
  assert.throws(buy, /from within its `player`'s methods/);
  Object.assign(player, { apply, hasRoom: () => false });
  assert.deepEqual([buy(), shop.save()], ["no_room", saved]);
  assert.equal(shop.execute({ command: "sell", item: "rope" }).refused, null);
  player.money.crown = 0.5;
  assert.throws(buy, /whole numbers/);
  player.money = { crowns: 9 };
  assert.throws(buy, /count it under crown/);
  player.money.crown = 1;
  assert.equal(buy(), "cannot_afford");
});

test("a player that lies or is async changes nothing, and the error says why", () => {
  const player = wallet(20);
  const [shop, { apply }] = [new Shop(market, { seed: 0, player }), player];
  shop.begin();
  const saved = shop.save();
  const onlyPays = (changes) => apply(changes.filter((it) => it.money));
  const mishaps = [
    [{ apply: onlyPays }, /has 0 of `rope` after the trade's changes, and should have 1/],
    [{ apply: () => {} }, /has 20 of `crown`/],
    [{ apply: async (changes) => apply(changes) }, /`apply` is async/],
    [{ apply: (changes) => Promise.resolve(apply(changes)) }, /`apply` is async/],
    [{ apply, hasRoom: async () => false }, /`hasRoom` is async/],
    [{ apply, hasRoom: () => {} }, /`hasRoom` gave undefined/],
  ];
  for (const [methods, message] of mishaps) {
    Object.assign(player, methods);
    assert.throws(() => shop.execute({ command: "buy", item: "rope" }), message);
    assert.deepEqual([player.money.crown, player.items.rope ?? 0, shop.save()], [20, 0, saved]);
  }
});

test("a bag can be a Map", () => {
  const items = new Map([["rope", 2]]);
  const shop = new Shop(market, { player: { holdings: () => ({ money: new Map([["crown", 5]]), items }) } });
  assert.deepEqual(shop.holdings(), { money: { crown: 5 }, items: { rope: 2 }, instances: [] });
});

test("a shop without a seed takes a fresh one", () => {
  assert.notEqual(new Shop(market).seed, new Shop(market).seed);
});

test("instances keep their traits, and a run pays its reward", async () => {
  const player = Object.assign(wallet(0), { money: { gold: 5000 } });
  const shop = new Shop(await Catalog.load("tower"), { seed: 0, player });
  shop.begin();
  shop.execute({ command: "buy_slot", shelf: "goods", slot: 1 });
  assert.deepEqual(player.instances[0].traits, shop.look().offers[0].traits);
  const before = player.money.gold;
  assert.deepEqual([shop.nextVisit().refused, player.money.gold - before], [null, 300]);
});

test("a listener may give commands, and events stay in order", () => {
  const [shop, told] = [new Shop(market), []];
  shop.subscribe(([it]) => it?.event === "bought" && shop.execute({ command: "sell", item: "rope" }));
  shop.subscribe((events) => told.push(...events.map((it) => it.event)));
  shop.begin();
  shop.execute({ command: "buy", item: "rope" });
  assert.deepEqual(told.slice(-2), ["bought", "sold"]);
});

test("mistakes are errors with fixes, and the shop goes on", async () => {
  const shop = new Shop(market);
  const mistakes = [
    [() => shop.execute({ command: "buy", item: "rop" }), /did you mean `rope`/],
    [() => shop.execute({ command: "buy", item: "rope", quantity: 1.5 }), /not a request/],
    [
      () => shop.execute(JSON.parse(`${'{"command":"basket","lines":['.repeat(999)}${"]}".repeat(999)}`)),
      /recursion/,
    ],
    [() => market.item("roep"), /did you mean `rope`/],
    [() => shop.set("dya", 1), /no variable `dya`/],
    [() => shop.set("day", NaN), /NaN/],
    [() => shop.restore(shop.save().slice(0, 30)), /cut short/],
    [() => shop.restore(undefined), /pass a string/],
    [() => shop.run("save here.txt"), /here.txt/],
    [() => new Shop(Promise.resolve(market)), /await/],
  ];
  for (const [mistake, message] of mistakes)
    assert.throws(mistake, (it) => it instanceof TradepostError && message.test(it.message));
  assert.equal(shop.begin().refused, null);
  await assert.rejects(Catalog.load("nowhere.toml"), /nowhere.toml: there is no such file/);
  const text = "format = 1\ncurrency.gold = {}\nitem.a.prise = 1";
  await assert.rejects(Catalog.from({ "shop.toml": text }), /shop.toml:3: unknown key `prise`/);
  const deep = `format = 1\ncurrency.gold = {}\npricing.ask = "${"(".repeat(5000)}1"`;
  await assert.rejects(Catalog.from({ "shop.toml": deep }), TradepostError);
});

test("a shop is read with its tables, as the command line reads it", async () => {
  writeFileSync("my items #1.csv", "id,price,data.length\nrope,6,2.5\n");
  writeFileSync(
    "own.toml",
    'format = 1\ncurrency.gold = {}\ntable.t.file = "my items #1.csv"\nvendor.v.shelf.s.items = ["*"]',
  );
  const shop = new Shop(await Catalog.load("own.toml"), { seed: 0 });
  const { price, data } = shop.catalog.item("rope");
  assert.deepEqual([price, data], [[6, 6], { length: 2.5 }]);
  assert.equal(shop.run("visit v\nlook"), tradepost(["run", "own.toml", "-", "--json"], "visit v\nlook"));
});

test("a server can import the screen's entry", async () => {
  const { Catalog } = await import("tradepost/screen");
  assert.equal((await Catalog.load("emberdeep/shop.toml")).currencies.length > 0, true);
});
