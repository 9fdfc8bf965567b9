// Plays the battle and the four games in the browser and natively, compares their hashes, and times the battle.
// `.ci/run web` sets it up. With THRONG_ENFORCE_SPEED set, a browser that is too slow fails it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { launch, serve, setting } from "./browser.js";

const [ENEMIES, STEPS] = [5000, 600];
const GAME_STEPS = 1200;
/** The best of this many interleaved rounds counts. In the first, the browser is still optimising. */
const ROUNDS = 3;
const MAX_SLOWDOWN = 3;

/**
 * @param {string} program In the folder of native programs.
 * @param {(string | number)[]} words
 * @returns {{ hash: string, milliseconds: number, simd: string }}
 */
function native(program, ...words) {
  return JSON.parse(execFileSync(join(setting("NATIVE"), program), words.map(String), { encoding: "utf8" }));
}

const probe = setting("PROBE");
const [address, browser] = await Promise.all([serve(dirname(probe)), launch()]);
try {
  const page = await browser.newPage();
  await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(address);
  const module = await page.evaluateHandle(
    async (file) => (await WebAssembly.instantiate(await (await fetch(file)).arrayBuffer())).instance.exports,
    basename(probe),
  );
  /** @type {(name: string, ...numbers: number[]) => Promise<{ hash: string, milliseconds: number }>} */
  const inBrowser = (name, ...numbers) =>
    module.evaluate(
      (exports, { name, numbers }) => {
        const start = performance.now();
        const hash = BigInt.asUintN(64, /** @type {Function} */ (exports[name])(...numbers));
        return { hash: hash.toString(16).padStart(16, "0"), milliseconds: performance.now() - start };
      },
      { name, numbers },
    );

  let [bestNative, bestBrowser] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const [here, there] = [native("examples/battle", ENEMIES, STEPS), await inBrowser("battle", ENEMIES, STEPS)];
    assert.equal(there.hash, here.hash, "the battle's hash");
    if (round === 0) console.log(`ok: the battle gives ${here.hash} with ${here.simd} and in the browser`);
    [bestNative, bestBrowser] = [Math.min(bestNative, here.milliseconds), Math.min(bestBrowser, there.milliseconds)];
  }
  for (const [place, game] of ["survivors", "defense", "island", "holdout"].entries()) {
    const { hash } = native("throng", "play", game, "--headless", "--json", "--steps", GAME_STEPS);
    assert.equal((await inBrowser("game", place, GAME_STEPS)).hash, hash, `the hash of ${game}`);
    console.log(`ok: ${game} gives ${hash} on both`);
  }

  const slowdown = bestBrowser / bestNative;
  console.log(`the battle takes ${bestBrowser.toFixed(0)} ms in the browser and ${bestNative} ms on one native thread: ${slowdown.toFixed(2)}×`);
  assert.ok(!process.env.THRONG_ENFORCE_SPEED || slowdown <= MAX_SLOWDOWN, `that is over ${MAX_SLOWDOWN}×`);
} finally {
  await browser.close();
}
