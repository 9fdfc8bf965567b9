// The running wasm module: loading it, calling it, and reaching its memory.

import { ThrongError } from "./errors.js";

/** @typedef {{ [symbol: string]: (...values: (number | bigint)[]) => number }} Exports */

const decoder = new TextDecoder();

class Instance {
  /** Why it takes no more calls, or "". A trap runs no destructors, so nothing in it can be trusted after one. */
  stopped = "";
  /** The message of the panic that is about to trap. */
  panic = "";
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.exports = /** @type {Exports} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /** All of memory. Growth empties it, so it is never kept across a call, nor given to the game. */
  get bytes() {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.memory.buffer);
      this.#view = new DataView(this.memory.buffer);
    }
    return this.#bytes;
  }

  /** As `bytes`. */
  get view() {
    void this.bytes;
    return this.#view;
  }

  /** The UTF-8 from `address` to `end`, or else to a NUL. @param {number} address */
  text(address, end = this.bytes.indexOf(0, address)) {
    return decoder.decode(this.bytes.subarray(address, end));
  }

  /** @param {string} symbol @param {(number | bigint)[]} values */
  call(symbol, values) {
    try {
      return this.exports[symbol](...values) >>> 0;
    } catch (trap) {
      const cause = this.panic ? `a bug in Throng: ${this.panic}` : `it ran out of memory, or trapped (${trap})`;
      this.stopped = `the wasm module stopped in ${symbol}: ${cause}. Await init() again, and make new objects`;
      loading = undefined;
      throw new ThrongError("panic", this.stopped);
    }
  }
}

/** @type {Instance | undefined} */
let latest;
/** @type {Promise<void> | undefined} */
let loading;

export function running() {
  if (!latest) throw new ThrongError("invalid", "Throng is not loaded: await init() first");
  if (latest.stopped) throw new ThrongError("panic", latest.stopped);
  return latest;
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string | URL | BufferSource | WebAssembly.Module} source @param {(address: string | URL) => unknown} read */
async function load(source, read) {
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    const code = /** @type {BufferSource} */ (isAddress ? await read(source) : source);
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    /** @param {number} text @param {number} length */
    const panicked = (text, length) => (made.panic = made.text(text >>> 0, (text >>> 0) + length));
    const host = { milliseconds: () => performance.now(), panicked };
    /** @type {Instance} */
    const made = new Instance((await WebAssembly.instantiate(module, { host })).exports);
    made.exports.start();
    latest = made;
  } catch (cause) {
    loading = undefined;
    throw new ThrongError("invalid", `cannot load Throng's wasm from ${isAddress ? source : "that source"}: ${cause}`);
  }
}

/** @param {(address: string | URL) => unknown} read Gives the bytes at an address. */
export function initWith(read) {
  /** @param {string | URL | BufferSource | WebAssembly.Module} source */
  return (source = new URL("./throng.wasm", import.meta.url)) => (loading ??= load(source, read));
}

export const init = initWith(download);
