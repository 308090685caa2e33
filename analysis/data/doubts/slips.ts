import { distinct, groupBy } from "../../core/groups.ts";
import { NO_LAB } from "../../core/names.ts";
import type { Ledger } from "../ledger.ts";
import { namesOf, type ScoreRow } from "../score-columns.ts";
import { quote } from "../table/text.ts";

/** Shorter names are one slip from each other by chance. */
const SHORTEST = 3;

/** Whether one letter was added, dropped or changed, or two neighbours swapped. */
export function isOneSlipApart(a: string, b: string): boolean {
  if (a.length < b.length) return isOneSlipApart(b, a);
  if (a.length > b.length + 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  if (a.length > b.length) return a.slice(at + 1) === b.slice(at);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return a.slice(at + (isSwap ? 2 : 1)) === b.slice(at + (isSwap ? 2 : 1));
}

const KINDS = [
  { key: "model", partner: "benchmark", date: "modelDate", has: "score" },
  { key: "benchmark", partner: "model", date: "benchmarkDate", has: "score" },
  { key: "lab", partner: "model", date: null, has: "model" },
] as const;

/** Names each name that is used once and is one slip from a commoner one, unless their dates tell the two apart. */
export function noteSlips(rows: readonly ScoreRow[], ledger: Ledger): void {
  for (const { key, partner, date, has } of KINDS) {
    const names = [...groupBy(rows, (row) => namesOf(row)[key])]
      .filter(([name]) => name.length >= SHORTEST && name !== NO_LAB)
      .map(([name, own]) => ({
        name,
        folded: name.toLowerCase(),
        uses: new Set(own.map(({ values }) => values[partner])).size,
        dates: new Set(date === null ? [] : own.flatMap(({ values }) => values[date] ?? [])),
      }));
    const common = groupBy(
      names.filter(({ uses }) => uses > 1),
      ({ folded }) => String(folded.length),
    );
    for (const { name, folded, dates } of names.filter(({ uses }) => uses === 1)) {
      const near = [-1, 0, 1]
        .flatMap((change) => common.get(String(folded.length + change)) ?? [])
        .filter((other) => isOneSlipApart(folded, other.folded))
        .filter(
          (other) => dates.size === 0 || other.dates.size === 0 || [...dates].some((day) => other.dates.has(day)),
        );
      const meant = distinct(near.map((other) => other.name));
      if (meant.length === 0) continue;
      const [from, to] = [name, meant[0]].map((text) => JSON.stringify(text));
      const setting =
        key === "lab" ? `labs.merge: { ${to}: [${to}, ${from}] }` : `input.rename.${key}s: { ${from}: ${to} }`;
      ledger.notices.push(
        `The ${key} ${quote(name)} has one ${has}, and its name is one slip from ${meant.slice(0, 3).map(quote).join(" or ")}. If they are the same, correct it or set ${setting}.`,
      );
    }
  }
}
