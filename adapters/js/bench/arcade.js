// The largest crowd whose step fits a 60 Hz frame, in Throng and in Phaser's Arcade physics, in one browser run.
// docs/javascript.md has the method. It fails under the floor.

import { fileURLToPath } from "node:url";
import { launch, serve } from "../test/browser.js";

const FRAME_MILLISECONDS = 1000 / 60;
const FLOOR = 50;
/** The search ends when a crowd that fits and one that does not are within this ratio. */
const PRECISION = 1.03;
/** Sizes of a node of Arcade's tree, which its documentation advises tuning. The fastest is used. */
const NODE_SIZES = [4, 8, 16, 32, 64];

const [address, browser] = await Promise.all([serve(fileURLToPath(new URL("..", import.meta.url))), launch()]);
const page = await browser.newPage();
await page.goto(`${address}bench/arcade.html`);

const measure = (...given) => page.evaluate(async (given) => (await import("./crowds.js")).measure(...given), given);

/** The best of three tries counts, since noise only slows. */
async function fits(engine, count, options) {
  for (let attempt = 0; attempt < 3; attempt++) {
    const { milliseconds } = await measure(engine, count, options);
    if (milliseconds <= FRAME_MILLISECONDS) return true;
    if (milliseconds > 2 * FRAME_MILLISECONDS) break;
  }
  return false;
}

async function largest(engine, options) {
  let [fitting, over] = [0, 500];
  while (await fits(engine, over, options)) [fitting, over] = [over, 2 * over];
  if (fitting === 0) throw new Error(`${engine} cannot step ${over} in a frame`);
  while (over / fitting > PRECISION) {
    const middle = Math.round(Math.sqrt(fitting * over));
    if (await fits(engine, middle, options)) fitting = middle;
    else over = middle;
  }
  const { milliseconds, pace, deepBefore, deepAfter } = await measure(engine, fitting, options, true);
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  console.log(
    `${engine}: ${fitting} enemies, ${milliseconds.toFixed(1)} ms a step, at ${percent(pace)} of their speed; ` +
      `deep overlaps fell from ${percent(deepBefore)} to ${percent(deepAfter)}`,
  );
  if (!(pace > 0.5 && deepAfter < deepBefore / 2)) throw new Error(`${engine}'s crowd did not chase and separate`);
  return fitting;
}

try {
  const tuned = [];
  for (const maxEntries of [...NODE_SIZES, ...NODE_SIZES]) {
    tuned.push({ maxEntries, ...(await measure("arcade", 3000, { maxEntries })) });
  }
  const [{ maxEntries }] = tuned.sort((a, b) => a.milliseconds - b.milliseconds);
  console.log(`Chromium ${browser.version()}; Arcade is fastest with maxEntries ${maxEntries}`);
  const rival = await largest("arcade", { maxEntries });
  const ratio = (await largest("throng")) / rival;
  console.log(`Throng holds ${ratio.toFixed(1)} times as many; the floor is ${FLOOR}`);
  if (ratio < FLOOR) process.exitCode = 1;
} finally {
  await browser.close();
}
