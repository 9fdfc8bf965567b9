// Someone with a phone, who has no keys and no mouse.

import assert from "node:assert/strict";
import { Player } from "./player.js";

/** @typedef {[x: number, y: number]} Point In CSS pixels. */

/** A small phone, less its browser's bars. */
export const UPRIGHT = { width: 360, height: 600 };
export const SIDEWAYS = { width: 640, height: 320 };
/** Pixels to a CSS pixel. The browser must be launched with it too, or a canvas is told its size without it. */
export const DENSITY = 2;
/** The least side of a button, in CSS pixels. */
const TARGET = 44;

/**
 * @param {number[]} place A button's left, top, width and height.
 * @returns {Point}
 */
export function middleOf([left, top, width, height]) {
  return [left + width / 2, top + height / 2];
}

export class Fingers extends Player {
  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").CDPSession} screen
   */
  constructor(page, screen) {
    super(page);
    this.screen = screen;
  }

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {import("node:test").TestContext} test
   * @param {{ width: number, height: number }} viewport
   */
  static async pickUp(browser, test, viewport) {
    const context = await browser.newContext({ viewport, deviceScaleFactor: DENSITY, isMobile: true, hasTouch: true });
    test.after(() => context.close());
    const page = await context.newPage();
    return new Fingers(page, await context.newCDPSession(page));
  }

  /**
   * What the page tells of its last frame.
   * @param {string[]} labels The HUD's figures that are wanted.
   * @returns {Promise<{ buttons: { label: string, place: number[] }[], stats: number[], camera: number[], step: number }>}
   */
  read(...labels) {
    return this.page.evaluate(async (labels) => {
      const { games } = await import(String(new URL("main.js", location.href)));
      return {
        buttons: games.buttons().map((/** @type {{ label: string, place: Float32Array }} */ { label, place }) => ({ label, place: [...place] })),
        stats: labels.map((label) => parseInt(games.stat(label))),
        camera: [...(games.camera() ?? [])],
        step: parseInt(games.run()),
      };
    }, labels);
  }

  /** @param {string} label */
  async stat(label) {
    return (await this.read(label)).stats[0];
  }

  /** @param {string} label */
  async has(label) {
    return (await this.read()).buttons.some((button) => button.label === label);
  }

  /** Waits until the game has seen the touches so far, and has laid out what they did. */
  settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Point[]} points Every finger that is down; at the end, none.
   */
  touch(type, ...points) {
    return this.screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  /** @param {Point} point */
  async tap(point) {
    await Promise.all([this.touch("touchStart", point), this.touch("touchEnd")]);
    await this.settle();
  }

  /**
   * @param {Point[]} from One point for each finger.
   * @param {Point[]} to
   */
  async drag(from, to) {
    await this.touch("touchStart", ...from);
    await this.touch("touchMove", ...to);
    await this.touch("touchEnd");
    await this.settle();
  }

  /**
   * Waits for a button, and returns its middle. All that are shown with it must be whole and as large as a finger.
   * @param {string} label
   * @returns {Promise<Point>}
   */
  async find(label) {
    await this.expect(`there is a button "${label}"`, () => this.has(label));
    const [{ buttons }, { width, height }] = [await this.read(), this.page.viewportSize() ?? UPRIGHT];
    for (const { label, place: [left, top, across, down] } of buttons) {
      const isWhole = left >= 0 && top >= 0 && left + across <= width && top + down <= height;
      assert.ok(isWhole && Math.min(across, down) > TARGET - 0.1, `"${label}" is at ${[left, top, across, down]}`);
    }
    return middleOf(buttons.find((button) => button.label === label)?.place ?? []);
  }

  /** @param {string[]} labels */
  async tapButton(...labels) {
    for (const label of labels) await this.tap(await this.find(label));
  }
}
