// Copies results out of wasm memory. Nothing that the game is given points into it, so nothing can go stale.

import { refusal, within } from "./errors.js";
import { running } from "./instance.js";
import { structs } from "./model.js";
import { NUMBERS, arrayOf, sizeOf } from "./numbers.js";
import { copyStrided } from "./strided.js";

/** @typedef {(type: string, address: number, count: number, room?: any) => unknown} ListReader */

export class ResultBuffer {
  #buffer = new ArrayBuffer(0);

  /** @param {unknown} given */
  static check(given) {
    if (!(given instanceof ResultBuffer)) throw within("buffer", refusal(given, "a ResultBuffer"));
  }

  /** So many bytes or more: of `room`, or new. @param {ResultBuffer | undefined} room @param {number} bytes */
  static take(room, bytes) {
    if (!room) return new ArrayBuffer(bytes);
    if (room.#buffer.byteLength < bytes) room.#buffer = new ArrayBuffer(Math.ceil(bytes / 8) * 16);
    return room.#buffer;
  }
}

/** A number, or a record as a plain object. @param {string} type @param {number} address @returns {unknown} */
export function read(type, address) {
  if (!structs[type]) return NUMBERS[type].load(running().view, address);
  /** @type {Record<string, unknown>} */
  const record = {};
  for (const { name, type: inner, offset, form, items } of structs[type].fields) {
    if (!form) record[name] = items ? readItems(inner, address + offset, items) : read(inner, address + offset);
  }
  return record;
}

/** @type {ListReader} */
function readItems(type, address, count) {
  return Array.from({ length: count }, (_, item) => read(type, address + item * sizeOf(type)));
}

/** The list as it lies in memory. @param {string} type @param {number} address @param {number} count */
export function readBytes(type, address, count, room = undefined) {
  const length = count * sizeOf(type);
  const bytes = new Uint8Array(ResultBuffer.take(room, length), 0, length);
  bytes.set(running().bytes.subarray(address, address + length));
  return bytes;
}

/** A typed array for each field. @type {ListReader} */
function readColumns(type, address, count, room) {
  // Each column starts at a multiple of 8 bytes.
  const [stride, padded] = [sizeOf(type), Math.ceil(count / 8) * 8];
  const buffer = ResultBuffer.take(room, padded * stride);
  /** @param {string} part @param {number} offset In the record. @returns {object} */
  const columns = (part, offset) => {
    const [Column, width] = [arrayOf(part), sizeOf(part)];
    if (!Column) {
      return Object.fromEntries(structs[part].fields.map((it) => [it.name, columns(it.type, offset + it.offset)]));
    }
    const from = { buffer: running().bytes.buffer, offset: address + offset, stride };
    copyStrided(from, { buffer, offset: offset * padded, stride: width }, width, count);
    return new Column(buffer, offset * padded, (count * width) / Column.BYTES_PER_ELEMENT);
  };
  return { length: count, ...columns(type, 0) };
}

/** A typed array, or else records: as columns if there is `room` for them, and as objects if not. @type {ListReader} */
export function readList(type, address, count, room) {
  const Items = arrayOf(type);
  if (!Items) return (room ? readColumns : readItems)(type, address, count, room);
  const { buffer, length } = readBytes(type, address, count, room);
  return new Items(buffer, 0, length / Items.BYTES_PER_ELEMENT);
}
