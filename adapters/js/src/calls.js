// Turns each call of the model into a function, by the conventions at the top of throng.h.

import { Refusal, ThrongError, within } from "./errors.js";
import { calls, enums, structs } from "./model.js";
import { NUMBERS, arrayOf, sizeOf } from "./numbers.js";
import { addressOf, adopt, free } from "./objects.js";
import { ResultBuffer, read, readBytes, readList } from "./read.js";
import { enter, leave, reserve } from "./scratch.js";
import { place } from "./write.js";

/** @import { Call } from "./schema.js" */
/** @import { ListReader } from "./read.js" */

const { Status } = enums;
const ORDINARY = [Status.notFound, Status.staleHandle, Status.full];

/** @type {Map<Call, number>} The room that each list has needed, so that a warm call is made only once. */
const capacities = new Map();

/** Checks the arguments, and gives them as the export takes them. @param {Call} call @param {unknown[]} given */
function lower({ inputs }, given) {
  /** @type {(number | bigint)[]} */
  const values = [];
  let at = 0;
  try {
    for (; at < inputs.length; at++) {
      const input = inputs[at];
      if (input.form === "object") values.push(addressOf(input.type, given[at]));
      else if (input.optional && (given[at] ?? null) === null) values.push(0);
      // Wasm takes a struct by its address, even where C takes it by value.
      else if (input.form || structs[input.type]) values.push(...place(input, given[at]));
      else values.push(NUMBERS[input.type].check(given[at]));
    }
    // A getter in a later argument could have freed an object.
    for (at = 0; at < inputs.length; at++) if (inputs[at].form === "object") addressOf(inputs[at].type, given[at]);
  } catch (thrown) {
    throw within(inputs[at].name, thrown);
  }
  return values;
}

/** The library's refusal, in JavaScript's names. @param {number} status @param {string} message */
function refused(status, message) {
  const camel = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const word = Object.keys(Status).find((key) => Status[key] === status);
  return new Refusal(message.replace(/\bThrong([A-Z][\w.]*)/g, (_, name) => camel(name)), word);
}

/**
 * @param {ReturnType<typeof enter>} wasm @param {Call} call @param {unknown[]} given
 * @param {ListReader} reader @param {unknown} room @returns {unknown}
 */
function perform(wasm, call, given, reader, room) {
  const values = lower(call, given);
  const { type = "u32", way, sized } = call.output ?? {};
  if (way === "returned" && !structs[type]) return wasm.call(call.symbol, values);

  const size = way === "object" || way === "lent" ? 4 : sizeOf(type);
  const capacity = way === "list" ? (capacities.get(call) ?? 16) : 1;
  // The output after `out` is a count, or the message of a call that makes an object.
  const second = reserve(structs.Message.size);
  const out = reserve(size * capacity);
  if (way === "returned") {
    wasm.call(call.symbol, [out, ...values]);
    return read(type, out);
  }
  if (way) values.push(out);
  if (sized) values.push(size);
  if (way === "list") values.push(capacity);
  if (way === "list" || way === "lent" || way === "object") values.push(second);

  const status = wasm.call(call.symbol, values);
  const count = wasm.view.getUint32(second, true);
  if (status === Status.ok) {
    if (way === "list") return reader(type, out, count, room);
    if (way === "lent") return reader(type, wasm.view.getUint32(out, true), count, room);
    return way ? read(way === "object" ? "u32" : type, out) : true;
  }
  if (status === Status.shortBuffer && way === "list") {
    capacities.set(call, Math.ceil(count * 1.25));
    try {
      return perform(wasm, call, given, reader, room);
    } catch (thrown) {
      capacities.delete(call);
      throw thrown;
    }
  }
  if (ORDINARY.includes(status)) {
    if (way === "list" || way === "lent") return reader(type, out, 0, room);
    if (way === "found") return undefined;
    if (!way) return false;
    if (way === "count") return 0;
    if (type === "handle" || type === "u64") return 0n;
  }
  throw refused(status, wasm.text(way === "object" ? second : wasm.call("throng_message", [values[0]])));
}

/** @param {Call} call @param {unknown[]} given @param {ListReader} [reader] For a method that takes a buffer. */
function invoke(call, given, reader) {
  const wasm = enter();
  try {
    const room = reader && given.splice(1, 1)[0];
    if (reader) ResultBuffer.check(room);
    if (given.length > call.inputs.length) {
      const names = call.inputs.slice(call.inputs[0]?.type === call.owner ? 1 : 0).map(({ name }) => name);
      throw new Refusal(`there are too many arguments for (${names.join(", ")})`);
    }
    return perform(wasm, call, given, reader ?? readList, room);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    const name = call.name === "new" ? `new ${call.owner}` : call.owner ? `${call.owner}.${call.name}` : call.name;
    throw new ThrongError(thrown.status, `${name}: ${thrown.text}`);
  } finally {
    leave(wasm);
  }
}

/** @param {string | undefined} owner @param {string} name */
function find(owner, name) {
  return /** @type {Call} */ (calls.find((call) => call.owner === owner && call.name === name));
}

/** @param {string} name */
export function defineFunction(name) {
  const call = find(undefined, name);
  return (/** @type {unknown[]} */ ...given) => invoke(call, given);
}

/** @param {string} type */
export function defineClass(type) {
  /** @param {object} object @param {Call} call @param {unknown[]} given */
  const make = (object, call, given) => adopt(object, type, Number(invoke(call, given)), find(type, "free").symbol);
  const Class = class {
    /** @param {unknown[]} given */
    constructor(...given) {
      make(this, find(type, "new"), given);
    }
  };
  /** @param {object} holder @param {string} name @param {(this: object, ...given: unknown[]) => unknown} value */
  const define = (holder, name, value) =>
    Object.defineProperty(holder, name, { value, writable: true, configurable: true });
  /** @param {Call} call @param {string} suffix @param {ListReader} [reader] */
  const method = (call, suffix, reader) =>
    define(Class.prototype, call.name + suffix, function (...given) {
      return invoke(call, [this, ...given], reader);
    });

  for (const call of calls.filter(({ owner, name }) => owner === type && name !== "new")) {
    const { type: item = "", way, sized } = call.output ?? {};
    if (call.name === "free") define(Class.prototype, "free", free);
    else if (way !== "object") method(call, "");
    else define(Class, call.name, (...given) => make(Object.create(Class.prototype), call, given));
    if (way !== "list" && way !== "lent") continue;
    method(call, "Into", readList);
    if (!sized && !arrayOf(item)) method(call, "Bytes", readBytes);
  }
  return Object.defineProperty(Class, "name", { value: type });
}
