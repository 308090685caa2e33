import {
  allContrasts,
  criticalZ,
  defineStudy,
  type Fit,
  NamingEvidence,
  type Row,
  range,
  SHUFFLES,
  type Simulated,
  type StudyContext,
  searchP,
  shuffledZs,
  simulatedQuantile,
  simulatedShare,
  tailP,
  twoSidedP,
  Unavailable,
  withDefaults,
} from "eci-report/study";
import { type FoundSpreads, rungSix } from "./steps/rung-six.ts";
import { recordSpan } from "./variants/refits.ts";

/** What the rule for naming a lab weighs, as plain data. */
export interface WeighedLab {
  lab: string;
  contrast: number;
  se: number;
  /** Null where the lab is not eligible. */
  found: { normalP: Simulated; shuffledP: Simulated; keepsSign: boolean } | null;
}

/** The labs whose z is watched under shuffled dates, since a false alarm about one of them would be believed. */
const BEST_MEASURED = 4;

export default defineStudy({
  id: "affinity-evidence",
  title: "Rung 6: shuffled dates, the search over labs and leaving out each benchmark",
  prefixes: ["affinity.search", "affinity.shuffle", "affinity.lobo"],
  requires: ["dates", "labs"],
  needs: ["affinity"],
  replicates: { shuffles: SHUFFLES },
  async run(context): Promise<WeighedLab[]> {
    const rung = rungSix(context, context.resultOf<FoundSpreads>("affinity").lasting);
    const evidence = new NamingEvidence(rung, { shuffles: context.replicates.shuffles });
    await context.part("affinity.search", () => recordSearch(context, evidence));
    await context.part("affinity.shuffle", () => recordShuffles(context, evidence, rung.parent, rung.fit));
    await context.part("affinity.lobo", () => recordDeletions(context, evidence, rung.fit));
    return evidence.contrasts.map(({ label: lab, value: contrast, se }) => {
      const { isEligible, normalP, shuffledP, keepsSign } = evidence.of(lab);
      const found = isEligible ? { normalP: normalP(), shuffledP: shuffledP(), keepsSign: keepsSign() } : null;
      return { lab, contrast, se, found };
    });
  },
});

function requireEligible({ settings: { focus } }: StudyContext, { eligible }: NamingEvidence): void {
  if (!eligible.includes(focus)) throw new Unavailable(`There is too little evidence about ${focus} to test its step.`);
}

function recordSearch(context: StudyContext, evidence: NamingEvidence): void {
  const { value, settings } = context;
  requireEligible(context, evidence);
  const own = evidence.of(settings.focus);
  const label = `p of ${settings.focus}'s contrast with affinities, counting the search over labs`;
  value("affinity.search.p", searchP(own), { unit: "p", label });
  value("affinity.search.normal.p", own.normalP(), { unit: "p", label: `${label}, by the normal maximum` });
  value("affinity.search.shuffled.p", own.shuffledP(), { unit: "p", label: `${label}, by shuffled dates` });
  const [, threshold] = Object.values(evidence.largest)
    .map((largest) => simulatedQuantile(largest(), 1 - withDefaults(settings).significance))
    .sort((a, b) => a.value - b.value);
  value("affinity.search.threshold", threshold, { unit: "z", label: "The |z| that a lab must reach to be named" });
}

function recordShuffles(context: StudyContext, evidence: NamingEvidence, first: Fit, sixth: Fit): void {
  const { value, table, settings, replicates } = context;
  requireEligible(context, evidence);
  const critical = criticalZ(settings);
  const best = evidence.contrasts
    .filter(({ label }) => evidence.eligible.includes(label))
    .sort((a, b) => a.se - b.se)
    .slice(0, BEST_MEASURED)
    .map(({ label }) => label);
  value("affinity.shuffle.labs", best, { label: "The labs whose contrasts are best measured" });
  const rungs = [
    { key: "first", name: "Rung 1", fit: first, shuffles: shuffledZs(first, evidence.split, replicates.shuffles) },
    { key: "sixth", name: "Rung 6", fit: sixth, shuffles: evidence.shuffles() },
  ];
  const rows = rungs.flatMap(({ key, name, fit, shuffles }): Row[] => {
    const sizesOf = (lab: string): number[] => shuffles.map((zs) => Math.abs(zs.get(lab) ?? 0));
    const shareBeyond = (z: number, sizes: number[]): number => sizes.filter((size) => size >= z).length / sizes.length;
    const [own] = allContrasts(fit).contrasts.filter(({ label }) => label === settings.focus);
    const [observed, sizes] = [Math.abs(own.value / own.se), sizesOf(settings.focus)];
    // The labs of one shuffle are not independent, so the error is that of one lab's share.
    const alarms = (labs: string[]): Simulated =>
      simulatedShare(shareBeyond(critical, labs.flatMap(sizesOf)) * shuffles.length, shuffles.length);
    const where = `under shuffled dates, on ${name.toLowerCase()}`;
    value(`affinity.shuffle.${key}.p`, tailP(observed, sizes), {
      unit: "p",
      label: `p of ${settings.focus}'s z ${where}`,
    });
    value(`affinity.shuffle.${key}.alarms`, alarms(best), {
      unit: "share",
      label: `How often a well-measured lab's contrast looks clear ${where}`,
    });
    value(`affinity.shuffle.${key}.focus_alarms`, alarms([settings.focus]), {
      unit: "share",
      label: `How often ${settings.focus}'s contrast looks clear ${where}`,
    });
    const reach = Math.min(Math.max(4, Math.ceil(observed + 0.5)), 12);
    return range(41).map((step) => {
      const z = (reach * step) / 40;
      return { rung: name, z, share: shareBeyond(z, sizes), normal: twoSidedP(z), observed };
    });
  });
  table("affinity.shuffle.table", rows);
}

function recordDeletions(context: StudyContext, evidence: NamingEvidence, { design: { panel } }: Fit): void {
  const { focus } = context.settings;
  requireEligible(context, evidence);
  const rows = evidence
    .deletions()
    .flatMap((contrasts, j) =>
      contrasts
        .filter(({ label }) => label === focus)
        .map(({ value, se }) => ({ benchmark: panel.benchmarks[j], value, se })),
    );
  if (rows.length === 0) throw new Unavailable("No benchmark can be left out of these data.");
  context.table(
    "affinity.lobo",
    rows.map(({ benchmark, value, se }) => ({ benchmark, contrast: value, se })),
  );
  recordSpan(context, "affinity.lobo", rows, {
    unit: "index",
    label: `contrast of ${focus} with affinities, with one benchmark left out`,
  });
}
