// The types of the part of the package that the C API does not describe.

import type { ColorInput, Damage, PointInput, Selection, Shape, Status } from "./index.js";
import type { SteeringInput, SteeringMode, TargetInput } from "./index.js";
import type { TypedArray } from "./schema.js";

/**
 * Loads the wasm module, which all else needs. A second call does nothing, unless the module has since stopped.
 * @param source Where `throng.wasm` is, or its contents. By default it is beside this file.
 */
export function init(source?: string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module): Promise<void>;

/** A refused call. It has changed nothing, unless `status` is "panic". */
export class ThrongError extends Error {
  readonly status: Status;
}

/**
 * Room for the results of `Into` and `Bytes` methods. It grows as needed, and is no part of wasm memory: its arrays
 * change only when it is passed to another call.
 */
export class ResultBuffer { #private; }

/** A number that stays the same for an agent's life and is then reused, to index the game's own arrays. */
export function slot(agent: bigint): number;

/** A list of records with no object for each: a field is a typed array with every item's value, or one for all. */
export type ColumnsInput<Item> = { length?: number } & { [Key in keyof Item]?: Item[Key] | TypedArray };

/** A colour, whose alpha may be left out of a list. */
export type ColorLike = ColorInput | readonly [number, number, number];
/** Damage, or only its amount. */
export type DamageLike = Damage | number;
/** A steering, or only its mode. */
export type SteeringLike = SteeringInput | SteeringMode;
/** A target, an agent or a point. */
export type TargetLike = TargetInput | bigint | PointInput;
/** Everyone, one agent, a list, those that touch a shape, or a selection whose `scope` may be left to follow. */
export type SelectionLike = "all" | bigint | readonly bigint[] | BigUint64Array | Shape | Selection;
