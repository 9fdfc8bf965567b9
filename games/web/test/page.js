// Plays the page as a player does. `.ci/run web` sets it up.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve, setting } from "./browser.js";
import { Player } from "./player.js";

// Colours of games/shell/src/widgets/theme.rs.
const [GOLD, GREEN, RED] = [0xffcc54, 0x7cdc70, 0xff786e];
/** @type {import("./player.js").Area} The middle of the picture, where there is no HUD. */
const WORLD = [380, 200, 300, 240];

const folder = setting("PAGE");
const [address, browser] = await Promise.all([serve(folder), launch()]);
after(() => browser.close());

/**
 * @param {Player} player
 * @param {string} title
 */
async function seeWorld(player, title) {
  await player.reach(`Throng - ${title}`);
  await player.expect(`${title} is a picture`, async () => new Set(await player.look(title, WORLD)).size >= 6);
}

/**
 * Holds a key until the world has scrolled.
 * @param {Player} player
 * @param {string} key
 */
async function walk(player, key) {
  const before = await player.look("before-walking", WORLD);
  await player.page.keyboard.down(key);
  await player.expect("walking scrolls the world", async () => {
    const now = await player.look("walked", WORLD);
    return now.filter((pixel, place) => pixel !== before[place]).length > now.length / 12;
  });
  await player.page.keyboard.up(key);
}

/**
 * @param {Player} player
 * @param {RegExp} words
 */
async function read(player, words) {
  await player.page.getByText(words).waitFor({ state: "visible" });
  assert.equal(await player.page.locator("progress").isVisible(), false);
}

test("a bar shows the download, and then the four games are played by keys", async (test) => {
  const player = await Player.arrive(browser, test);
  let sendTheRest = () => {};
  const halting = await serve(folder, (name, bytes, response) => {
    const sent = name.endsWith(".wasm") ? bytes.length >> 1 : bytes.length;
    response.write(bytes.subarray(0, sent));
    if (sent < bytes.length) sendTheRest = () => void response.end(bytes.subarray(sent));
    else response.end();
  });
  await player.page.goto(halting, { waitUntil: "commit" });
  const position = () => player.page.locator("progress").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.position);
  await player.expect("the bar is half full", async () => Math.abs((await position()) - 0.5) < 0.01);
  await player.look("loading");
  sendTheRest();
  await player.reach("Throng");
  await player.see("menu", [280, 0, 400, 90], GOLD, 5000);

  await player.press("Enter");
  await seeWorld(player, "Survivors");
  await walk(player, "d");
  await player.press("Space", "F3");
  await player.see("profiler", [660, 58, 290, 60], GREEN, 1000);
  await player.press("F3");
  await player.quit("Throng - Survivors");

  await player.press("ArrowRight", "Enter");
  await seeWorld(player, "Defense");
  await player.quit("Throng - Defense");

  await player.press("ArrowRight", "Enter");
  await seeWorld(player, "Island");
  await walk(player, "w");
  await player.quit("Throng - Island");

  await player.press("ArrowRight", "Enter");
  await seeWorld(player, "Holdout");

  await player.page.evaluate(() => document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  await read(player, /took the graphics away/);
  assert.deepEqual(player.errors, []);
});

test("a browser that refuses storage gets the menu, with a warning", async (test) => {
  const player = await Player.arrive(browser, test);
  await player.page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
  // The page's time stands still, so that the warning waits for a slow machine.
  await player.page.addInitScript(() => (performance.now = () => 1000));
  await player.page.goto(address);
  await player.reach("Throng");
  await player.see("no-storage", [160, 100, 640, 100], RED, 300);
});

test("a missing module gets a sentence", async (test) => {
  const player = await Player.arrive(browser, test);
  await player.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await player.page.goto(address);
  await read(player, /games_bg\.wasm: the server answered 404/);
});

test("a browser without WebGL2 gets a sentence", async (test) => {
  const old = await launch("--disable-webgl2");
  const player = await Player.arrive(old, test);
  test.after(() => old.close());
  await player.page.goto(address);
  await read(player, /These games need WebGL2/);
  await player.look("no-webgl2");
  assert.deepEqual(player.errors, []);
});

test("a gamepad starts a game, walks and pauses, and sound comes out", async (test) => {
  const player = await Player.arrive(browser, test);
  const { page } = player;
  page.on("console", (message) => /audio/i.test(message.text()) && player.errors.push(message.text()));
  // A made-up gamepad, and a meter on all that is sent to the speaker.
  await page.addInitScript(`
    globalThis.pad = { index: 0, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [pad, null];
    globalThis.peak = 0;
    globalThis.AudioContext = class extends AudioContext {
      meter = new AnalyserNode(this, { fftSize: 32768 });
      samples = new Float32Array(32768);
      reading = setInterval(() => {
        this.meter.getFloatTimeDomainData(this.samples);
        peak = Math.max(peak, ...this.samples);
      }, 200);
      get destination() {
        this.meter.connect(super.destination);
        return this.meter;
      }
    };`);
  const tap = async (/** @type {number} */ button, /** @type {string} */ title) => {
    await page.evaluate(`pad.buttons[${button}].pressed = true`);
    await player.reach(title);
    await page.evaluate(`pad.buttons[${button}].pressed = false`);
  };
  await page.goto(address);
  await page.locator("#cover").waitFor({ state: "hidden" });
  await player.press("x");
  await tap(0, "Throng - Survivors");
  await seeWorld(player, "Survivors");
  const before = await player.look("before-the-stick", WORLD);
  await page.evaluate("pad.axes[0] = 1");
  await player.expect("the stick scrolls the world", async () => {
    const now = await player.look("stick", WORLD);
    return now.filter((pixel, place) => pixel !== before[place]).length > now.length / 12;
  });
  await tap(9, "Throng - Survivors - Paused");
  await player.expect("the menu clicks", () => player.press("ArrowDown").then(() => page.evaluate("peak > 0.02")));
});
