// What a study in another language is given, and what it gives back. docs/scripts.md describes both.
import { z } from "zod";
import type { Row, Table } from "../artifacts/types.ts";
import { isReportError, type Problem, ReportError, Unavailable } from "../core/errors.ts";
import { validate } from "../core/validate.ts";
import { mergedName } from "../model/groups.ts";
import type { StudyContext } from "../study/define.ts";

const CONTRACT_VERSION = 1;
/** The largest seed that R takes. */
const SEEDS = 2 ** 31 - 1;

/** What the studies in `needs` recorded, beside their values. */
export interface Needed {
  tables: Record<string, Table>;
  unavailable: Record<string, string>;
}

export function scriptInput(id: string, context: StudyContext, { tables, unavailable }: Needed): unknown {
  const { snapshot, settings, replicates, upstream, facts, origin } = context;
  const reassigned = new Map(Object.entries(settings.labs.reassign));
  return {
    contract: CONTRACT_VERSION,
    id,
    seed: Math.floor(context.random("script").uniform(0) * SEEDS),
    cells: snapshot.cells.map(({ model, lab, modelDate, benchmark, benchmarkDate, score, sourceKind }) => ({
      model,
      lab: mergedName(reassigned.get(model) ?? lab, settings),
      modelDate: modelDate || null,
      benchmark,
      benchmarkDate: benchmarkDate || null,
      score,
      sourceKind,
    })),
    settings,
    replicates,
    values: upstream,
    tables: Object.fromEntries(Object.entries(tables).map(([name, { rows }]) => [name, rows])),
    unavailable,
    facts,
    origin,
  };
}

const text = z.string().min(1);
const line = z.int().min(1).optional();
const plain = [z.number(), z.string(), z.boolean()] as const;
const row = z.record(z.string(), z.union([...plain, z.null()], "must be a number, a text, a flag or null."));

const recordSchema = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({
      kind: z.literal("value"),
      key: text,
      value: z.union([...plain, z.array(z.string())], "must be a number, a text, a flag or a list of names."),
      se: z.number().min(0).optional(),
      mcse: z.number().min(0).optional(),
      range: z.tuple([z.number(), z.number()]).optional(),
      unit: z.enum(["index", "index/year", "score", "years", "percent", "share", "p", "z", "count"]).optional(),
      label: text.optional(),
      line,
    }),
    z.strictObject({
      kind: z.literal("table"),
      key: text,
      rows: z.array(row),
      cellLevel: z.boolean().optional(),
      line,
    }),
    z.strictObject({ kind: z.literal("unavailable"), key: text.optional(), reason: text, line }),
    z.strictObject({ kind: z.literal("notice"), text, line }),
  ],
  'must be "value", "table", "unavailable" or "notice".',
);

function replayRecord(context: StudyContext, record: z.output<typeof recordSchema>): void {
  if (record.kind === "value") context.value(record.key, record.value, record);
  else if (record.kind === "table") context.table(record.key, record.rows as Row[], record);
  else if (record.kind === "notice") context.notice(record.text);
  else if (record.key) context.unavailable(record.key, record.reason);
  else throw new Unavailable(record.reason);
}

/** Records a script's output, one JSON object a line, under the same checks as any study's. */
export function replayOutput(context: StudyContext, output: string, file: string): void {
  const lines = output.split("\n").filter((json) => json.trim());
  if (lines.length === 0) {
    const hint = "Record a value or a table with the helper, or write them to the file that ECI_REPORT_OUTPUT names.";
    throw new ReportError({ file, message: "It recorded nothing.", hint });
  }
  const problems = lines.flatMap((json, index): Problem[] => {
    let record: { line?: unknown } | null | undefined;
    try {
      record = JSON.parse(json);
      replayRecord(context, validate(recordSchema, record, { file }));
      return [];
    } catch (error) {
      const lead = `Record ${index + 1} of its output`;
      if (error instanceof SyntaxError) return [{ file, message: `${lead} is not JSON: ${error.message}.` }];
      if (!isReportError(error)) throw error;
      const at = line.safeParse(record?.line).data;
      return error.problems.map(({ message, hint }) => {
        const said = message.replace("no setting", "no field");
        return { file, line: at, message: at ? said : `${lead}: ${said}`, hint: hint?.replace("settings", "fields") };
      });
    }
  });
  if (problems.length > 0) throw new ReportError(problems);
}
