import { AsyncLocalStorage } from "node:async_hooks";
import type { ReplicateCount, Row, Scalar, Table, Value } from "../artifacts/types.ts";
import { isFitError, isUnavailable, ReportError } from "../core/errors.ts";
import { isUnder, KEY_PATTERN } from "../core/keys.ts";
import { compareText } from "../core/names.ts";
import type { Study, StudyContext } from "../study/define.ts";
import type { Outcome } from "./types.ts";

interface Part {
  parent?: Part;
  takenBack: boolean;
}

/** Each recorded thing with the part that recorded it. */
type Ledger<Item> = Map<string, { item: Item; part?: Part }[]>;

export interface Recorder extends Pick<StudyContext, "value" | "table" | "unavailable" | "part" | "notice"> {
  count(name: string, count: ReplicateCount): void;
  /** Marks prefixes as unavailable and returns the reason, if the error is the data's doing. Any other is thrown on. */
  giveUp(prefixes: string[], error: unknown): string;
  /** What stands, sorted, since parts that run side by side finish in any order. */
  close(): Omit<Outcome, "result" | "reason">;
}

// A study may run several parts at once, so a record belongs to the part whose chain of calls made it.
const currentPart = new AsyncLocalStorage<Part>();

function stands(part?: Part): boolean {
  return !part || (!part.takenBack && stands(part.parent));
}

function add<Item>(ledger: Ledger<Item>, key: string, item: Item): void {
  ledger.set(key, [...(ledger.get(key) ?? []), { item, part: currentPart.getStore() }]);
}

function standing<Item>(ledger: Ledger<Item>, key: string): Item[] {
  return (ledger.get(key) ?? []).filter(({ part }) => stands(part)).map(({ item }) => item);
}

function settle<Item>(ledger: Ledger<Item>, combine = (items: Item[]): Item => items[0]): Record<string, Item> {
  const keys = [...ledger.keys()].filter((key) => standing(ledger, key).length > 0).sort(compareText);
  return Object.fromEntries(keys.map((key) => [key, combine(standing(ledger, key))]));
}

function notANumber(what: string, given: unknown): ReportError {
  return new ReportError({
    message: `${what} is ${String(given)}.`,
    hint: "Where the data cannot give it, throw Unavailable or call unavailable(); in a table, write null.",
  });
}

function toScalar(what: string, given: unknown): Scalar {
  if (typeof given === "number" && !Number.isNaN(given)) return Number.isFinite(given) ? given : String(given);
  if (typeof given === "string" || typeof given === "boolean") return given;
  if (Array.isArray(given) && given.every((name) => typeof name === "string")) return [...given];
  throw notANumber(what, given);
}

function toValue(study: string, ...[key, given, details]: Parameters<StudyContext["value"]>): Value {
  const estimate = typeof given === "object" && given !== null && !Array.isArray(given) ? given : undefined;
  const { se = estimate?.se, mcse = estimate?.mcse, range, unit, label } = details ?? {};
  for (const [name, error] of Object.entries({ "standard error": se, "Monte Carlo error": mcse })) {
    if (error !== undefined && !Number.isFinite(error)) throw notANumber(`The ${name} of "${key}"`, error);
  }
  if (range && !range.every(Number.isFinite)) throw notANumber(`The range of "${key}"`, range);
  const value = toScalar(`The value "${key}"`, estimate ? estimate.value : given);
  return { value, se, mcse, range: range && [range[0], range[1]], unit, label, study };
}

function toRow(table: string, row: Row, index: number): Row {
  const entries = Object.entries(row).map(([column, given]) => {
    if (given === null || given === undefined) return [column, null];
    const what = `Column "${column}" in row ${index + 1} of the table "${table}"`;
    if (typeof given === "object") throw new ReportError(`${what} is not a number, a text, a flag or null.`);
    return [column, toScalar(what, given)];
  });
  return Object.fromEntries(entries);
}

function addCounts(counts: ReplicateCount[]): ReplicateCount {
  const total = (field: keyof ReplicateCount): number => counts.reduce((sum, count) => sum + count[field], 0);
  return { requested: total("requested"), failed: total("failed"), discarded: total("discarded") };
}

export function createRecorder({ id, prefixes }: Pick<Study, "id" | "prefixes">): Recorder {
  const values: Ledger<Value> = new Map();
  const tables: Ledger<Table> = new Map();
  const reasons: Ledger<string> = new Map();
  const notices: Ledger<string> = new Map();
  const counts: Ledger<ReplicateCount> = new Map();

  function checkKey(kind: string, key: string, ledger?: Ledger<unknown>): void {
    if (!KEY_PATTERN.test(key)) {
      const hint = "Join letters, digits and hyphens with dots, and pass names through slug() or slugs().";
      throw new ReportError({ message: `"${key}" cannot name a ${kind}.`, hint });
    }
    if (!prefixes.some((prefix) => isUnder(key, prefix))) {
      throw new ReportError(`The ${kind} "${key}" is outside its prefixes (${prefixes.join(", ")}).`);
    }
    if (ledger && standing(ledger, key).length > 0) throw new ReportError(`The ${kind} "${key}" is recorded twice.`);
  }

  function unavailable(prefix: string, reason: string): void {
    checkKey("part", prefix);
    add(reasons, prefix, reason);
  }

  function giveUp(given: string[], error: unknown): string {
    if (!isUnavailable(error) && !isFitError(error)) throw error;
    const reason = isFitError(error) ? error.problems[0].message : error.message;
    for (const prefix of given) unavailable(prefix, reason);
    // Unlike a missing input, this is nothing that an author would expect.
    if (isFitError(error)) notice(`The results under ${given.join(", ")} are left out. ${reason}`);
    return reason;
  }

  function notice(text: string): void {
    add(notices, text, text);
  }

  return {
    value(key, given, details) {
      checkKey("value", key, values);
      add(values, key, toValue(id, key, given, details));
    },
    table(name, rows, { cellLevel = false } = {}) {
      checkKey("table", name, tables);
      add(tables, name, { study: id, cellLevel, rows: rows.map((row, index) => toRow(name, row, index)) });
    },
    unavailable,
    async part(prefix, run) {
      checkKey("part", prefix);
      const part: Part = { parent: currentPart.getStore(), takenBack: false };
      try {
        return await currentPart.run(part, run);
      } catch (error) {
        part.takenBack = true;
        giveUp([prefix], error);
        return undefined;
      }
    },
    notice,
    giveUp,
    count: (name, count) => add(counts, name, count),
    close: () => ({
      values: settle(values),
      tables: settle(tables),
      unavailable: settle(reasons, (given) => given.sort(compareText)[0]),
      notices: Object.values(settle(notices)),
      replicates: settle(counts, addCounts),
    }),
  };
}
