import * as screen from "../../wasm/screen.js";
import { choose } from "../engine.js";
import { ShopElement } from "./element.js";

export * from "../index.js";
export type { Settings } from "./settings.js";
export { ShopElement };

declare global {
  interface HTMLElementTagNameMap {
    "tradepost-shop": ShopElement;
  }
}

choose(screen, new URL("../../wasm/screen_bg.wasm", import.meta.url));
if ("customElements" in globalThis && !customElements.get("tradepost-shop")) {
  customElements.define("tradepost-shop", ShopElement);
}
