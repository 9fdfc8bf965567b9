// Someone at the page. Nothing depends on the machine's speed: each check is tried until it holds or its time is up.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { VIEWPORT, setting } from "./browser.js";

const PATIENCE_MS = 180_000;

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
}
