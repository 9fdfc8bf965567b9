// Loads the games under a bar and starts them, or says in a sentence why it cannot.

import { Files } from "./files.js";
import { watchGamepads } from "./gamepads.js";
import init, { Games } from "./games.js";
import { Speaker } from "./speaker.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** @param {string} sentence Shown in place of the games. */
function giveUp(sentence) {
  message.textContent = sentence;
  bar.hidden = true;
  cover.hidden = false;
  document.title = "Throng";
}

/** Fetches the module, moving the bar as it comes. */
async function download() {
  const response = await fetch(new URL("games_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`games_bg.wasm: the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.byteLength;
      stream.enqueue(chunk);
    },
  });
  // With its type set here, it is compiled while it arrives, whatever the server calls it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Games} games */
function listen(games) {
  // The run is stored every second anyway. These add the last moment, if the browser gives them the time.
  document.addEventListener("visibilitychange", () => document.hidden && games.save());
  addEventListener("pagehide", () => games.save());
  // F3 is the profiler here, and not the browser's search.
  addEventListener("keydown", (event) => event.key === "F3" && event.preventDefault(), { capture: true });
  // eframe would take a finger for a mouse's press, a frame before it hears of the touch.
  canvas.addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.stopImmediatePropagation(), { capture: true });
  if (matchMedia("(pointer: coarse)").matches) games.expect_touch();
  addEventListener("error", (event) => giveUp(`The games have stopped (${event.message}). Reload the page.`));
  canvas.addEventListener("webglcontextlost", () => {
    games.close();
    games.stop();
    giveUp("The browser took the graphics away, so the run was left as on quitting. Reload the page.");
  });
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return giveUp("These games need WebGL2, which this browser lacks or has turned off.");
  }
  try {
    const [files] = await Promise.all([Files.open(), init({ module_or_path: download() })]);
    const games = await Games.start(canvas, files);
    files.onFailure = (problem) => games.warn(problem);
    if (!files.canStore) games.warn("This browser lets the page store nothing, so saves and scores will be lost.");
    games.setSpeaker(new Speaker());
    watchGamepads(games);
    listen(games);
    cover.hidden = true;
    canvas.focus();
    return games;
  } catch (error) {
    const hint = error instanceof WebAssembly.CompileError ? " They need a browser with WebAssembly SIMD." : "";
    giveUp(`The games could not start (${error instanceof Error ? error.message : error}).${hint}`);
  }
}

/** The running games, if they could start. */
export const games = await start();
