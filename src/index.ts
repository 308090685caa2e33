/** The library: the loaders and the pipeline, and all of `eci-report/study`, which is the engine. */
export { readArtifacts } from "../analysis/artifacts/read.ts";
export type { Artifacts, Claim, Manifest, Table, Values } from "../analysis/artifacts/types.ts";
export { loadProject, type Project } from "../analysis/config/project.ts";
export { settingsFor } from "../analysis/config/settings-for.ts";
export { cellsHash } from "../analysis/core/hash.ts";
export { loadSnapshot } from "../analysis/data/load.ts";
export type { LoadOptions } from "../analysis/data/options.ts";
export { generateSample, type Sample, type SampleOptions } from "../analysis/data/sample.ts";
// biome-ignore format: one name a line would fill pages
export {
  type AffinityFit, type AffinityOptions, type Anchor, affinityModel, affinityOwners, allContrasts, anchorsOf,
  atBounds, atSpreads, attempt, type BenchmarkType, BOUNDS, baseModel, baseRidge, basis, byCell, byStructure,
  type Cause, type Cell, type Cluster, COVARIATE_BOUNDS, 
  type Combination, type Contrast, Covariance, type Credit, ceilingTerm, cellsByModel, chiSquareP, clipScore, clusterSigns,compareText, contrastOf, contrastsOfSteps, contrastsWithout, contrastWeights,
  correlation, covarianceOf, criticalValue, criticalZ, type DatedSnapshot,type Draws, 
  defineStudy, defineTask, describeProblem, dot, draws, driftTerm, type Effect, 
  type Estimate, type EstimateOptions, type Estimates, type Evidence, type EvidenceOptions,effectsOf, estimate,estimateSpreads, 
  expectedMaximum, extend, FADING_YEARS, type Facts, type Fit, FitError, type FitOptions,type Fits, FOLDS, fit, fitAffinities, 
  fitReplicate, fitsOf, foldsOf, fractionalYear, type Grouping, groupBy, hashText, headlineFit,
  heldOutErrors, indexOf, indexScale, invertSymmetric, isEligible, isFitError, isReportError, isUnavailable,
  type LabContrast, labYears, largestZ, logistic, logit, MAX_SHORTFALL, type Model, mean, meanGaps, meanWeights, median,
  mergedLabs, mergedName, mixBits, modelDates, NamingEvidence, NO_LAB, noiseVariances, normalMaxima,
  normalMaximumP, type Origin, type Panel, type Penalty, type Problem, type PublishedScore, panelOf, parameters, perBenchmark, perGroup, perModel,
  permutation, pick, postCells, predictWith, prepareRedating, quantile,
  RANDOM_TERMS, type RawResult, type ReferenceFigure, type Registration, ReportError, type Row, range, refit, resampleCounts,
  resampleModels, residuals, restricted, rss, SCORE_CLIP, type Scalar, type Settings,SHUFFLES, type Simulated, SLOPE_BOUNDS, type Slot, type Snapshot, type SourceKind, type Split, 
  type SpreadEstimate, type Spreads, STRUCTURE_NAMES, STRUCTURES, type Standing, type StepOptions,type Structure, type Study, type StudyContext,
  type StudyInputs, type SubsetOptions, type Support, searchP, selector, 
  shuffledZs, simulatedMean, simulatedP, simulatedQuantile, simulatedSd, simulatedShare,
  single, slack, slug, slugs, splitLabs,standardDeviation, standingOf, stepModel, 
  stepTerm, stepWeights, straddlers, subset, sum, supportOf, Tangent, type Task, type Term,type TermOptions, TYPICAL_RESIDUAL, tailP, 
  termOf, twoSidedP, Unavailable, type Unit, unitOf, type Value,
  type ValueDetails, whyNoAffinities, wildScores, withBetaLikelihood, withDefaults, withoutRidges, withoutSteps,
  yearsBetween,
} from "../analysis/study/index.ts";
export { analyse } from "./analyse.ts";
