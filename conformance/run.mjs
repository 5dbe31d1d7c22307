// Runs a script through the C interface built for wasm32. Usage: node run.mjs WASM SHOP SEED SCRIPT

import { readFileSync } from "node:fs";

const [wasm, name, seed, script] = process.argv.slice(2);
// Some dependencies ask the host for a clock or for entropy. The rules must use neither.
const refuse = new Proxy({}, { get: (_, name) => () => { throw new Error(`${name} was called`); } });
const imports = new Proxy({}, { get: () => refuse });
const { exports: api } = (await WebAssembly.instantiate(readFileSync(wasm), imports)).instance;

// One page of our own holds the arguments. A struct is passed by its address.
let free = api.memory.grow(1) * 65536;
const bytes = () => new Uint8Array(api.memory.buffer);
const word = (at) => new DataView(api.memory.buffer).getUint32(at, true);
const put = (array) => {
  const at = free;
  bytes().set(new Uint8Array(array.buffer), at);
  free += (array.byteLength + 7) & ~7;
  return at;
};
const text = (string) => {
  const encoded = new TextEncoder().encode(string);
  return [put(encoded), encoded.length];
};
const struct = (...words) => put(new Uint32Array(words));
const out = struct(0, 0);
const read = () => bytes().slice(word(out), word(out) + word(out + 4));
const must = (status) => {
  if (status === 0) return;
  api.tradepost_message(out);
  throw new Error(new TextDecoder().decode(read()));
};

must(api.tradepost_catalog_load(struct(...text(name), 0, 0, 0, 0, 0, 0), out));
must(api.tradepost_shop_new(word(out), BigInt(seed), 1, out));
must(api.tradepost_run(word(out), struct(...text(readFileSync(script, "utf8"))), out));
process.stdout.write(read());
