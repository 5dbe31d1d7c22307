import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Catalog, Shop, TradepostError } from "tradepost";
import { inRoot, scripts, tradepost } from "./support.mjs";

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

test("the manual's first program prints what it says", async (t) => {
  const [, program] = /```js\n([^]*?)```/.exec(readFileSync(inRoot("docs/web.md"), "utf8"));
  writeFileSync("manual.js", program);
  const log = t.mock.method(console, "log", () => {});
  await import("./manual.js");
  assert.deepEqual(log.mock.calls.at(-1).arguments, [null, { crown: 226 }]);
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
  const shop = new Shop(market, { player });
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

test("instances keep their traits, and a run pays its reward", async () => {
  const player = Object.assign(wallet(0), { money: { gold: 5000 } });
  const shop = new Shop(await Catalog.load("tower"), { player });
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
  writeFileSync("my items #1.csv", "id,price\nrope,6\n");
  writeFileSync(
    "own.toml",
    'format = 1\ncurrency.gold = {}\ntable.t.file = "my items #1.csv"\nvendor.v.shelf.s.items = ["*"]',
  );
  const shop = new Shop(await Catalog.load("own.toml"));
  assert.equal(shop.run("visit v\nlook"), tradepost(["run", "own.toml", "-", "--json"], "visit v\nlook"));
});

test("a server can import the screen's entry", async () => {
  const { Catalog } = await import("tradepost/screen");
  assert.equal((await Catalog.load("emberdeep/shop.toml")).currencies.length > 0, true);
});
