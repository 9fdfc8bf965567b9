// Someone at the page. Nothing depends on the machine's speed: each check is tried until it holds or its time is up.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { setting } from "./browser.js";

const PATIENCE_MS = 180_000;
/** The smallest window that shows the interface at its own size. A software GPU pays for every pixel. */
const VIEWPORT = { width: 960, height: 600 };

/** @typedef {[left: number, top: number, width: number, height: number]} Area */

export class Player {
  /** @type {string[]} Console errors and uncaught exceptions. */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  /**
   * A player with storage of their own, who leaves when the test ends.
   * @param {import("playwright-core").Browser} browser
   * @param {import("node:test").TestContext} test
   */
  static async arrive(browser, test) {
    const context = await browser.newContext({ viewport: VIEWPORT });
    test.after(() => context.close());
    return new Player(await context.newPage());
  }

  /**
   * @param {string} what
   * @param {() => Promise<unknown>} holds
   */
  async expect(what, holds) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const held = await holds();
      assert.deepEqual(this.errors, [], `while waiting until ${what}`);
      if (held) return;
      if (Date.now() > deadline) {
        await this.look("failure");
        assert.fail(`it never came true that ${what}; see failure.png`);
      }
      await sleep(250);
    }
  }

  /** @param {string} title */
  reach(title) {
    return this.expect(`the title is "${title}"`, async () => (await this.page.title()) === title);
  }

  /** @param {string[]} keys Each is seen by a frame of its own. */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    }
  }

  /** @param {string} title Of the game. */
  async quit(title) {
    await this.press("Escape");
    await this.reach(`${title} - Paused`);
    await this.press("ArrowUp", "Enter");
    await this.reach("Throng");
  }

  /**
   * Takes a screenshot, and returns the pixels of an area as 0xRRGGBB.
   * @param {string} name
   * @param {Area} area
   */
  async look(name, [left, top, width, height] = [0, 0, 0, 0]) {
    const png = PNG.sync.read(await this.page.screenshot({ path: join(setting("SCREENSHOTS"), `${name}.png`) }));
    const pixel = (/** @type {number} */ place) => (top + Math.floor(place / width)) * png.width + left + (place % width);
    return Array.from({ length: width * height }, (_, place) => png.data.readUIntBE(pixel(place) * 4, 3));
  }

  /**
   * Waits until an area has at least `count` pixels of just that colour.
   * @param {string} name
   * @param {Area} area
   * @param {number} colour
   * @param {number} count
   */
  see(name, area, colour, count) {
    const shows = async () => (await this.look(name, area)).filter((pixel) => pixel === colour).length >= count;
    return this.expect(`"${name}" is shown`, shows);
  }

  /**
   * The seed and the steps of a stored game, read from the browser's storage itself.
   * @param {string} file
   */
  async saved(file) {
    const start = await this.page.evaluate(async (name) => {
      const done = (/** @type {IDBRequest} */ request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("throng"));
      const bytes = await done(database.transaction("files").objectStore("files").get(name));
      database.close();
      return bytes && /** @type {number[]} */ ([...bytes.slice(0, 64)]);
    }, file);
    if (!start) return undefined;
    // After the tag and the version come two short strings, the seed, the version of the rules and the steps.
    const bytes = start.slice(12);
    const skipString = () => bytes.splice(0, 1 + bytes[0]);
    /** @returns {number} */
    const varint = () => (bytes[0] < 128 ? bytes.shift() : bytes.shift() - 128 + 128 * varint());
    skipString();
    skipString();
    const [seed, , steps] = [varint(), varint(), varint()];
    return { seed, steps };
  }
}
