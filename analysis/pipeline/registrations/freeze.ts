import type { Project } from "../../config/project.ts";
import { namesIn } from "../../config/recognise.ts";
import { criticalValue } from "../../core/distributions.ts";
import { isUnavailable, ReportError } from "../../core/errors.ts";
import { cellsHash } from "../../core/hash.ts";
import { lastRelease } from "../../core/last-release.ts";
import { compareText, slug } from "../../core/names.ts";
import { shownPath } from "../../core/paths.ts";
import type { Registration } from "../../core/settings.ts";
import { findSnapshot, readCatalogue } from "../../data/catalogue.ts";
import { estimate } from "../../model/estimate.ts";
import { requireData } from "../../study/requirements.ts";
import { explainSample, loadData, type ReportData, snapshotFolders } from "../data.ts";

/** One-sided, at 5%. */
const MIN_Z = 1.645;
const POWER = 0.8;

export interface FreezeOptions {
  data?: string;
  focus?: string;
  id?: string;
  /** The day of the freeze, for data that are not a listed snapshot. */
  date?: string;
  /** The contrast that the test should be able to detect, in index points. */
  effect?: number;
  /** 6 registers the test with the labs' affinities in the model. */
  rung?: 1 | 6;
  /** Says that later data have been seen, though none are listed. */
  holdOut?: boolean;
}

/** A blind test must start from the newest data there are, which need not be those that the report is on. */
async function newestListed(project: Project): Promise<string | undefined> {
  if (project.config.data) return undefined;
  for (const listing of (await readCatalogue(project.root)).snapshots.toReversed()) {
    const found = await findSnapshot(listing, snapshotFolders(project));
    if (found) return shownPath(found.path);
  }
}

function freezeDate({ snapshot, origin }: ReportData, given?: string): string {
  if (origin.date && given && given !== origin.date) {
    throw new ReportError({
      message: `These data are the listed snapshot of ${origin.date}, so the freeze cannot be dated ${given}.`,
      hint: "Leave out --date.",
    });
  }
  const last = lastRelease(snapshot.cells);
  if (!origin.date && given && given < last) {
    throw new ReportError({
      message: `The freeze cannot be dated ${given}: the data hold a release of ${last}.`,
      hint: "Give the day on which the data were taken, or leave out --date.",
    });
  }
  return origin.date ?? given ?? last;
}

/** The focus lab's contrast in the frozen data, which is the pattern that new models are to repeat. */
function observedEffect({ snapshot, settings }: ReportData): number {
  const hint = "Give the contrast that the test should be able to detect, as in --effect 1.5.";
  try {
    const effect = Number(estimate(snapshot.cells, settings).contrast.value.toPrecision(3));
    if (effect > 0) return effect;
    const message = `The contrast of ${settings.focus} is ${effect} in these data, so there is no gain to replicate.`;
    throw new ReportError({ message, hint });
  } catch (error) {
    throw isUnavailable(error) ? new ReportError({ message: error.message, hint }) : error;
  }
}

function ruleFor({ settings }: ReportData, date: string, effect: number, rung?: 1 | 6): Registration["rule"] {
  const { focus, scale } = settings;
  const model = rung === 6 ? "the model with affinities, its spreads estimated anew," : "the step model";
  const fits = rung === 6 ? "" : " both without drift and with it";
  const maxStandardError = Number((effect / (MIN_Z + criticalValue(2 * (1 - POWER)))).toPrecision(2));
  const text = [
    `A model is new if it is not in this registration's list and is dated after ${date}.`,
    `On each later snapshot, whole, fit ${model} with one step for the new models of ${focus} and one for all other new models.`,
    "The statistic is the first step less the second, with its model-based standard error.",
    `Decide once, at the first snapshot where that error is at most ${maxStandardError} ${scale.unit} points${fits}.`,
    `That gives about ${100 * POWER}% power for a difference of ${effect}.`,
    `The pattern replicates if z is at least ${MIN_Z}${fits}; otherwise it does not.`,
    `To tell tuning from weakness, take each new model's mean residual in the base fit on the benchmarks released in ${date.slice(0, 4)} up to the freeze.`,
    `Tuning predicts a higher mean for ${focus} than for the other labs, and weakness a lower one.`,
  ].join(" ");
  return { ...(rung === 6 && { rung }), maxStandardError, minZ: MIN_Z, effect, text };
}

/** The registration of a prospective test on a project's data. It writes nothing. */
export async function freeze(project: Project, options: FreezeOptions = {}): Promise<Registration> {
  const data = await loadData(project, { data: options.data ?? (await newestListed(project)), focus: options.focus });
  const { snapshot, settings, origin, dataset, catalogue } = data;
  if (origin.kind === "sample") {
    const message = "There are no data to freeze: no new model will ever join the built-in sample.";
    throw new ReportError({ message, hint: explainSample(project, catalogue) });
  }
  try {
    requireData(data, "dates", "labs");
  } catch (error) {
    throw new ReportError({ message: "No test can be registered on these data.", hint: (error as Error).message });
  }
  const date = freezeDate(data, options.date);
  const isOfSeries = origin.kind === "listed" || dataset !== null;
  const laterDataExist = isOfSeries && catalogue.snapshots.some((listing) => listing.date > date);
  return {
    formatVersion: options.rung === 6 ? 2 : 1,
    id: options.id ?? slug(`${date} ${settings.focus}${options.rung === 6 ? " rung 6" : ""}`),
    kind: options.holdOut || laterDataExist ? "hold-out" : "blind",
    focus: settings.focus,
    snapshot: { date, cellsHash: cellsHash(snapshot.cells) },
    rule: ruleFor(data, date, options.effect ?? observedEffect(data), options.rung),
    models: [...namesIn(snapshot.cells).models].sort(compareText),
  };
}
