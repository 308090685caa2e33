import { stripVTControlCharacters } from "node:util";

const MISSING = new Set(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "None", "null", "NULL", "-", "–", "—"]);
const MISSING_IN_ANY_CASE = new Set([...MISSING, "--", "NaT"].map((token) => token.toLowerCase()));

/** A name as it looks on a screen: one space between words, and nothing invisible. */
export function tidyName(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\u200b\u200e\u200f\u2060\u00ad]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .normalize("NFC");
}

/** Takes off the apostrophe that keeps a spreadsheet from running text as a formula. */
export function unguard(text: string): string {
  return text.replace(/^'(?='*\s*[=+\-@])/, "");
}

/** Exact in letter case, since "Nan" can be somebody's name. */
export function isMissingName(text: string): boolean {
  return MISSING.has(text);
}

export function isMissingValue(text: string): boolean {
  return MISSING_IN_ANY_CASE.has(text.toLowerCase());
}

/** What is left of a heading or a keyword without its letter case, spacing and punctuation. */
export function looseKey(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A value for a message: quoted, on one line, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}
