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
  const digitBits = length < 2048 ? 8 : 11;
  const mask = (1 << digitBits) - 1;
  const starts = new Uint32Array(mask + 2);
  for (let shift = 0; shift < 32; shift += digitBits) {
    starts.fill(0);
    for (let i = 0; i < length; i++) starts[((keys[i] >>> shift) & mask) + 1]++;
    for (let digit = 1; digit <= mask; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < length; i++) sorted[starts[(keys[order[i]] >>> shift) & mask]++] = order[i];
    [order, sorted] = [sorted, order];
  }
  return order;
}

/** The mean and standard deviation. Loops that only ever meet one kind of array are several times as fast. */
export function momentsOf(values: Float32Array): [mean: number, deviation: number] {
  let [sum, squares] = [0, 0];
  for (let k = 0; k < values.length; k++) sum += values[k];
  const mean = sum / values.length;
  for (let k = 0; k < values.length; k++) squares += (values[k] - mean) * (values[k] - mean);
  return [mean, Math.sqrt(squares / (values.length - 1))];
}

/** The quantile of values whose order is known, interpolated as `quantile` does. */
export function quantileIn(values: Float32Array, order: Uint32Array, share: number): number {
  const position = share * (order.length - 1);
  const [below, above] = [values[order[Math.floor(position)]], values[order[Math.ceil(position)]]];
  return below + (position % 1) * (above - below);
}
