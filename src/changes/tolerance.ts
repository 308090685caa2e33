import type { Row, Value } from "../../analysis/artifacts/types.ts";

/** Artifacts hold six significant digits, and another version of Node may round the last of them the other way. */
const RELATIVE = 2e-5;
/** Replicates stop at a gradient of 1e-6, which leaves an error in proportion to a quantity's spread, not its size. */
const OF_SPREAD = 1e-4;
const ABSOLUTE = 1e-6;

export const TOLERANCE = `${RELATIVE.toExponential()} of a number, plus ${OF_SPREAD.toExponential()} of its standard error (in a table, of its column's standard deviation), plus ${ABSOLUTE.toExponential()}; counts and text must be equal`;

/** Whether two fields differ by no more than arithmetic on another machine could explain. */
export function agree(a: unknown, b: unknown, spread = 0): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((x, i) => agree(x, b[i], spread));
  if (typeof a !== "number" || typeof b !== "number" || (Number.isInteger(a) && Number.isInteger(b))) return a === b;
  return Math.abs(a - b) <= RELATIVE * Math.max(Math.abs(a), Math.abs(b)) + OF_SPREAD * spread + ABSOLUTE;
}

/** The fields in which `found` is not `expected`. Only the expected value has a say in the tolerance. */
export function differingFields(expected: Value, found: Value): (keyof Value)[] {
  const fields = ["value", "se", "mcse", "range", "unit"] as const;
  return fields.filter((field) => !agree(expected[field], found[field], expected.se));
}

function spreadOf(rows: Row[], field: string): number {
  const numbers = rows.map((row) => row[field]).filter((cell) => typeof cell === "number");
  const mean = numbers.reduce((sum, x) => sum + x, 0) / numbers.length;
  return Math.sqrt(numbers.reduce((sum, x) => sum + (x - mean) ** 2, 0) / numbers.length) || 0;
}

/** The cells in which two tables differ, row against row. A row that one of them lacks differs in every field. */
export function* differingCells(expected: Row[], found: Row[]): Generator<{ row: number; field: string }> {
  const spreads = new Map<string, number>();
  for (let row = 0; row < Math.max(expected.length, found.length); row++) {
    for (const field of Object.keys({ ...expected[row], ...found[row] })) {
      const [a, b] = [expected[row]?.[field], found[row]?.[field]];
      if (a === b) continue;
      if (!spreads.has(field)) spreads.set(field, spreadOf(expected, field));
      if (!agree(a, b, spreads.get(field))) yield { row, field };
    }
  }
}
