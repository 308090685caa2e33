import { join } from "node:path";
import type { Mismatch } from "../../analysis/review/kind.ts";
import { count } from "../../analysis/review/words.ts";
import { tidy } from "../../analysis/review/write/blocks.ts";
import { groupBy } from "../../analysis/snapshot/groups.ts";

/** Names mismatches file by file, at most `most` in each. */
export function listMismatches(folder: string, mismatches: Mismatch[], most = Infinity): string[] {
  return [...groupBy(mismatches, ({ file }) => file)].flatMap(([file, own]) => {
    const rest = own.length > most ? [`And ${count(own.length - most, "other")}.`] : [];
    return [...own.slice(0, most).map(({ message }) => message), ...rest].map((message) =>
      tidy(`${join(folder, file)}: ${message}`),
    );
  });
}
