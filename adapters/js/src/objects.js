// Which wasm object each JavaScript object stands for, and when it is freed.

import { Refusal, refusal } from "./errors.js";
import { running } from "./instance.js";

/** @typedef {{ type: string, address: number, free: string, wasm: ReturnType<typeof running> }} Owned */

/** @type {WeakMap<object, Owned>} */
const owned = new WeakMap();
const collected = new FinalizationRegistry(release);

/** @param {Owned} it */
function release(it) {
  const { address } = it;
  it.address = 0;
  if (address && !it.wasm.stopped) it.wasm.call(it.free, [address]);
}

/** @param {object} object @param {string} type @param {number} address @param {string} free The export. */
export function adopt(object, type, address, free) {
  const it = { type, address, free, wasm: running() };
  owned.set(object, it);
  collected.register(object, it);
  return object;
}

/** Doing so twice does no harm. @this {object} */
export function free() {
  const it = owned.get(this);
  if (it) release(it);
}

/** @param {string} type @param {any} object */
export function addressOf(type, object) {
  const it = owned.get(object);
  if (it?.type !== type) throw refusal(object, `a ${type}`, "wrongObject");
  if (it.wasm.stopped) throw new Refusal(` was lost when ${it.wasm.stopped}`, "panic");
  if (!it.address) throw new Refusal(` is a ${type} that has been freed`, "nullPointer");
  return it.address;
}

/** @param {bigint} agent */
export const slot = (agent) => Number(agent & 0xff_ffffn);
