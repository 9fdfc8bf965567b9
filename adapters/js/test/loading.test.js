import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { World, init } from "throng2d";

test("loading says what is wrong, and may be tried again", async () => {
  assert.throws(() => new World(), /await init\(\) first/);
  await assert.rejects(init("missing.wasm"), /cannot load Throng's wasm from missing.wasm: .*ENOENT/);
  await assert.rejects(init(Uint8Array.of(1, 2, 3)), /cannot load Throng's wasm from that source/);
  await init(await readFile(new URL(import.meta.resolve("throng2d/throng.wasm"))));
  const world = new World();
  await init();
  assert.equal(world.step(), true);
});
