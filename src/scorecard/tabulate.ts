import { groupBy } from "../../analysis/core/groups.ts";
import { sum } from "../../analysis/core/statistics.ts";
import { leaveOneOut, rankModels, type Standing } from "./ranking.ts";
import { categoryScores, type ModelScores, type RunScore, type Settings, scoreRuns } from "./score.ts";
import { keyOf, type Sheets } from "./sheets/types.ts";
import type { RankingRow, Tables } from "./tables.ts";

const NOT_RECORDED = "not recorded";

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
    ranking: models.map((own) => rankingRow(own, standings.get(own.model), otherStandings.get(own.model))),
    categories: models.flatMap((own) =>
      [...categoryScores(own, tasks)].map(([category, score]) => ({ model: own.model, category, score })),
    ),
    runs: runs.map(({ marks: _, ...run }) => run),
    grades: runs.flatMap(({ marks }) => marks),
    events,
    harnesses: [...groupBy(runs, ({ model }) => model).values()].flatMap(harnessRows),
    stability: omissions.map(({ task, standings: without }) => {
      const moves = without.flatMap(({ model, rank }) => {
        const usual = standings.get(model)?.rank;
        return rank === usual ? [] : [`${model} (${usual}\u00a0→\u00a0${rank})`];
      });
      const first_changes = without.some(({ model, rank }) => (rank === 1) !== (standings.get(model)?.rank === 1));
      return { task, first_changes, moved: moves.length, moves: moves.join(", ") || null };
    }),
  };
}

function rankingRow({ model, runs }: ModelScores, own?: Standing, others?: Standing[]): RankingRow {
  // Its own rank is among them, so that the range holds it.
  const ranks = own && others && [own, ...others].map(({ rank }) => rank);
  return {
    model,
    rank: own?.rank ?? null,
    overall: own?.score ?? null,
    best: ranks ? Math.min(...ranks) : null,
    worst: ranks ? Math.max(...ranks) : null,
    interventions: sum([...runs.values()].map(({ interventions }) => interventions)),
    status: own ? null : "Incomplete",
  };
}

function harnessRows(runs: RunScore[]): Tables["harnesses"] {
  const setupOf = ({ model, task, harness, reasoning }: RunScore): Tables["harnesses"][number] => ({
    model,
    task,
    harness: harness ?? NOT_RECORDED,
    reasoning: reasoning ?? NOT_RECORDED,
  });
  const setups = [...groupBy(runs, ({ harness, reasoning }) => keyOf(harness, reasoning)).values()];
  const [usual] = setups.sort((a, b) => b.length - a.length);
  return [{ ...setupOf(usual[0]), task: null }, ...runs.filter((run) => !usual.includes(run)).map(setupOf)];
}
