// Short ways to write some structs. Each function gives the struct in full, and leaves what it does not know.

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isObject = (value) => typeof value === "object" && value !== null && !isList(value);

/** @param {unknown} value @returns {value is ArrayLike<unknown>} */
export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** @type {Record<string, ((value: unknown) => unknown) | undefined>} */
export const SHORTHAND = {
  Color: (value) => (Array.isArray(value) && value.length === 3 ? [...value, 255] : value),
  Damage: (value) => (typeof value === "number" ? { amount: value } : value),
  Steering: (value) => (typeof value === "string" ? { mode: value } : value),

  Target(value) {
    if (typeof value === "bigint") return { agent: value };
    return isList(value) || (isObject(value) && "x" in value) ? { point: value } : value;
  },

  Selection(value) {
    if (value === "all") return {};
    if (typeof value === "bigint") return { scope: "one", agent: value };
    if (isList(value)) return { scope: "list", agents: value };
    // An object of a class, such as a Set of handles, has no keys and would otherwise select everyone.
    if (!isObject(value) || !isPlain(value)) return value;
    if ("form" in value) return { scope: "inside", shape: value };
    const scope = "agent" in value ? "one" : "agents" in value ? "list" : "shape" in value ? "inside" : "all";
    return { scope, byProgress: "progress" in value, ...value };
  },
};

/** Whether it is a literal, of this realm or another. @param {object} value */
export function isPlain(value) {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
