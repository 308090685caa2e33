/** The lab of a model for which the data name none. */
export const NO_LAB = "unknown";

/** Orders by UTF-16 code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A 32-bit hash of a text: FNV-1a, then a finaliser so that similar names differ in every bit. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mixBits(hash);
}

/** A bijection on 32-bit integers in which each input bit flips about half of the output bits. */
export function mixBits(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return (second ^ (second >>> 15)) >>> 0;
}

/** A name as part of a result key: lower case, with one hyphen for each run of other than letters and digits. */
export function slug(name: string): string {
  return name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
}

/** Key parts for a set of names. Names whose slugs collide, or are empty, get a suffix made from the name. */
export function slugs(names: Iterable<string>): (name: string) => string {
  const uses = new Map<string, number>();
  for (const name of new Set(names)) uses.set(slug(name), (uses.get(slug(name)) ?? 0) + 1);
  return (name) => {
    const plain = slug(name);
    if (plain && (uses.get(plain) ?? 0) <= 1) return plain;
    return [plain, hashText(name).toString(36)].filter(Boolean).join("-");
  };
}
