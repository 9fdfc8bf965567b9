// Moves one field between an array of records and a column.

/** @typedef {{ buffer: ArrayBufferLike, offset: number, stride: number }} Strided In bytes. */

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
  const [source, target, sourceStep, targetStep] = [units(from), units(to), from.stride / unit, to.stride / unit];
  for (let lane = 0; lane < width / unit; lane++) {
    for (let item = 0; item < count; item++) target[item * targetStep + lane] = source[item * sourceStep + lane];
  }
}
