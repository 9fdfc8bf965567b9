// The installed package in Chromium. It runs in the folder that `.ci/run js` makes, outside the project.

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { build, createServer } from "vite";
import { launch, serve, setting } from "./browser.js";

const ENEMY_GREEN = [0x73, 0xb8, 0x61];
const MAX_DRAW_CALLS = 4;

const input = ["test/common-scene.html", "index.html", "examples/phaser.html", "examples/pixi.html"];
await build({ logLevel: "error", build: { rolldownOptions: { input: input.map((page) => resolve(page)) } } });
const [plain, bundled, browser] = await Promise.all([serve("."), serve("dist"), launch()]);
after(() => browser.close());

/** Runs in the page, and notes how many WebGL draw calls each frame makes. */
function countDrawCalls() {
  let calls = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of Object.keys(prototype).filter((key) => /^draw(Arrays|Elements|Range)/.test(key))) {
      const draw = prototype[name];
      prototype[name] = function (...given) {
        calls++;
        return draw.apply(this, given);
      };
    }
  }
  globalThis.drawCalls = [];
  const frame = () => {
    globalThis.drawCalls.push(calls);
    calls = 0;
    requestAnimationFrame(frame);
  };
  frame();
}

/** Opens a page, and fails the test if anything is logged on it. */
async function open(context, address, isExpected = () => false) {
  const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
  page.setDefaultTimeout(120_000);
  const logged = [];
  page.on("console", (message) => isExpected(message) || logged.push(message.text()));
  page.on("pageerror", (error) => {
    logged.push(error.stack);
    console.error(error);
    page.close();
  });
  context.after(() => page.close());
  await page.addInitScript(countDrawCalls);
  await page.goto(address);
  return { page, assertQuiet: () => assert.deepEqual(logged, []) };
}

/** Keeps a screenshot, and gives the share of it that is enemies. */
async function shoot(page, name) {
  const { data } = PNG.sync.read(await page.screenshot({ path: join(setting("SCREENSHOTS"), `${name}.png`) }));
  let green = 0;
  for (let at = 0; at < data.length; at += 4) green += ENEMY_GREEN.every((it, lane) => data[at + lane] === it);
  return green / (data.length / 4);
}

async function givesHash(context, address, isExpected) {
  const { page, assertQuiet } = await open(context, `${address}test/common-scene.html`, isExpected);
  assert.equal(await page.locator("output:not(:empty)").textContent(), setting("COMMON_HASH"));
  assertQuiet();
}

test("a plain script gives Rust's hash", (context) => givesHash(context, plain));

test("Vite's bundle gives Rust's hash", (context) => givesHash(context, bundled));

test("Vite's development server gives Rust's hash", async (context) => {
  const options = { server: { host: "127.0.0.1" }, optimizeDeps: { entries: input[0] } };
  const server = await (await createServer({ logLevel: "error", ...options })).listen();
  context.after(() => server.close());
  await givesHash(context, server.resolvedUrls.local[0], (message) => message.text().startsWith("[vite] connect"));
});

for (const [way, address] of Object.entries({ plain, bundled })) {
  test(`the manual's listing shows its enemies, ${way}`, async (context) => {
    const { page, assertQuiet } = await open(context, `${address}index.html`);
    await page.waitForFunction(() => document.title === "10000 enemies" && globalThis.drawCalls.length > 10);
    assert.ok((await shoot(page, `manual-${way}`)) > 0.05);
    assertQuiet();
  });
}

for (const engine of ["phaser", "pixi"]) {
  test(`the ${engine} example plays, in a few draw calls`, async (context) => {
    const { page, assertQuiet } = await open(context, `${bundled}examples/${engine}.html`);
    await page.waitForFunction(() => /^\d{4,5} zombies, \d{3,} kills/.test(document.title));
    await page.mouse.move(700, 300);
    await page.mouse.down();
    const pressed = await page.evaluate(() => globalThis.drawCalls.length);
    await page.waitForFunction((frames) => globalThis.drawCalls.length > frames + 5, pressed);
    const most = Math.max(...(await page.evaluate(() => globalThis.drawCalls)));
    const share = await shoot(page, engine);
    context.diagnostic(`at most ${most} draw calls a frame; ${(100 * share).toFixed(0)}% of the picture is enemies`);
    assert.ok(most >= 1 && most <= MAX_DRAW_CALLS);
    assert.ok(share > 0.05);
    assertQuiet();
  });
}
