// Moves one field between an array of records and a column.

/** @typedef {{ buffer: ArrayBufferLike, offset: number, stride: number }} Strided In bytes. */

/**
 * Apart, so that it is optimised on its own.
 * @param {Int32Array | Uint8Array} source @param {number} sourceStep
 * @param {Int32Array | Uint8Array} target @param {number} targetStep @param {number} lane
 */
function copyLane(source, sourceStep, target, targetStep, lane) {
  for (let from = lane, to = lane, end = source.length; from < end; from += sourceStep, to += targetStep) {
    target[to] = source[from];
  }
}

/**
 * It copies bits and not numbers, so that one loop serves every type and boxes nothing.
 * @param {Strided} from @param {Strided} to @param {number} width Bytes in an item. @param {number} count
 */
export function copyStrided(from, to, width, count) {
  const unit = (from.offset | from.stride | to.offset | to.stride | width) % 4 === 0 ? 4 : 1;
  const Units = unit === 4 ? Int32Array : Uint8Array;
  /** @param {Strided} side */
  const units = ({ buffer, offset, stride }) =>
    new Units(/** @type {ArrayBuffer} */ (buffer), offset, count && ((count - 1) * stride + width) / unit);
  const [source, target] = [units(from), units(to)];
  for (let lane = 0; lane < width / unit; lane++) copyLane(source, from.stride / unit, target, to.stride / unit, lane);
}
