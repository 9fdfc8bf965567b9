// Checks the game's values, and writes them to wasm memory as the model lays them out.

import { Refusal, refusal, within } from "./errors.js";
import { running } from "./instance.js";
import { constants, structs } from "./model.js";
import { NUMBERS, arrayOf, sizeOf } from "./numbers.js";
import { reserve } from "./scratch.js";
import { SHORTHAND, isList, isObject, isPlain } from "./shorthand.js";
import { copyStrided } from "./strided.js";

/** @import { Field, Struct, TypedArray, Value } from "./schema.js" */

const encoder = new TextEncoder();

/** Of definitions that nest: how many are being written, and how many have been met since the outermost. */
let [depth, met] = [0, 0];

/** @param {string} type @param {number} address @param {unknown} value */
function write(type, address, value) {
  const struct = structs[type];
  if (!struct) {
    const checked = NUMBERS[type].check(value);
    return NUMBERS[type].store(running().view, address, checked);
  }
  const full = SHORTHAND[type]?.(value) ?? value;
  if (struct.lane) return writeVector(struct, address, full);
  if (!isObject(full) || !isPlain(full)) throw refusal(value, `a plain object of the type ${type}`);
  if (struct.init) running().exports[struct.init](address, struct.size);
  else running().bytes.fill(0, address, address + struct.size);
  if (struct.nests) descend();
  try {
    for (const key in full) writeField(fieldOf(type, key), address, full[key]);
  } finally {
    if (struct.nests) depth--;
  }
}

/** Counts a definition that can hold its own sort, since objects may form a cycle, or share lists over and over. */
function descend() {
  const { MAX_DEPTH, MAX_NESTED } = constants;
  met = depth === 0 ? 1 : met + 1;
  if (depth === MAX_DEPTH) throw new Refusal(` holds itself, or nests more than ${MAX_DEPTH} deep`, "tooLarge");
  if (met > MAX_NESTED) throw new Refusal(` makes more than ${MAX_NESTED} nested definitions in all`, "tooLarge");
  depth++;
}

/** @param {string} type @param {string} key */
function fieldOf(type, key) {
  const { fields } = structs[type];
  for (const field of fields) if (field.name === key) return field;
  throw new Refusal(`.${key} is no field of ${type}, which has ${fields.map(({ name }) => name).join(", ")}`);
}

/**
 * Every lane is needed and other keys are passed over, so an engine's own points serve.
 * @param {Struct} struct @param {number} address @param {unknown} value
 */
function writeVector({ fields }, address, value) {
  if (isList(value) ? value.length !== fields.length : !isObject(value)) {
    const names = fields.map(({ name }) => name).join(", ");
    throw refusal(value, `[${names}] or {${names}}`);
  }
  const lanes = /** @type {Record<string | number, unknown>} */ (value);
  for (let lane = 0; lane < fields.length; lane++) {
    writeField(fields[lane], address, lanes[isList(value) ? lane : fields[lane].name]);
  }
}

/** @param {Field} field @param {number} struct Its address. @param {unknown} value */
function writeField(field, struct, value) {
  const address = struct + field.offset;
  try {
    if (field.items) {
      if (!isList(value) || value.length !== field.items) throw refusal(value, `a list of ${field.items}`);
      return writeItems(field.type, address, value);
    }
    if (!field.form) return write(field.type, address, value);
    const words = value === null ? (field.form === "list" ? [0, 0] : [0]) : place(field, value);
    for (let word = 0; word < words.length; word++) running().view.setUint32(address + 4 * word, words[word], true);
  } catch (thrown) {
    throw within(`.${field.name}`, thrown);
  }
}

/** @param {string} type @param {number} address @param {ArrayLike<unknown>} items */
function writeItems(type, address, items, count = items.length) {
  let item = 0;
  try {
    for (const size = sizeOf(type); item < count; item++) write(type, address + item * size, items[item]);
  } catch (thrown) {
    throw within(`[${item}]`, thrown);
  }
}

/** Checks a typed array of numbers or vectors, and gives how many it has. @param {string} type @param {any} array */
function countIn(type, array) {
  const wanted = arrayOf(type)?.name;
  if (array[Symbol.toStringTag] !== wanted) throw refusal(array, wanted ? `a ${wanted}` : `a list of ${type}`);
  const count = array.byteLength / sizeOf(type);
  if (!Number.isInteger(count)) throw refusal(array, `of whole ${type}s`, "wrongLength");
  if (wanted === "Float32Array" && array.includes(NaN)) {
    throw within(`[${array.findIndex(Number.isNaN)}]`, refusal(NaN, "a number", "badNumber"));
  }
  return count;
}

/** @param {ArrayBufferView} array @param {number} extra Zeros to follow it. */
function placeBytes(array, extra = 0) {
  const address = reserve(array.byteLength + extra);
  running().bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  running().bytes.fill(0, address + array.byteLength, address + array.byteLength + extra);
  return address;
}

/** Records from a typed array for each field that varies. @param {string} type @param {Record<string, any>} given */
function placeColumns(type, given) {
  const { length, ...shared } = given;
  const keys = Object.keys(shared).filter((key) => ArrayBuffer.isView(shared[key]) && !fieldOf(type, key).form);
  if (keys.length === 0) throw refusal(given, "a list, or an object with typed arrays for columns");
  if (length !== undefined && !(Number.isInteger(length) && length >= 0)) {
    throw within(".length", refusal(length, "a whole number", "badNumber"));
  }
  let count = length;
  for (const key of keys) {
    try {
      const items = countIn(fieldOf(type, key).type, given[key]);
      count ??= items;
      if (length === undefined ? items !== count : items < count) {
        throw refusal(given[key], `a column of ${count} items`, "wrongLength");
      }
    } catch (thrown) {
      throw within(`.${key}`, thrown);
    }
    delete shared[key];
  }
  const stride = sizeOf(type);
  const address = reserve(Math.max(count, 1) * stride);
  write(type, address, shared);
  const { bytes } = running();
  for (let done = 1; done < count; done *= 2) {
    bytes.copyWithin(address + done * stride, address, address + Math.min(done, count - done) * stride);
  }
  for (const key of keys) {
    const [field, { buffer, byteOffset }] = [fieldOf(type, key), /** @type {TypedArray} */ (given[key])];
    const [width, to] = [sizeOf(field.type), { buffer: bytes.buffer, offset: address + field.offset, stride }];
    copyStrided({ buffer, offset: byteOffset, stride: width }, to, width, count);
  }
  return [address, count];
}

/**
 * Writes a value to scratch memory, and gives its address, and for a list its length too.
 * @param {Value} declared @param {unknown} value @returns {number[]}
 */
export function place({ type, form }, value) {
  if (form === "text") {
    if (typeof value !== "string" || value.includes("\0")) throw refusal(value, "a string with no NUL");
    return [placeBytes(encoder.encode(value), 1)];
  }
  if (form !== "list") {
    const address = reserve(sizeOf(type));
    write(type, address, value);
    return [address];
  }
  if (Array.isArray(value)) {
    const count = value.length;
    const address = reserve(count * sizeOf(type));
    writeItems(type, address, value, count);
    return [address, count];
  }
  if (ArrayBuffer.isView(value)) {
    const count = countIn(type, value);
    return [placeBytes(value), count];
  }
  const array = arrayOf(type);
  if (array || !isObject(value)) throw refusal(value, array ? `a list or a ${array.name}` : `a list of ${type}`);
  return placeColumns(type, value);
}
