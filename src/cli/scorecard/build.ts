import { join, resolve, sep } from "node:path";
import { withTemporaryFolder } from "../../../analysis/artifacts/folder.ts";
import type { Artifacts } from "../../../analysis/artifacts/types.ts";
import { type Problem, ReportError } from "../../../analysis/core/errors.ts";
import { count } from "../../../analysis/core/words.ts";
import { throwProblems } from "../../../analysis/data/table/problems.ts";
import { buildSite } from "../../integration/run.ts";
import { readPages } from "../../prose/pages.ts";
import { evaluate } from "../../scorecard/evaluate.ts";
import { type Evaluation, evaluationFiles, readEvaluation } from "../../scorecard/folder.ts";
import { keysFor } from "../../scorecard/keys.ts";
import { type ScorecardSite, scorecardSite } from "../../scorecard/page/site.ts";
import type { Settings } from "../../scorecard/score.ts";
import { rowsOf } from "../../scorecard/tables.ts";
import { refuseFailedClaims } from "../../site/strict.ts";
import { summarise } from "../summary.ts";

export interface ScorecardFlags extends Settings {
  out?: string;
  base: string;
  strict?: boolean;
}

export interface Scorecard {
  evaluation: Evaluation;
  artifacts: Artifacts;
  site: ScorecardSite;
}

/** Reads and scores a folder, and reads its page against the scores. It writes nothing. */
export async function prepareScorecard(folder: string, settings: Settings): Promise<Scorecard> {
  const evaluation = readEvaluation(folder);
  const results = await evaluate(evaluation, settings);
  const site = scorecardSite(results, evaluation.findings);
  const { prose, problems } = readPages(folder, results, { ...site, figures: Object.keys(site.figures) });
  throwProblems(problems);
  return { evaluation, artifacts: { ...results, prose }, site };
}

function unfitToPublish({ site }: Scorecard): Problem[] {
  return (site.profile.banners ?? []).map(({ text }) => ({
    message: "--strict is for publishing, and the folder still holds the fictional example.",
    hint: `The page would say: ${text}`,
  }));
}

export async function buildScorecard(folder: string, flags: ScorecardFlags): Promise<void> {
  const { out = join(folder, "dist"), interventionPoints, strict, base } = flags;
  const scorecard = await prepareScorecard(folder, { interventionPoints });
  const { artifacts, site } = scorecard;
  if (strict) refuseFailedClaims(artifacts.prose, unfitToPublish(scorecard));
  if (join(resolve(folder), sep).startsWith(join(resolve(out), sep))) {
    const message = `${out} cannot be the output, because it holds the sheets and the output is replaced whole.`;
    throw new ReportError({ message, hint: "Give --out a folder of its own." });
  }
  const ranking = rowsOf(artifacts, "ranking");
  const keys = keysFor(ranking, rowsOf(artifacts, "tasks"));
  const reasons = ranking.flatMap(({ model }) => artifacts.manifest.unavailable[keys.overall(model)] ?? []);
  const incomplete = reasons.map((reason) => `${reason} It is shown as incomplete.`);
  for (const note of [...artifacts.manifest.notices, ...incomplete]) console.error(`note: ${note}`);
  const counted = (key: string, one: string): string => count(Number(artifacts.values[`count.${key}`].value), one, key);
  const scope = `${counted("models", "model")} on ${counted("tasks", "task")} in ${counted("categories", "category")}`;
  console.error(`Scored ${scope}. Rendering the page.`);
  const root = resolve(folder);
  const content = { ...site, root, results: artifacts, carried: evaluationFiles(scorecard.evaluation) };
  await withTemporaryFolder((scratch) =>
    buildSite({ root, home: root, scratch, borrowed: true }, { content, out, base }),
  );
  // What the scores lack has been said above, model by model.
  summarise({ ...artifacts, manifest: { ...artifacts.manifest, unavailable: {} } }, out);
}
