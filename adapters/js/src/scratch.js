// Wasm memory for the arguments and results of a call. It is kept, so a warm call allocates none.

import { ThrongError } from "./errors.js";
import { running } from "./instance.js";

const ALIGNMENT = 8;
const LARGEST = 2 ** 31 - 16;

/** @type {{ address: number, size: number }[]} The last is in use. The others are outgrown, but may hold arguments. */
let blocks = [];
let used = 0;
/** A getter in a definition may itself call Throng. */
let depth = 0;
/** @type {unknown} */
let owner;

export function enter() {
  const wasm = running();
  if (owner !== wasm) [owner, blocks, used] = [wasm, [], 0];
  depth++;
  return wasm;
}

/** @param {ReturnType<typeof running>} wasm What `enter` gave. */
export function leave(wasm) {
  if (--depth > 0 || wasm.stopped) return;
  used = 0;
  for (const { address, size } of blocks.splice(0, blocks.length - 1)) wasm.call("deallocate", [address, size]);
}

/** Gives the address of so many bytes, with any contents, until the call ends. @param {number} bytes */
export function reserve(bytes) {
  const room = blocks.at(-1)?.size ?? -1;
  if (used + bytes > room) {
    const size = Math.max(Math.ceil((used + bytes) * 1.25), 2 ** 16);
    const address = size <= LARGEST && running().call("allocate", [size]);
    if (!address) throw new ThrongError("tooLarge", `wasm memory has no room for ${bytes} bytes`);
    blocks.push({ address, size });
    used = 0;
  }
  const address = blocks[blocks.length - 1].address + used;
  used += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
  return address;
}
