// Writes the protocol's types from the engine's own schema.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { initSync, protocol_schema } from "../wasm/studio.js";

initSync({ module: readFileSync("wasm/studio_bg.wasm") });
const bannerComment = "// Generated from `tradepost schema --protocol`.";
const types = await compile(JSON.parse(protocol_schema()), "Call", {
  bannerComment,
  additionalProperties: false,
});
writeFileSync("src/protocol.ts", types);
