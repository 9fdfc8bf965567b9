// A headless Chromium, and a static server on loopback for it.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

/** The type of wasm is left out, as many servers do. */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

/** An environment variable that must be set. */
export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set; see docs/javascript.md and .ci/stages/79-js.sh`);
  return process.env[name];
}

export function launch() {
  return chromium.launch({ executablePath: setting("CHROMIUM"), args: FLAGS });
}

/** Serves a folder until the process ends, and returns its address. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const file = join(folder, new URL(request.url, "http://127.0.0.1").pathname);
    const bytes = await readFile(file).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}
