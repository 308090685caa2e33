import { roundTables, roundValues, sortRecord } from "../artifacts/round.ts";
import { type AnalysisManifest, FORMAT_VERSION, type Results, type StudyRecord } from "../artifacts/types.ts";
import { type Problem, ReportError } from "../core/errors.ts";
import { cellsHash } from "../core/hash.ts";
import { findOwner } from "../core/keys.ts";
import { compareText } from "../core/names.ts";
import { VERSION } from "../core/package.ts";
import type { Inputs, Outcome, StudyInfo } from "./types.ts";

export interface AnalysisResults extends Results {
  manifest: AnalysisManifest;
}

/** What the manifest says of a run beyond its inputs and outcomes. */
export type RunRecord = Pick<AnalysisManifest, "credit" | "replicates" | "quick" | "notices">;

/** A study cannot know of another's longer prefix, so this is checked here and not cached. */
function findTrespass(study: StudyInfo, outcome: Outcome, studies: StudyInfo[]): Problem[] {
  const key = [outcome.values, outcome.tables].flatMap(Object.keys).find((name) => findOwner(name, studies) !== study);
  if (key === undefined) return [];
  const message = `It records "${key}", which belongs to ${findOwner(key, studies)?.source} by that study's longer prefix.`;
  return [{ file: study.source, message, hint: "Rename the key or that prefix." }];
}

/** Joins the outcomes into what is published. `studies` are all of the report's, whether they ran or not. */
export function collectResults(
  studies: StudyInfo[],
  outcomes: Map<string, Outcome>,
  inputs: Inputs,
  { credit, replicates, quick, notices }: RunRecord,
): AnalysisResults {
  const ran = studies
    .filter(({ id }) => outcomes.has(id))
    .sort((a, b) => compareText(a.id, b.id))
    .map((study) => ({ study, outcome: outcomes.get(study.id) as Outcome }));
  const problems = ran.flatMap(({ study, outcome }) => findTrespass(study, outcome, studies));
  if (problems.length > 0) throw new ReportError(problems);

  const join = <Field extends "values" | "tables" | "unavailable">(field: Field): Outcome[Field] =>
    Object.assign({}, ...ran.map(({ outcome }) => outcome[field]));
  const records = ran.map(({ study: { id, title, source, codeHash, prefixes }, outcome }): [string, StudyRecord] => [
    id,
    { title, source, codeHash, prefixes, replicates: outcome.replicates },
  ]);
  const manifest: AnalysisManifest = {
    formatVersion: FORMAT_VERSION,
    kind: "analysis",
    version: VERSION,
    cellsHash: cellsHash(inputs.snapshot.cells),
    origin: inputs.origin ?? { kind: "given", date: null, reconstruction: false },
    credit,
    others: inputs.others.map(({ date, snapshot }) => ({ date, cellsHash: cellsHash(snapshot.cells) })),
    quick,
    notices: [...new Set([...inputs.snapshot.notices, ...notices, ...ran.flatMap(({ outcome }) => outcome.notices)])],
    unavailable: sortRecord(join("unavailable")),
    settings: inputs.settings,
    replicates,
    studies: Object.fromEntries(records),
    facts: inputs.facts,
  };
  return { manifest, values: roundValues(join("values")), tables: roundTables(join("tables")) };
}
