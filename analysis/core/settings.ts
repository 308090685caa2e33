/** A model whose index is fixed by definition. */
export interface Anchor {
  model: string;
  value: number;
}

/** What every study may read: the config, resolved against the data. Plain JSON. */
export interface Settings {
  /** The lab under test, by its merged name; `NO_LAB` where the data name no lab. */
  focus: string;
  seed: number;
  /** Models with fewer benchmarks than this are left out. */
  minBenchmarks: number;
  scale: {
    /** The index's name, as in "1.5 ECI points". */
    unit: string;
    low: Anchor;
    high: Anchor;
    /** Present where nobody set an anchor, so that it was picked from the data and the index's unit is arbitrary. */
    arbitrary?: true;
    /** The benchmark whose slope is fixed at 1. */
    pinned: string;
    /** Stand-ins for `pinned` where a subset lacks it. Without one, the benchmark with most cells is used. */
    fallbacks: { leaveOneOut?: string; objections?: string };
  };
  labs: {
    /** Merged name to the names in the data that it covers. */
    merge: Record<string, string[]>;
    /** Merged name to words; under the split grouping its models divide by the first word that their name holds. */
    split: Record<string, string[]>;
    /** Model to lab, overriding the data. */
    reassign: Record<string, string>;
    /** The labs that get terms of their own in the objections, by merged name. Always holds the focus lab. */
    main: string[];
  };
  ridges: {
    /** Divided by the number of base parameters. */
    base: number;
    step: number;
    drift: number;
  };
  solver: { maxIterations: number };
  /** The level of every test. Intervals cover 95% whatever it is. */
  significance?: number;
  /** The least that a lab's step must rest on before the lab can be named. */
  naming?: { minModels: number; minBenchmarks: number };
  /** The most models, and the most labs and benchmarks, that get a page of their own. */
  thingPages?: number;
}

export const DEFAULT_SETTINGS = { significance: 0.05, naming: { minModels: 3, minBenchmarks: 3 }, thingPages: 400 };

/** Stored settings, and those that a program writes out itself, may lack the optional ones. */
export function withDefaults(settings: Settings): Required<Settings> {
  return { ...settings, ...DEFAULT_SETTINGS, ...settings };
}

export interface BenchmarkType {
  type: string;
  agenticStrict: boolean;
  toolUsing: boolean;
}

/** What is known of one data set beyond its scores. A study that needs a missing fact is unavailable. */
export interface Facts {
  benchmarkTypes?: Record<string, BenchmarkType>;
  /** The chance level and the ceiling by which the scores were rescaled, where the input does not state them. */
  benchmarkScales?: Record<string, { fullMarks?: number; baseline: number; ceiling: number }>;
  /** For the page on the data, as whole sentences: how scores were put on one scale, and how each reconstruction was made, by its date. */
  history?: { scores?: string; reconstructions?: Record<string, string[]> };
  /** Borderline benchmarks that are also added to the strictly agentic set together. */
  borderlineTogether?: string[];
  /** Benchmarks whose items were filtered against existing systems. */
  filters?: {
    named: Record<string, string[]>;
    unnamed: string[];
    older: string[];
    /** On the lists above, though their author's own table tags them as not filtered. */
    unfiltered?: string[];
    /** Tagged there as partly filtered, and on no list. */
    partly?: string[];
  };
  /** Scores that a lab published at a model's launch, from 0 to 1. */
  launchScores?: { lab: string; model: string; benchmark: string; score: number }[];
  /** Benchmarks that reissue older problems, with the date on which those first appeared. */
  reissued?: Record<string, string>;
  /** Models whose lab the data probably misstate, with the likely lab. The headline is also reported with these. */
  doubtfulLabs?: Record<string, string>;
  /** Old benchmarks that the ceilings section examines, and those of them that its figure shows. */
  oldBenchmarks?: { all: string[]; shown: string[] };
  /** The penalty weights at which an earlier analysis reported, shown beside those that cross-validation picks. */
  referenceRidges?: { step: number; ceiling: number; nuclear: number };
  /** An earlier analysis's figures, with the date of the snapshot and the lab that they are about. */
  reference?: {
    snapshot: string;
    focus: string;
    benchmarks?: string[];
    figures: ReferenceFigure[];
    causes?: Record<string, Cause>;
  };
}

/** Why one of our figures differs from an earlier analysis's. */
export interface Cause {
  label: string;
  /** Whether it holds only where our input is a transcription of that analysis's. */
  ofReconstruction?: boolean;
}

export interface ReferenceFigure {
  key: string;
  section: string;
  quantity: string;
  /** As printed, since the last digit sets the tolerance. */
  value: string;
  se: string | null;
  kind: "exact" | "folds" | "simulated";
  /** Our key for it, where that is not `key`. */
  ours?: string;
  /** Whether it was given as an upper bound. */
  isBound?: boolean;
  /** Whether our key follows the lab under test. */
  ofFocus?: boolean;
  /** The id of the cause to give if ours differs. */
  cause?: string;
  /** The key of our figure with that cause removed. If it agrees, the cause is confirmed. */
  check?: string;
}

/** A frozen prospective test, as stored under `content/registrations/`. */
export interface Registration {
  /** 2 only where the rule has a `rung`, so that a release which would ignore that refuses the file. */
  formatVersion: 1 | 2;
  id: string;
  /** `hold-out` where later data already existed when the rule was written. */
  kind: "blind" | "hold-out";
  focus: string;
  snapshot: { date: string; cellsHash: string };
  rule: {
    /** 6 tests the step beside the labs' affinities. Without it the test is on rungs 1 and 2. */
    rung?: 6;
    /** Decide at the first snapshot where the standard error is at most this. */
    maxStandardError: number;
    /** The pattern replicates if z reaches this in every fit of the test. */
    minZ: number;
    /** The effect that the rule was powered for. */
    effect: number;
    /** The rule in words. */
    text: string;
  };
  models: string[];
}
