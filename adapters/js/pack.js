// Builds the wasm module and the package's tarball: node pack.js [--dev] [--out FOLDER] [-- CARGO_ARGUMENT...]

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const RELEASE = ["lto=true", "codegen-units=1", "strip=true"];
const LICENCES = ["LICENSE-APACHE", "LICENSE-MIT"];
const here = fileURLToPath(new URL(".", import.meta.url));
const root = resolve(here, "../..");

/** @type {(command: string, words: string[]) => string} */
const run = (command, words) =>
  execFileSync(command, words, { cwd: here, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1e8 });

const { values, positionals } = parseArgs({
  options: { dev: { type: "boolean" }, out: { type: "string", default: resolve(root, "target/js") } },
  allowPositionals: true,
});
const messages = run("cargo", [
  ...["build", "--lib", "--package", "throng-c", "--target", TARGET, "--message-format=json-render-diagnostics"],
  ...["--config", `target.${TARGET}.rustflags=['-Ctarget-feature=+simd128']`],
  ...(values.dev ? [] : ["--release", ...RELEASE.map((setting) => `--config=profile.release.${setting}`)]),
  ...positionals,
]);
const built = messages.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
copyFileSync(built.find((file) => file.endsWith("throng_c.wasm")), resolve(here, "src/throng.wasm"));

const out = resolve(values.out);
mkdirSync(out, { recursive: true });
// npm follows no symbolic link.
for (const name of LICENCES) copyFileSync(resolve(root, name), resolve(here, name));
// On Windows only a shell can start npm. The folder goes by the environment, where it needs no quotes.
const env = { ...process.env, npm_config_pack_destination: out };
console.log(resolve(out, execSync("npm pack --silent", { cwd: here, encoding: "utf8", env }).trim()));
for (const name of LICENCES) rmSync(resolve(here, name));
