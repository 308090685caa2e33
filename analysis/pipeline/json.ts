import { ReportError } from "../core/errors.ts";

/** JSON that keeps infinities and NaN, and refuses what would come back as something else. */
export function encode(data: unknown): string {
  return JSON.stringify(data, function (this: Record<string, unknown>, key, value: unknown) {
    if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
    const original = this[key];
    const kind = Object.prototype.toString.call(original).slice(8, -1);
    if (!["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(kind)) {
      throw new ReportError({
        message: `Its result holds a ${kind} at "${key}".`,
        hint: "Return only numbers, text, flags, plain arrays and plain objects.",
      });
    }
    return value;
  });
}

export function decode<Data>(text: string): Data {
  if (!text.includes('"$number"')) return JSON.parse(text);
  return JSON.parse(text, (_, value) => (typeof value?.$number === "string" ? Number(value.$number) : value));
}

/** Studies share one copy of their inputs, so a change made by one would reach others, depending on scheduling. */
export function deepFreeze<Data>(data: Data): Data {
  if (typeof data !== "object" || data === null || Object.isFrozen(data)) return data;
  for (const part of Object.values(data)) deepFreeze(part);
  return Object.freeze(data);
}
