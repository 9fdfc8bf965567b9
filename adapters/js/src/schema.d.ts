// The shape of the generated model.js.

/** A field, a parameter or a result. */
export interface Value {
  name: string;
  /** A key of `NUMBERS`, or the name of an enum, a struct or a class. */
  type: string;
  /** How it is held, if not in place: behind a pointer, with a length after that, or as a string. */
  form?: "pointer" | "list" | "text" | "object";
  /** For an array that is held in place, its items. */
  items?: number;
  /** Whether a parameter may be left out. */
  optional?: boolean;
}

export interface Field extends Value {
  /** In bytes. A list's length is the next 4 after its pointer. */
  offset: number;
}

export interface Struct {
  /** In bytes. */
  size: number;
  /** For a definition, the export that writes its defaults. */
  init?: string;
  /** Whether it can hold another of its sort, and so itself. */
  nests?: boolean;
  /** For a vector such as a point, the one type of all its fields. */
  lane?: string;
  fields: Field[];
}

export interface Call {
  /** The module's export. */
  symbol: string;
  name: string;
  /** The class that it is a member of. */
  owner?: string;
  inputs: Value[];
  /** How its result comes: as the export's own, or through the parameter of that name in the C API. */
  output?: { type: string; way: "returned" | "object" | "out" | "found" | "count" | "list" | "lent"; sized?: boolean };
}

export type TypedArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | BigUint64Array;
