const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;

/** The positions of the values from lowest to highest, by radix sort. Sorting is most of the cost of a summary. */
export function orderOf(values: Float32Array): Uint32Array {
  const { length } = values;
  const bits = new Int32Array(values.buffer, values.byteOffset, length);
  const keys = new Uint32Array(length);
  let [order, sorted] = [new Uint32Array(length), new Uint32Array(length)];
  for (let i = 0; i < length; i++) {
    keys[i] = bits[i] ^ ((bits[i] >> 31) | 0x80000000);
    order[i] = i;
  }
  const starts = new Uint32Array(DIGITS + 1);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    starts.fill(0);
    for (let i = 0; i < length; i++) starts[((keys[i] >>> shift) & (DIGITS - 1)) + 1]++;
    for (let digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < length; i++) sorted[starts[(keys[order[i]] >>> shift) & (DIGITS - 1)]++] = order[i];
    [order, sorted] = [sorted, order];
  }
  return order;
}

/** The quantile of values whose order is known, interpolated as `quantile` does. */
export function quantileIn(values: Float32Array, order: Uint32Array, share: number): number {
  const position = share * (order.length - 1);
  const [below, above] = [values[order[Math.floor(position)]], values[order[Math.ceil(position)]]];
  return below + (position % 1) * (above - below);
}
