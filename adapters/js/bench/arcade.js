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

const measure = (trial) => page.evaluate(async (trial) => (await import("./crowds.js")).measure(trial), trial);

/** The best of three tries counts, since noise only slows. */
async function fits(trial) {
  for (let attempt = 0; attempt < 3; attempt++) {
    const { milliseconds } = await measure(trial);
    if (milliseconds <= FRAME_MILLISECONDS) return true;
    if (milliseconds > 2 * FRAME_MILLISECONDS) break;
  }
  return false;
}

/** `guess` only shortens the search. */
async function largest(trial, guess) {
  let [fitting, over] = [0, Infinity];
  for (let count = guess; over / fitting > PRECISION; ) {
    if (count < 100) throw new Error(`${trial.engine} cannot step 100 in a frame`);
    if (await fits({ ...trial, count })) fitting = count;
    else over = count;
    count = Math.round(over === Infinity ? 1.5 * fitting : fitting === 0 ? over / 1.5 : Math.sqrt(fitting * over));
  }
  const { gain, deepBefore, deepAfter } = await measure({ ...trial, count: fitting, checked: true });
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  console.log(
    `  ${trial.engine}: ${fitting} enemies. They came ${gain.toFixed(0)} nearer, ` +
      `and deep overlaps went from ${percent(deepBefore)} to ${percent(deepAfter)}`,
  );
  // Arcade's bodies sink into each other when they are pressed, and it is let off that.
  const isApart = deepAfter < deepBefore / 2 || (trial.engine === "arcade" && trial.scene === "press");
  if (!(gain > 0 && isApart)) throw new Error(`${trial.engine}'s crowd did not chase and separate`);
  return fitting;
}

async function compare(scene) {
  const tuned = [];
  for (const maxEntries of [...NODE_SIZES, ...NODE_SIZES]) {
    tuned.push({ maxEntries, ...(await measure({ engine: "arcade", scene, count: 2000, maxEntries })) });
  }
  const [{ maxEntries }] = tuned.sort((a, b) => a.milliseconds - b.milliseconds);
  console.log(`${scene}, in which Arcade is fastest with maxEntries ${maxEntries}:`);
  const rival = await largest({ engine: "arcade", scene, maxEntries }, 3000);
  const ratio = (await largest({ engine: "throng", scene }, FLOOR * rival)) / rival;
  console.log(`  Throng holds ${ratio.toFixed(1)} times as many; the floor is ${FLOOR}`);
  if (ratio < FLOOR) process.exitCode = 1;
}

try {
  console.log(`Chromium ${browser.version()}`);
  for (const scene of ["press", "march"]) await compare(scene);
} finally {
  await browser.close();
}
