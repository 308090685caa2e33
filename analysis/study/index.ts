// biome-ignore-all format: one name a line would fill pages
/** Everything a study may import. None of it touches Node, so it runs in workers and in the browser. */
export type { Row, Scalar, Unit, Value } from "../artifacts/types.ts";
export type {
  Cell, Credit, DatedSnapshot, Origin, PublishedScore, RawResult, Snapshot, SourceKind,
} from "../core/cells.ts";
export { NO_DATE } from "../core/cells.ts";
export { type Coverage, coverageOf } from "../core/coverage.ts";
export { chiSquareP, criticalValue, criticalZ, expectedMaximum, twoSidedP } from "../core/distributions.ts";
export {
  describeProblem, FitError, isFitError, isReportError, isUnavailable, type Problem, ReportError, Unavailable,
} from "../core/errors.ts";
export { groupBy } from "../core/groups.ts";
export { compareText, hashText, mixBits, NO_LAB, slug, slugs } from "../core/names.ts";
export { type Draws, draws, permutation, resampleCounts } from "../core/random.ts";
export {
  type Anchor, type BenchmarkType, type Cause, type Facts, type ReferenceFigure, type Registration, type Settings,
  withDefaults,
} from "../core/settings.ts";
export { slack } from "../core/slack.ts";
export {
  correlation, dot, invertSymmetric, logistic, logit, mean, median, quantile, range, standardDeviation, sum,
} from "../core/statistics.ts";
export type { Combination, Penalty, Slot, Term } from "../engine/design.ts";
export { parameters } from "../engine/solve.ts";
export { Tangent } from "../engine/tangent.ts";
export { type AffinityFit, type AffinityOptions, fitAffinities } from "../model/affinity/fit.ts";
export {
  affinityModel, affinityOwners, atSpreads, FADING_YEARS, noiseVariances, RANDOM_TERMS, type Spreads, TYPICAL_RESIDUAL,
} from "../model/affinity/model.ts";
export { estimateSpreads, type SpreadEstimate, whyNoAffinities } from "../model/affinity/spreads.ts";
export { type EstimateOptions, type Estimates, estimate } from "../model/estimate.ts";
export {
  atBounds, attempt, type Fit, type FitOptions, fit, fitReplicate, indexOf, indexScale, predictWith, refit, residuals,
  rss, unitOf,
} from "../model/fit.ts";
export {
  type Grouping, labYears, mergedLabs, mergedName, modelDates, postCells, splitLabs, straddlers,
} from "../model/groups.ts";
export {
  allContrasts, type Contrast, contrastOf, contrastsOfSteps, contrastWeights, meanWeights, stepWeights,
} from "../model/inference/contrast.ts";
export {
  type Cluster, Covariance, covarianceOf, type Effect, type Estimate, effectsOf, selector,
} from "../model/inference/covariance.ts";
export { FOLDS, foldsOf, heldOutErrors } from "../model/inference/cross-validation.ts";
export { normalMaxima, normalMaximumP } from "../model/inference/normal-maximum.ts";
export {
  clusterSigns, type Simulated, simulatedMean, simulatedP, simulatedQuantile, simulatedSd, simulatedShare, tailP,
  wildScores,
} from "../model/inference/simulation.ts";
export {
  BOUNDS, baseModel, baseRidge, COVARIATE_BOUNDS, ceilingTerm, driftTerm, extend, MAX_SHORTFALL, type Model, meanGaps,
  SLOPE_BOUNDS, stepTerm, termOf,
} from "../model/models.ts";
export {
  contrastsWithout, type EvidenceOptions, type LabContrast, largestZ, NamingEvidence, SHUFFLES, shuffledZs,
} from "../model/naming/evidence.ts";
export {
  type Evidence, isEligible, type Standing, type Support, searchP, standingOf, supportOf,
} from "../model/naming/rule.ts";
export { prepareRedating, type Split } from "../model/naming/shuffled-dates.ts";
export {
  anchorsOf, byCell, cellsByModel, clipScore, fractionalYear, type Panel, panelOf, resampleModels, SCORE_CLIP,
  type SubsetOptions, subset, yearsBetween,
} from "../model/panel.ts";
export { basis, perBenchmark, perGroup, perModel, pick, single, type TermOptions } from "../model/terms.ts";
export {
  byStructure, type Fits, fitsOf, headlineFit, STRUCTURE_NAMES, STRUCTURES, type StepOptions, type Structure,
  stepModel, withoutSteps,
} from "../model/under-test.ts";
export { restricted, withBetaLikelihood, withoutRidges } from "../model/variants.ts";
export {
  defineStudy, defineTask, type Study, type StudyContext, type StudyInputs, type Task, type ValueDetails,
} from "./define.ts";
export { hasData, type Requirement, requireData } from "./requirements.ts";
