// Starts, plays and pauses each game by touch alone, at a phone's size. `.ci/run web` sets it up.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve, setting } from "./browser.js";
import { DENSITY, Fingers, SIDEWAYS, UPRIGHT, middleOf } from "./fingers.js";

const [address, browser] = await Promise.all([serve(setting("PAGE")), launch(`--force-device-scale-factor=${DENSITY}`)]);
after(() => browser.close());

/**
 * @param {Fingers} player
 * @param {string} game
 * @param {string} entry
 */
async function start(player, game, entry) {
  await player.tapButton(game, entry);
  await player.reach(`Throng - ${game}`);
  await player.settle();
}

/**
 * Pauses, sees that the game stands still, and leaves it.
 * @param {Fingers} player
 * @param {string} game
 */
async function pauseAndLeave(player, game) {
  await player.look(`phone-${game}`);
  await player.expect("a tap pauses", async () => {
    // In survivors a level-up may come first, and its card is then taken.
    const { buttons } = await player.read();
    if ((await player.page.title()) === `Throng - ${game} - Paused`) return true;
    const button = buttons.find(({ label }) => label === "II") ?? buttons.at(0);
    if (button) await player.tap(middleOf(button.place));
  });
  const { step } = await player.read();
  await player.look(`phone-${game}-paused`);
  assert.ok(step > 0);
  assert.equal((await player.read()).step, step);
  await player.tapButton("Save and quit to menu");
  await player.reach("Throng");
}

/**
 * Holds the stick to the right until the camera has followed the hero there.
 * @param {Fingers} player
 */
async function walk(player) {
  const [before] = (await player.read()).camera;
  await player.touch("touchStart", [80, 220]);
  await player.touch("touchMove", [140, 220]);
  await player.expect("the stick walks", async () => (await player.read()).camera[0] > before + 8);
}

/**
 * Spreads two fingers to twice their gap.
 * @param {Fingers} player
 */
async function pinch(player) {
  const zoom = async () => (await player.read()).camera[2];
  const before = await zoom();
  await player.drag([[200, 180], [260, 180]], [[170, 180], [290, 180]]);
  assert.ok(Math.abs((await zoom()) / before - 2) < 0.05, "a pinch doubles the zoom");
}

test("upright, survivors and holdout are started, played and paused by touch", async (test) => {
  const player = await Fingers.pickUp(browser, test, UPRIGHT);
  await player.page.goto(address);
  await player.reach("Throng");
  await player.look("phone-menu");

  await start(player, "Holdout", "Siege");
  await player.tapButton("×", "Wall");
  const gold = await player.stat("Gold");
  // A whole ring, which costs more than the town can earn meanwhile.
  await player.drag([[60, 160]], [[300, 400]]);
  await player.expect("a drag buys a wall", async () => (await player.stat("Gold")) < gold - 10);
  await player.tapButton("Army");
  await player.find("Patrol");
  await pauseAndLeave(player, "Holdout");

  await start(player, "Survivors", "Play");
  await walk(player);
  // The thumb stays on the stick.
  await player.touch("touchStart", [140, 220], await player.find("+1,000"));
  await player.touch("touchEnd");
  await player.expect("a second finger adds enemies", async () => (await player.stat("Swarm")) > 900);
  await pauseAndLeave(player, "Survivors");
  assert.deepEqual(player.errors, []);
});

test("on its side, defense and the island are started, played and paused by touch", async (test) => {
  const player = await Fingers.pickUp(browser, test, SIDEWAYS);
  await player.page.goto(address);
  await player.reach("Throng");
  await player.look("phone-menu-sideways");

  await start(player, "Defense", "Campaign");
  await player.look("phone-hints");
  await player.tapButton("×");
  assert.equal(await player.has("×"), false);
  await player.tapButton("Archer");
  await player.tap([230, 140]);
  await player.expect("a tap builds", async () => (await player.stat("Defenders")) === 1);
  await player.tap([230, 140]);
  const gold = await player.stat("Gold");
  await player.tapButton("Upgrade");
  await player.expect("the upgrade is paid for", async () => (await player.stat("Gold")) < gold);
  await pauseAndLeave(player, "Defense");

  await start(player, "Island", "Play");
  await walk(player);
  await player.touch("touchEnd");
  await pinch(player);
  await pauseAndLeave(player, "Island");
  assert.deepEqual(player.errors, []);
});
