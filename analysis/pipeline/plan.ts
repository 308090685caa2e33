import { type Problem, ReportError } from "../core/errors.ts";
import { findOwner, isUnder } from "../core/keys.ts";
import { compareText } from "../core/names.ts";
import { didYouMean } from "../core/suggest.ts";
import { someOf } from "../core/words.ts";
import type { StudyInfo } from "./types.ts";

/** `--quick` divides a replicate count by this, but not to below this. */
const QUICK = 20;

/** The studies that make keys with the given prefixes. A study's id also selects it. */
export function matchStudies<Info extends StudyInfo>(studies: Info[], only: string[]): Info[] {
  const problems: Problem[] = [];
  const matched = only.flatMap((wanted) => {
    const owner = findOwner(wanted, studies);
    const found = studies.filter(
      (study) => study === owner || study.id === wanted || study.prefixes.some((prefix) => isUnder(prefix, wanted)),
    );
    if (found.length === 0) {
      const known = [...new Set(studies.flatMap(({ prefixes }) => prefixes.map((prefix) => prefix.split(".")[0])))];
      problems.push({
        message: `--only: no study makes keys that start with "${wanted}".`,
        hint: didYouMean(wanted, known) ?? `The prefixes are ${someOf(known.sort(compareText), 60)}.`,
      });
    }
    return found;
  });
  if (problems.length > 0) throw new ReportError(problems);
  return [...new Set(matched)];
}

function findClashes(study: StudyInfo, studies: StudyInfo[]): Problem[] {
  return studies
    .filter((other) => other !== study)
    .flatMap((other) => {
      const shared =
        other.id === study.id ? study.id : study.prefixes.find((prefix) => other.prefixes.includes(prefix));
      if (shared === undefined) return [];
      const [first, second] = [study.source, other.source].sort(compareText);
      const message = `It has the ${other.id === study.id ? "id" : "prefix"} "${shared}", and so has ${first}.`;
      return [{ file: second, message, hint: "Change one of them." }];
    });
}

/** The wanted studies with all that they need, each after its needs. */
export function orderStudies<Info extends StudyInfo>(wanted: Info[], studies: Info[]): Info[] {
  const byId = new Map(studies.map((study) => [study.id, study]));
  const ordered = new Set<Info>();
  const problems: Problem[] = [];
  function visit(study: Info, path: string[]): void {
    if (ordered.has(study)) return;
    if (path.includes(study.id)) {
      const circle = [...path.slice(path.indexOf(study.id)), study.id].join(" needs ");
      problems.push({ file: study.source, message: `Studies need each other in a circle: ${circle}.` });
      return;
    }
    problems.push(...findClashes(study, studies));
    for (const id of study.needs) {
      const needed = byId.get(id);
      if (needed) visit(needed, [...path, study.id]);
      else {
        const hint = didYouMean(id, byId.keys()) ?? "Add its file to `studies` in the config.";
        problems.push({
          file: study.source,
          message: `It needs "${id}", which is not among the report's studies.`,
          hint,
        });
      }
    }
    ordered.add(study);
  }
  for (const study of wanted.toSorted((a, b) => compareText(a.id, b.id))) visit(study, []);
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  if (distinct.size > 0) throw new ReportError([...distinct.values()]);
  return [...ordered];
}

/** Every declared replicate count by `study.name`, after the config and `--quick`. */
export function countReplicates(
  studies: StudyInfo[],
  overrides: Record<string, number>,
  quick: boolean,
): Record<string, number> {
  const counts = studies.flatMap(({ id, replicates }) =>
    Object.entries(replicates).map(([name, declared]): [string, number] => {
      const count = overrides[`${id}.${name}`] ?? declared;
      return [`${id}.${name}`, quick ? Math.min(count, Math.max(QUICK, Math.round(count / QUICK))) : count];
    }),
  );
  return Object.fromEntries(counts.sort(([a], [b]) => compareText(a, b)));
}

export function replicatesOf({ id, replicates }: StudyInfo, counts: Record<string, number>): Record<string, number> {
  return Object.fromEntries(
    Object.entries(replicates).map(([name, count]) => [name, counts[`${id}.${name}`] ?? count]),
  );
}

export function totalReplicates(study: StudyInfo, counts: Record<string, number>): number {
  return Object.values(replicatesOf(study, counts)).reduce((sum, count) => sum + count, 0);
}

/**
 * The order in which to start studies that are ready together: those that others wait for, then those with few
 * replicates. Replicates divide among threads and a study's body does not, so they are the work to end on.
 */
export function rankStudies<Info extends StudyInfo>(ordered: Info[], counts: Record<string, number>): Info[] {
  const waiting = new Map(ordered.map(({ id }) => [id, 0]));
  const chain = ({ id }: StudyInfo): number => waiting.get(id) ?? 0;
  for (const study of ordered.toReversed()) {
    for (const id of study.needs) waiting.set(id, Math.max(waiting.get(id) ?? 0, chain(study) + 1));
  }
  return ordered.toSorted((a, b) => chain(b) - chain(a) || totalReplicates(a, counts) - totalReplicates(b, counts));
}
