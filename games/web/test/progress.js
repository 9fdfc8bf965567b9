// Leaves the island as players do, with no warning and no waiting, and checks what comes back. `.ci/run web` sets it up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchProfile, serve, setting } from "./browser.js";
import { Player } from "./player.js";

/** Each takes about ten seconds, so CI asks for fewer. */
const LEAVINGS = Number(process.env.THRONG_LEAVINGS ?? 10);
const RARER = Math.ceil(LEAVINGS / 5);
const ROUNDS = { reload: LEAVINGS, close: LEAVINGS, crash: RARER, quit: RARER };
const MOST_SECONDS_LOST = 5;
const ISLAND = "Throng - Island";

const address = await serve(setting("PAGE"));

/** @typedef {{ state: string, seconds: number }} Moment What `Games.run` gave after a frame, and the play until then. */

const stepOf = (state = "") => parseInt(state);

/**
 * Runs in the page, and notes each moment in `localStorage`, where it outlives the page.
 * @param {string} sitting The key to note them under.
 */
async function noteMoments(sitting) {
  const { games } = await import(String(new URL("main.js", location.href)));
  const request = requestAnimationFrame;
  /** @type {Moment[]} */
  const moments = [];
  let before = 0;
  window.requestAnimationFrame = (frame) =>
    request((time) => {
      frame(time);
      const [state, last] = [games.run(), moments.at(-1)];
      if (!state || state === last?.state) return;
      // Real time, which the game's never exceeds, but for the stalls of a busy machine, in which nobody plays.
      moments.push({ state, seconds: last ? last.seconds + Math.min(time - before, 500) / 1000 : 0 });
      before = time;
      localStorage.setItem(sitting, JSON.stringify(moments));
    });
}

/**
 * @param {Player} player
 * @param {string} sitting
 * @returns {Promise<Moment[]>} The latest first.
 */
function momentsOf(player, sitting) {
  return player.page.evaluate((sitting) => JSON.parse(localStorage.getItem(sitting) ?? "[]").reverse(), sitting);
}

/**
 * Enters the island from the menu, and returns the state in which play began.
 * @param {Player} player
 * @param {string} sitting
 */
async function enterIsland(player, sitting) {
  await player.reach("Throng");
  await player.page.evaluate(noteMoments, sitting);
  await player.press("ArrowLeft", "ArrowLeft", "Enter");
  await player.reach(ISLAND);
  return (await momentsOf(player, sitting)).at(-1)?.state;
}

/**
 * Gathers and then walks until the sitting has lasted this long, and is still walking at the end.
 * @param {Player} player
 * @param {string} sitting
 * @param {number} seconds
 */
async function play(player, sitting, seconds) {
  const hasLasted = (/** @type {number} */ share) => async () =>
    (await momentsOf(player, sitting))[0].seconds >= seconds * share;
  await player.press("Space");
  await player.expect("it has gathered", hasLasted(0.7));
  await player.page.keyboard.down("wad"[Math.floor(Math.random() * 3)]);
  await player.expect("it has walked", hasLasted(1));
}

/** @param {import("playwright-core").BrowserContext} profile */
async function openTab(profile) {
  const player = new Player(await profile.newPage());
  // A software GPU would take nine tenths of the time, and page.js checks the pictures.
  await player.page.addInitScript(() => {
    const calls = ["drawArrays", "drawArraysInstanced", "drawElementsInstanced"];
    calls.forEach((call) => Object.assign(WebGL2RenderingContext.prototype, { [call]() {} }));
  });
  await player.page.goto(address);
  return player;
}

/** @type {Record<string, (player: Player) => Promise<Player>>} Each gives the player back at a fresh page. */
const WAYS_OUT = {
  async reload(player) {
    await player.page.reload();
    await Promise.all([..."wad"].map((key) => player.page.keyboard.up(key)));
    return player;
  },
  async close(player) {
    await player.page.close();
    return openTab(player.page.context());
  },
  async crash(player) {
    const tools = await player.page.context().newCDPSession(player.page);
    await Promise.all([player.page.waitForEvent("crash"), void tools.send("Page.crash").catch(() => {})]);
    return WAYS_OUT.close(player);
  },
  /** The tab is closed while the island's whole state is being written. */
  async quit(player) {
    await player.press("Escape", "ArrowUp", "Enter");
    return WAYS_OUT.close(player);
  },
};

for (const [way, rounds] of Object.entries(ROUNDS)) {
  test(`a ${way} at any moment loses at most five seconds of the island, a newcomer's too`, async (test) => {
    let player = await openTab(await launchProfile(test));
    await enterIsland(player, "0");
    const losses = [];
    for (let round = 0; round < rounds; round++) {
      // Every third sitting is longer than what may be lost, so that losing a whole one fails.
      await play(player, `${round}`, (round % 3 ? 0 : MOST_SECONDS_LOST + 0.5) + Math.random() * 2);
      await sleep(Math.random() * 250);
      player = await WAYS_OUT[way](player);

      const state = await enterIsland(player, `${round + 1}`);
      const played = await momentsOf(player, `${round}`);
      // A tab may end between storing a frame and noting it.
      const kept = stepOf(state) > stepOf(played[0].state) ? played[0] : played.find((moment) => moment.state === state);
      assert.ok(kept, `it came back at ${state}, and was played from ${played.at(-1)?.state} to ${played[0].state}`);
      losses.push(played[0].seconds - kept.seconds);
    }
    test.diagnostic(`seconds lost: ${losses.map((loss) => loss.toFixed(2)).join(", ")}`);
    assert.ok(Math.max(...losses) <= MOST_SECONDS_LOST);
  });
}

test("two tabs lose nothing, and neither does a slip on Restart", async (test) => {
  const profile = await launchProfile(test);
  const pause = async (/** @type {Player} */ player, /** @type {string} */ sitting) => {
    await player.press("Escape");
    await player.reach(`${ISLAND} - Paused`);
    return (await momentsOf(player, sitting))[0].state;
  };
  const older = await openTab(profile);
  await enterIsland(older, "older");
  await play(older, "older", 1);
  const left = await pause(older, "older");

  const newer = await openTab(profile);
  assert.equal(await enterIsland(newer, "newer"), left);
  await play(newer, "newer", 2);
  const latest = await pause(newer, "newer");
  await newer.press("ArrowDown", "Enter");
  await newer.reach(`${ISLAND} - Paused - Start anew?`);
  await newer.press("Enter");

  await older.press("ArrowUp", "Enter");
  await older.reach("Throng");
  await WAYS_OUT.reload(older);
  assert.equal(await enterIsland(older, "again"), latest);
  await older.quit(ISLAND);

  await newer.press("Escape");
  await newer.reach("Throng");
});
