// The sorts of number: how each is checked, stored and loaded.

import { refusal } from "./errors.js";
import { enums, structs } from "./model.js";

/**
 * @typedef {object} NumberType
 * @property {{ new (buffer: ArrayBuffer, offset: number, length: number): import("./schema.js").TypedArray,
 *   BYTES_PER_ELEMENT: number, name: string }} Array
 * @property {(value: any) => any} check Gives it as wasm takes it, or throws.
 * @property {(view: DataView, address: number, checked: any) => void} store
 * @property {(view: DataView, address: number) => unknown} load
 */

/** @param {number} least @param {number} most @returns {NumberType["check"]} */
const whole = (least, most) => (value) => {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw refusal(value, `a whole number from ${least} to ${most}`, "badNumber");
};

/** @type {NumberType} */
const u8 = {
  Array: Uint8Array,
  check: whole(0, 2 ** 8 - 1),
  store: (view, address, value) => view.setUint8(address, value),
  load: (view, address) => view.getUint8(address),
};

/** @type {NumberType} */
const u32 = {
  Array: Uint32Array,
  check: whole(0, 2 ** 32 - 1),
  store: (view, address, value) => view.setUint32(address, value, true),
  load: (view, address) => view.getUint32(address, true),
};

/** @type {NumberType} */
const u64 = {
  Array: BigUint64Array,
  check(value) {
    const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
    if (isWhole && value >= 0 && value <= 0xffff_ffff_ffff_ffffn) return BigInt(value);
    throw refusal(value, "a bigint from 0 to 2^64 - 1, or a whole number under 2^53", "badNumber");
  },
  store: (view, address, value) => view.setBigUint64(address, value, true),
  load: (view, address) => view.getBigUint64(address, true),
};

/** @type {Record<string, NumberType>} */
export const NUMBERS = {
  u8,
  u32,
  u64,
  u16: {
    Array: Uint16Array,
    check: whole(0, 2 ** 16 - 1),
    store: (view, address, value) => view.setUint16(address, value, true),
    load: (view, address) => view.getUint16(address, true),
  },
  f32: {
    Array: Float32Array,
    check(value) {
      if (typeof value !== "number" || Number.isNaN(value)) throw refusal(value, "a number", "badNumber");
      if (Number.isFinite(Math.fround(value)) || !Number.isFinite(value)) return value;
      throw refusal(value, "within the range of a 32-bit float", "badNumber");
    },
    store: (view, address, value) => view.setFloat32(address, value, true),
    load: (view, address) => view.getFloat32(address, true),
  },
  flag: {
    ...u8,
    check(value) {
      if (typeof value === "boolean") return Number(value);
      throw refusal(value, "true or false");
    },
    load: (view, address) => view.getUint8(address) !== 0,
  },
  // JavaScript's bit operators give signed results, so `~PLAYER` and `1 << 31` are negative.
  mask: { ...u32, check: whole(-(2 ** 31), 2 ** 32 - 1) },
  count: { ...u64, load: (view, address) => Number(view.getBigUint64(address, true)) },
  handle: {
    ...u64,
    check(value) {
      if (typeof value === "bigint") return u64.check(value);
      throw refusal(value, "a handle, which is a bigint");
    },
  },
};

for (const [name, numbers] of Object.entries(enums)) {
  const words = new Map(Object.entries(numbers).map(([word, number]) => [number, word]));
  NUMBERS[name] = {
    ...u32,
    check(value) {
      if (typeof value === "string" && Object.hasOwn(numbers, value)) return numbers[value];
      throw refusal(value, `one of "${Object.keys(numbers).join('", "')}"`, "badEnum");
    },
    load: (view, address) => words.get(view.getUint32(address, true)),
  };
}

/** In bytes. @param {string} type */
export function sizeOf(type) {
  return structs[type]?.size ?? NUMBERS[type].Array.BYTES_PER_ELEMENT;
}

/** The typed array for a list of numbers or of vectors. Records have none. @param {string} type */
export function arrayOf(type) {
  return /** @type {NumberType | undefined} */ (NUMBERS[structs[type]?.lane ?? type])?.Array;
}
