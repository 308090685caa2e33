// How the intervals and tests behave where the truth is known:
// npx tsx --conditions=eci-report-source bench/calibration.ts [PART...]
import { parseArgs } from "node:util";
import { estimate, fitAffinities, mean, range, simulatedMean, simulatedShare } from "eci-report/study";
import { findProject } from "../analysis/config/project.ts";
import { SMALL_SAMPLE } from "../analysis/data/sample.ts";
import { loadData } from "../analysis/pipeline/data.ts";
import { inject } from "./calibration/injection.ts";
import { type AffinityWorld, type Measured, type NamingTrial, redraw, tryNaming } from "./calibration/naming.ts";
import {
  normalRejects,
  pairsCover,
  permutationRejects,
  recover,
  simulate,
  type Trial,
  type World,
  wildRejects,
} from "./calibration/trials.ts";

const STEP = 2.5;
/** In points a squared year. Steps alone take this parabola for a step of about the same size. */
const CURVE = 0.7;
/** With 39 replicates a test at 5% rejects when at most one is as extreme as the data, which is 2 ranks in 40. */
const TEST_REPLICATES = 39;
const PAIRS_REPLICATES = 199;
const DATA_SETS = { recovery: 250, size: 250, power: 50, pairs: 100, injection: 100, naming: 400 };

const WORLDS: Record<string, Omit<World, "step">> = {
  Independent: { noise: "independent", drift: 0, structure: "plain" },
  Realistic: { noise: "realistic", structure: "drift" },
  Clustered: { noise: "clustered", drift: 0, structure: "plain" },
};

function overDataSets<T>(world: World, count: number, measure: (trial: Trial) => T): T[] {
  return range(count).map((index) => measure(simulate(world, index + 1)));
}

function percent(flags: boolean[]): string {
  const { value, mcse } = simulatedShare(flags.filter(Boolean).length, flags.length);
  return `${(100 * value).toFixed(1)} ± ${(100 * mcse).toFixed(1)}`;
}

function meanOf(values: number[]): string {
  const { value, mcse } = simulatedMean(values);
  return `${value.toFixed(2)} ± ${mcse.toFixed(2)}`;
}

function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function printHeadings(title: string, ...headings: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...headings);
  printRow(...headings.map(() => "---"));
}

function printRecovery(): void {
  printHeadings(`A planted step of ${STEP}`, "Noise", "Estimate", "Mean", "Mean error", "Coverage (%)");
  for (const [name, world] of Object.entries(WORLDS)) {
    const found = overDataSets({ ...world, step: STEP }, DATA_SETS.recovery, recover);
    for (const target of ["step", "contrast"] as const) {
      const estimates = found.map((both) => both[target]);
      const error = mean(estimates.map(({ se }) => se)).toFixed(2);
      const coverage = percent(estimates.map(({ covers }) => covers));
      printRow(name, target, meanOf(estimates.map(({ value }) => value)), error, coverage);
    }
  }
}

function printTests(): void {
  const tests = ["Normal z", "Wild bootstrap", "Permutation", "Permutation, lab picked"];
  printHeadings("Rejections at 5% (%), on the small sample", "Noise", "True step", ...tests);
  for (const step of [0, STEP]) {
    for (const [name, world] of Object.entries(WORLDS)) {
      const found = overDataSets({ ...world, ...SMALL_SAMPLE, step }, DATA_SETS[step ? "power" : "size"], (trial) => {
        const { named, picked } = permutationRejects(trial, TEST_REPLICATES);
        return [normalRejects(trial), wildRejects(trial, TEST_REPLICATES), named, picked];
      });
      printRow(name, step, ...tests.map((_, test) => percent(found.map((rejected) => rejected[test]))));
    }
  }
}

function printPairs(): void {
  printHeadings("Coverage of the contrast (%), on the small sample", "Noise", "Normal", "Percentile", "Bootstrap-t");
  const found = overDataSets({ ...WORLDS.Clustered, ...SMALL_SAMPLE, step: STEP }, DATA_SETS.pairs, (trial) => {
    const { percentile, studentised } = pairsCover(trial, PAIRS_REPLICATES);
    return [recover(trial).contrast.covers, percentile, studentised];
  });
  printRow("Clustered", ...range(3).map((interval) => percent(found.map((covers) => covers[interval]))));
}

function printOtherTests(): void {
  const tests = ["Wild, by benchmark", "Wild, corrected", "Families", "Families, lab picked"];
  printHeadings("Rejections at 5% (%), on the small sample with clustered noise", "True step", ...tests);
  for (const step of [0, STEP]) {
    const world = { ...WORLDS.Clustered, ...SMALL_SAMPLE, step };
    const found = overDataSets(world, DATA_SETS[step ? "power" : "size"], (trial) => {
      const { named, picked } = permutationRejects(trial, TEST_REPLICATES, "families");
      const variants = [{ by: "benchmark" as const }, { corrected: true }];
      return [...variants.map((variant) => wildRejects(trial, TEST_REPLICATES, variant)), named, picked];
    });
    printRow(step, ...tests.map((_, test) => percent(found.map((rejected) => rejected[test]))));
  }
}

function printInjection(): void {
  const headings = ["Steps alone", "Beside parabolas", "Step ruled out (%)", "Curve ruled out (%)"];
  printHeadings("The injection study", "Planted", ...headings);
  for (const [name, planted] of Object.entries({ Step: { step: STEP }, Parabola: { step: 0, curve: CURVE } })) {
    const world = { noise: "realistic", drift: 0, ...planted } as const;
    const found = range(DATA_SETS.injection).map((index) => inject(world, index + 1, TEST_REPLICATES));
    const contrasts = (["alone", "beside"] as const).map((fit) => meanOf(found.map((one) => one[fit])));
    const rejected = (["step", "curve"] as const).map((account) => percent(found.map((one) => one.rejects[account])));
    printRow(name, ...contrasts, ...rejected);
  }
}

const AFFINITIES: Record<string, Omit<AffinityWorld, "step">> = {
  Lasting: { affinity: 2, kind: "lasting" },
  Fading: { affinity: 2, kind: "fading" },
  "Heavy-tailed": { affinity: 2, kind: "heavy-tailed" },
  None: { affinity: 0, kind: "lasting" },
};

const { snapshot, settings } = await loadData(await findProject());
const real = fitAffinities(estimate(snapshot.cells, settings).fit);

function overLeaderboards(world: AffinityWorld): NamingTrial[] {
  return range(DATA_SETS.naming).map((index) =>
    tryNaming(redraw(real, world, index), { ...settings, seed: index }, world.step, {
      fading: world.kind === "fading",
    }),
  );
}

function printFalseNames(): void {
  const headings = ["Spread found", "Some lab named (%)", "Rung 1: focus lab clear (%)", "Rung 1: some lab clear (%)"];
  const intervals = ["Rung 1 covers (%)", "Rung 6 covers (%)", "Fading form covers (%)"];
  printHeadings("Leaderboards with no step", "Affinities", ...headings, ...intervals);
  for (const [name, world] of Object.entries(AFFINITIES)) {
    const found = overLeaderboards({ ...world, step: 0 });
    const alarms = [found.map((one) => one.namesSome), found.map((one) => one.first.looksClear)];
    const coverage = (["first", "sixth", "fading"] as const).map((form) =>
      found[0][form] ? percent(found.map((one) => (one[form] as Measured).covers)) : "",
    );
    const picks = percent(found.map((one) => one.firstPicksSome));
    printRow(name, meanOf(found.map(({ spread }) => spread)), ...alarms.map(percent), picks, ...coverage);
  }
}

function printPower(): void {
  const headings = ["Lab named (%)", "Rung 6: mean", "Mean error", "Covers (%)", "Rung 1: mean", "Covers (%)"];
  printHeadings("Leaderboards with lasting affinities and a step", "True step", ...headings);
  for (const step of [1.5, 3, 6]) {
    const found = overLeaderboards({ ...AFFINITIES.Lasting, step });
    const [sixth, first] = (["sixth", "first"] as const).map((form) => [
      meanOf(found.map((one) => one[form].value)),
      percent(found.map((one) => one[form].covers)),
    ]);
    const error = mean(found.map((one) => one.sixth.se)).toFixed(2);
    printRow(step, percent(found.map((one) => one.namesFocus)), sixth[0], error, sixth[1], ...first);
  }
}

const PARTS = {
  "false-names": printFalseNames,
  power: printPower,
  recovery: printRecovery,
  tests: printTests,
  "other-tests": printOtherTests,
  pairs: printPairs,
  injection: printInjection,
};
const { positionals } = parseArgs({ allowPositionals: true });
const unknown = positionals.filter((name) => !(name in PARTS));
if (unknown.length > 0)
  throw new Error(`no part named ${unknown.join(", ")}; there are ${Object.keys(PARTS).join(", ")}`);
for (const [name, print] of Object.entries(PARTS)) if (positionals.length === 0 || positionals.includes(name)) print();
