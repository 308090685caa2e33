import { listNames } from "../config/suggest.ts";
import { sum } from "../inference/statistics.ts";
import { groupBy } from "../snapshot/groups.ts";
import { leaveOneOut, modelsAt, rankModels, type Standing } from "./ranking.ts";
import { categoryScores, type ModelScores, type RunScore, type Settings, scoreRuns } from "./score.ts";
import { keyOf, type Sheets, type Task } from "./sheets/types.ts";
import type { RankingRow, Tables } from "./tables.ts";

const inQuotes = (name: string): string => `“${name}”`;

/** "no run of …", to say why a score is missing. */
export function describeLack(tasks: Task[]): string {
  return `no run of ${listNames(
    tasks.map(({ task }) => inQuotes(task)),
    3,
  )}`;
}

/** Scores the sheets, and lays the scores out as tables. */
export function tabulate(sheets: Sheets, settings: Settings): Tables {
  const { tasks, rubric, events } = sheets;
  const byName = scoreRuns(sheets, settings);
  const standings = new Map(rankModels(byName, tasks).map((standing) => [standing.model, standing]));
  const rankOf = ({ model }: ModelScores): number => standings.get(model)?.rank ?? byName.length + 1;
  const models = byName.toSorted((a, b) => rankOf(a) - rankOf(b));
  const omissions = leaveOneOut(models, tasks);
  const otherStandings = groupBy(
    omissions.flatMap((omission) => omission.standings),
    ({ model }) => model,
  );
  const runs = models.flatMap((scores) => tasks.flatMap(({ task }) => scores.runs.get(task) ?? []));
  return {
    tasks,
    rubric,
    ranking: models.map((own) => rankingRow(own, tasks, standings.get(own.model), otherStandings.get(own.model))),
    categories: models.flatMap((own) =>
      [...categoryScores(own, tasks)].map(([category, score]) => ({ model: own.model, category, score })),
    ),
    runs: runs.map(({ marks: _, ...run }) => run),
    grades: runs.flatMap(({ marks }) => marks),
    events,
    harnesses: [...groupBy(runs, ({ model }) => model).values()].flatMap((own) => harnessRows(own, tasks)),
    stability: omissions.map(({ task, standings: without }) => {
      const moves = without.flatMap(({ model, rank }) => {
        const usual = standings.get(model)?.rank;
        return rank === usual ? [] : [`${model} from ${usual} to ${rank}`];
      });
      return { task, first: modelsAt(without, 1).join("; "), moved: moves.length, moves: moves.join("; ") || null };
    }),
  };
}

function rankingRow({ model, runs }: ModelScores, tasks: Task[], own?: Standing, others?: Standing[]): RankingRow {
  // Its own rank is among them, so that the range holds it.
  const ranks = own && others && [own, ...others].map(({ rank }) => rank);
  return {
    model,
    rank: own?.rank ?? null,
    overall: own?.score ?? null,
    best: ranks ? Math.min(...ranks) : null,
    worst: ranks ? Math.max(...ranks) : null,
    interventions: sum([...runs.values()].map(({ interventions }) => interventions)),
    lacks: own ? null : `Incomplete: ${describeLack(tasks.filter(({ task }) => !runs.has(task)))}`,
  };
}

/** One model's runs by harness and reasoning. The exceptions are named, and the usual set-up stands for the rest. */
function harnessRows(runs: RunScore[], tasks: Task[]): Tables["harnesses"] {
  const setups = [...groupBy(runs, ({ harness, reasoning }) => keyOf(harness, reasoning)).values()];
  const [usual, ...others] = setups.sort((a, b) => b.length - a.length);
  const rest = runs.length === tasks.length ? ["All", "All the others"] : ["All that it ran", "The others that it ran"];
  return [...others, usual].map((own) => {
    const [{ model, harness, reasoning }] = own;
    const named = own.map(({ task }) => task).join("; ");
    return { model, harness, reasoning, tasks: own === usual ? rest[Math.min(others.length, 1)] : named };
  });
}
