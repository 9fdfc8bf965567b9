// The one type of exception, and messages that name the field and the value.

export class ThrongError extends Error {
  /** @param {string} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "ThrongError";
    this.status = status;
  }
}

/** A bad value on its way out of the definition that holds it. Its path is built then, to cost good input nothing. */
export class Refusal {
  /** @param {string} complaint What follows the path. @param {string} status */
  constructor(complaint, status = "invalid") {
    this.text = complaint;
    this.status = status;
  }
}

/** @param {unknown} value @returns {string} */
function show(value, depth = 0) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const sort = value.constructor?.name ?? "Object";
  if ("length" in value && (sort !== "Array" || Number(value.length) > 8)) return `${sort}(${value.length})`;
  if (depth > 1 || (sort !== "Array" && sort !== "Object")) return sort;
  if (Array.isArray(value)) return `[${value.map((item) => show(item, depth + 1)).join(", ")}]`;
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item, depth + 1)}`).join(", ")}}`;
}

/** @param {unknown} value @param {string} rule @param {string} [status] */
export function refusal(value, rule, status) {
  return new Refusal(` is ${show(value)}, but must be ${rule}`, status);
}

/** Puts a step before a refusal's path. @param {string} step @param {unknown} thrown */
export function within(step, thrown) {
  if (thrown instanceof Refusal) thrown.text = step + thrown.text;
  return thrown;
}
