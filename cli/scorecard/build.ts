import { join, resolve, sep } from "node:path";
import { checkReplaceable, replaceFolder, withTemporaryFolder } from "../../analysis/artifacts/folder.ts";
import type { Artifacts } from "../../analysis/artifacts/types.ts";
import { writeArtifacts } from "../../analysis/artifacts/write.ts";
import { type Problem, ReportError } from "../../analysis/errors.ts";
import { readProse } from "../../analysis/prose/index.ts";
import { evaluate } from "../../analysis/scorecard/evaluate.ts";
import { CARRIED, type Evaluation, readEvaluation, writeEvaluation } from "../../analysis/scorecard/folder.ts";
import { keysFor } from "../../analysis/scorecard/keys.ts";
import type { Settings } from "../../analysis/scorecard/score.ts";
import { rowsOf } from "../../analysis/scorecard/tables.ts";
import { throwProblems } from "../../analysis/table/problems.ts";
import { normalizeBase } from "../../src/build/prepare.ts";
import { renderSite } from "../../src/render.ts";
import { type ScorecardSite, scorecardSite } from "../../src/scorecard/site.ts";
import { plural } from "../progress.ts";
import { claimProblem, failedClaims, summarise } from "../summary.ts";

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
  const { prose, problems } = await readProse(folder, results, { ...site, figures: Object.keys(site.figures) });
  throwProblems(problems);
  return { evaluation, artifacts: { ...results, prose }, site };
}

export async function writeScorecard(target: string, { evaluation, artifacts }: Scorecard): Promise<void> {
  await writeArtifacts(target, artifacts);
  await writeEvaluation(join(target, CARRIED), evaluation);
}

function unfitToPublish({ artifacts, site }: Scorecard): Problem[] {
  const hint = "--strict publishes no such claim. Correct its sentence or its test, or give it another wording.";
  return [
    ...(site.profile.banners ?? []).map(({ text }) => ({
      message: "--strict is for publishing, and the folder still holds the fictional example.",
      hint: `The page would say: ${text}`,
    })),
    ...failedClaims(artifacts).map((claim) => ({ ...claimProblem(claim), hint })),
  ];
}

export async function buildScorecard(folder: string, flags: ScorecardFlags): Promise<void> {
  const { out = join(folder, "dist"), interventionPoints, strict } = flags;
  const base = normalizeBase(flags.base);
  const scorecard = await prepareScorecard(folder, { interventionPoints });
  const { artifacts, site } = scorecard;
  if (strict) throwProblems(unfitToPublish(scorecard));
  if (join(resolve(folder), sep).startsWith(join(resolve(out), sep))) {
    const message = `${out} cannot be the output, because it holds the sheets and the output is replaced whole.`;
    throw new ReportError({ message, hint: "Give --out a folder of its own." });
  }
  await checkReplaceable(out);
  const ranking = rowsOf(artifacts, "ranking");
  const keys = keysFor(ranking, rowsOf(artifacts, "tasks"));
  const reasons = ranking.flatMap(({ model }) => artifacts.manifest.unavailable[keys.overall(model)] ?? []);
  const incomplete = reasons.map((reason) => `${reason} It is shown as incomplete.`);
  for (const note of [...artifacts.manifest.notices, ...incomplete]) console.error(`note: ${note}`);
  const counted = (key: string, one: string): string =>
    plural(Number(artifacts.values[`count.${key}`].value), one, key);
  const scope = `${counted("models", "model")} on ${counted("tasks", "task")} in ${counted("categories", "category")}`;
  console.error(`Scored ${scope}. Rendering the page.`);
  await withTemporaryFolder(async (scratch) => {
    const artifactsDir = join(scratch, "results");
    await writeScorecard(artifactsDir, scorecard);
    const project = { root: folder, scratch };
    await replaceFolder(out, (outDir) => renderSite({ ...site, project, artifactsDir, outDir, base }));
  });
  // What the scores lack has been said above, model by model.
  summarise({ ...artifacts, manifest: { ...artifacts.manifest, unavailable: {} } }, out);
}
