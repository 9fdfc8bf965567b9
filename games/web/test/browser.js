// A headless Chromium, and a static server on loopback for it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} A module's type is left out, as many servers do. */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
/** The smallest window that shows the interface at its own size. A software GPU pays for every pixel. */
export const VIEWPORT = { width: 960, height: 600 };

/** @param {string} name An environment variable that must be set. */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; see .ci/stages/78-web.sh`);
  return value;
}

/** @param {string[]} flags */
export function launch(...flags) {
  return chromium.launch({ executablePath: setting("CHROMIUM"), args: [...FLAGS, ...flags] });
}

/**
 * A newcomer's browser with a tiny window, whose storage is on a disk until the test ends. Those of `launch` keep theirs
 * in memory.
 * @param {import("node:test").TestContext} test
 */
export async function launchProfile(test) {
  const options = { executablePath: setting("CHROMIUM"), args: FLAGS, viewport: { width: 320, height: 200 } };
  const profile = await chromium.launchPersistentContext("", options);
  test.after(() => profile.close());
  return profile;
}

/**
 * Serves a flat folder until the process ends, and returns its address.
 * @param {string} folder
 * @param {(name: string, bytes: Buffer, response: import("node:http").ServerResponse) => unknown} send
 */
export async function serve(folder, send = (_, bytes, response) => response.end(bytes)) {
  const server = createServer(async (request, response) => {
    const name = basename(request.url ?? "") || "index.html";
    const bytes = await readFile(join(folder, name)).catch(() => undefined);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    if (bytes) send(name, bytes, response);
    else response.writeHead(404).end();
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}
