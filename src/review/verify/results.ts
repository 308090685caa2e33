import { isDeepStrictEqual } from "node:util";
import type { Results, Table, Value } from "../../../analysis/artifacts/types.ts";
import { keysOfBoth } from "../../../analysis/core/words.ts";
import { differingCells, differingFields } from "../../changes/tolerance.ts";
import type { Mismatch } from "../kind.ts";

function show(field: unknown): string {
  return field === undefined ? "absent" : JSON.stringify(field);
}

function valueFaults(key: string, expected?: Value, found?: Value): string[] {
  if (!found) return [`${key} is missing; recomputed, it is ${show(expected?.value)}.`];
  if (!expected) return [`${key} is ${show(found.value)}, but no study here computes it.`];
  const words = (["label", "study"] as const).filter((field) => expected[field] !== found[field]);
  return [...differingFields(expected, found), ...words].map((field) => {
    const name = field === "value" ? key : `The ${field} of ${key}`;
    return `${name} is ${show(found[field])}; recomputed, it is ${show(expected[field])}.`;
  });
}

function tableFaults(expected?: Table, found?: Table): string[] {
  if (!found) return ["The table is missing."];
  if (!expected) return ["No study here computes this table."];
  const [has, needs] = [found.rows.length, expected.rows.length];
  if (has !== needs) return [`It has ${has} rows; recomputed, it has ${needs}.`];
  return [...differingCells(expected.rows, found.rows)].map(
    ({ row, field }) =>
      `Row ${row + 1}, ${field} is ${show(found.rows[row][field])}; recomputed, it is ${show(expected.rows[row][field])}.`,
  );
}

/** What the studies report of themselves, which the pages print too. */
function manifestFaults({ manifest: expected }: Results, { manifest: found }: Results): string[] {
  const unavailable = keysOfBoth(expected.unavailable, found.unavailable)
    .filter((prefix) => prefix in expected.unavailable !== prefix in found.unavailable)
    .map(
      (prefix) =>
        `It ${prefix in found.unavailable ? "says" : "does not say"} that ${prefix} is unavailable, unlike the recomputation.`,
    );
  const counts = Object.entries(expected.studies)
    .filter(([id, { replicates }]) => found.studies[id] && !isDeepStrictEqual(replicates, found.studies[id].replicates))
    .map(
      ([id, { replicates }]) =>
        `The replicates of ${id} are ${show(found.studies[id].replicates)}; recomputed, they are ${show(replicates)}.`,
    );
  return [...unavailable, ...counts];
}

/** Where results are not what was computed afresh, beyond the tolerance. */
export function checkResults(expected: Results, found: Results): Mismatch[] {
  const inFile = (file: string, messages: string[]): Mismatch[] => messages.map((message) => ({ file, message }));
  return [
    ...keysOfBoth(expected.values, found.values).flatMap((key) =>
      inFile("values.json", valueFaults(key, expected.values[key], found.values[key])),
    ),
    ...keysOfBoth(expected.tables, found.tables).flatMap((name) =>
      inFile(`tables/${name}.json`, tableFaults(expected.tables[name], found.tables[name])),
    ),
    ...inFile("manifest.json", manifestFaults(expected, found)),
  ];
}

/** Leaves out what a study has come to record since, as it is no fault of a report to lack that. */
export function withoutLaterResults(expected: Results, found: Results, changedStudies: string[]): Results {
  const known = <Item extends { study: string }>(all: Record<string, Item>, had: object): Record<string, Item> =>
    Object.fromEntries(
      Object.entries(all).filter(([key, { study }]) => Object.hasOwn(had, key) || !changedStudies.includes(study)),
    );
  return { ...expected, values: known(expected.values, found.values), tables: known(expected.tables, found.tables) };
}

/**
 * What the pages should show: the results found, with those that are wrong put right. The recomputed ones would not
 * do throughout, since a number within the tolerance can still round the other way.
 */
export function correctResults(expected: Results, found: Results): Results {
  const values = { ...found.values };
  const tables = { ...found.tables };
  for (const [key, value] of Object.entries(expected.values))
    if (valueFaults(key, value, values[key]).length > 0) values[key] = value;
  for (const [name, table] of Object.entries(expected.tables))
    if (tableFaults(table, tables[name]).length > 0) tables[name] = table;
  return {
    manifest: { ...found.manifest, unavailable: { ...expected.manifest.unavailable, ...found.manifest.unavailable } },
    values,
    tables,
  };
}
