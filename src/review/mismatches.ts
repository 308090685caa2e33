import { join } from "node:path";
import { groupBy } from "../../analysis/core/groups.ts";
import { count } from "../../analysis/core/words.ts";
import type { Mismatch } from "./kind.ts";
import { tidy } from "./write/blocks.ts";

/** Names mismatches file by file, at most `most` in each. */
export function listMismatches(folder: string, mismatches: Mismatch[], most = Infinity): string[] {
  return [...groupBy(mismatches, ({ file }) => file)].flatMap(([file, own]) => {
    const rest = own.length > most ? [`And ${count(own.length - most, "other")}.`] : [];
    return [...own.slice(0, most).map(({ message }) => message), ...rest].map((message) =>
      tidy(`${join(folder, file)}: ${message}`),
    );
  });
}
