import Phaser from "phaser";
import { Catalog, type Player, Shop } from "tradepost/screen";

const money: Record<string, number> = { crown: 30 };
const items: Record<string, number> = {};
const player: Player = {
  holdings: () => ({ money, items }),
  apply(changes) {
    for (const it of changes) {
      if ("money" in it) money[it.money.currency] = (money[it.money.currency] ?? 0) + it.money.amount;
      if ("items" in it) items[it.items.item] = (items[it.items.item] ?? 0) + it.items.count;
    }
  },
};
const shop = new Shop(await Catalog.load("market"), { seed: 7, player });

class Harbour extends Phaser.Scene {
  create(): void {
    const style = { font: "32px sans-serif", padding: { x: 24, y: 16 } };
    const purse = this.add.text(16, 16, "", style);
    const place = (x: number, label: string, backgroundColor: string, work: () => void): void => {
      const sign = this.add.text(x, 360, label, { ...style, backgroundColor }).setOrigin(0.5);
      sign.setInteractive({ useHandCursor: true }).on("pointerup", work);
    };
    place(420, "Go fishing", "#1f5f8b", () => shop.execute({ command: "give", item: "herring" }));
    place(860, "Visit the chandler", "#8b5a1f", () => shop.execute({ command: "visit", vendor: "chandler" }));
    const count = (): void => {
      const goods = Object.entries(items).filter(([, held]) => held > 0);
      const lines = goods.map(([id, held]) => `${String(held)} × ${shop.catalog.item(id).name}`);
      purse.setText([`${shop.catalog.format(money.crown ?? 0)} crowns`, ...lines]);
    };
    shop.subscribe(count);
    count();
  }
}

const game = new Phaser.Game({
  parent: "game",
  width: 1280,
  height: 720,
  scene: Harbour,
  transparent: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
});

const screen = document.querySelector("tradepost-shop");
if (screen) screen.shop = shop;
// Phaser also listens to the window, and would take a click on the shop for its own.
screen?.addEventListener("open", () => (game.input.enabled = false));
screen?.addEventListener("close", () => (game.input.enabled = true));
