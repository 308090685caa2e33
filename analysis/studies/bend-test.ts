import {
  defineStudy,
  quantile,
  type Row,
  type Simulated,
  type StudyContext,
  simulatedP,
  simulatedQuantile,
  simulatedSd,
  simulatedShare,
  Unavailable,
} from "eci-report/study";
import type { BendFit } from "./bend.ts";
import { KINKS } from "./curves/bend-model.ts";
import { type BendReplicate, replicateBend, type Scheme } from "./curves/bend-replicates.ts";

const SCHEMES: { scheme: Scheme; key: string; name: string }[] = [
  { scheme: "parametric", key: "null", name: "No bend" },
  { scheme: "wild", key: "wild", name: "No bend, wild bootstrap" },
  { scheme: "effect", key: "effect", name: "A bend at release" },
];

export default defineStudy({
  id: "bend-test",
  title: "Rung 4: the bend against simulations without it and with it",
  prefixes: [
    ...["bend.reps", "bend.p", "bend.m.boot_se", "bend.power_pct", "bend.profiles"],
    ...SCHEMES.map(({ key }) => `bend.kink.${key}`),
  ],
  needs: ["bend"],
  replicates: { parametric: 1000, wild: 1000, effect: 500 },
  tasks: [replicateBend],
  async run(context) {
    const observed = context.resultOf<BendFit>("bend");
    const { eraRidge, tau } = observed;
    const runs: BendReplicate[][] = [];
    for (const { scheme } of SCHEMES) {
      const run = await context.replicate(scheme, replicateBend, { scheme, eraRidge, tau }, context.replicates[scheme]);
      if (run.length < 2) throw new Unavailable("Too few simulated leaderboards keep the two anchors in order.");
      context.value(`bend.reps.${scheme}`, run.length, { unit: "count", label: `Replicates (${scheme})` });
      runs.push(run);
    }
    const [parametric, wild, effect] = runs;
    recordTest(context, "parametric", parametric, observed);
    recordTest(context, "wild", wild, observed);
    context.value("bend.m.boot_se", simulatedSd(effect.map(({ slope }) => slope)), {
      unit: "index/year",
      label: "Bootstrap standard error of the shared slope",
    });
    context.value("bend.power_pct", powerOf(effect, parametric), {
      unit: "percent",
      label: "Chance that the test finds a bend of the fitted size",
    });

    const simulated = SCHEMES.flatMap((scheme, index) => recordProfiles(context, scheme, runs[index], observed));
    const own = KINKS.map((kink, k) => ({
      data: "Observed",
      kink,
      t: observed.profile[k],
      low: null,
      high: null,
      peak_pct: null,
    }));
    context.table("bend.profiles", [...own, ...simulated]);
  },
});

function inPercent({ value, mcse }: Simulated): Simulated {
  return { value: 100 * value, mcse: 100 * mcse };
}

function recordTest({ value }: StudyContext, scheme: Scheme, run: BendReplicate[], observed: BendFit): void {
  const pOf = (field: "statistic" | "gain"): Simulated =>
    simulatedP(run.filter((replicate) => replicate[field] >= observed[field]).length, run.length);
  value(`bend.p.${scheme}`, pOf("statistic"), { unit: "p", label: `p-value of an upward bend (${scheme} bootstrap)` });
  value(`bend.p.${scheme}.two_sided`, pOf("gain"), {
    unit: "p",
    label: `p-value of a bend in either direction (${scheme} bootstrap)`,
  });
}

/** The critical value is simulated too, so its error is part of the power's. */
function powerOf(effect: BendReplicate[], withoutEffect: BendReplicate[]): Simulated {
  const critical = simulatedQuantile(
    withoutEffect.map(({ statistic }) => statistic),
    0.95,
  );
  const [atLower, power, atHigher] = [-1, 0, 1].map((shift) => {
    const found = effect.filter(({ statistic }) => statistic > critical.value + shift * critical.mcse);
    return simulatedShare(found.length, effect.length);
  });
  return inPercent({ value: power.value, mcse: Math.hypot(power.mcse, (atLower.value - atHigher.value) / 2) });
}

/** Records where the simulated profiles peak, and returns their median and middle 90% at each kink. */
function recordProfiles(
  { value }: StudyContext,
  { key, name }: (typeof SCHEMES)[number],
  run: BendReplicate[],
  observed: BendFit,
): Row[] {
  const advantage = ({ profile }: Pick<BendFit, "profile">): number =>
    profile[KINKS.indexOf(-1)] - profile[KINKS.indexOf(0)];
  const exceeding = simulatedShare(run.filter((own) => advantage(own) >= advantage(observed)).length, run.length);
  const label = `Replicates in which a kink a year early beats one at release by the observed margin (${name})`;
  const count = { value: Math.round(exceeding.value * run.length), mcse: exceeding.mcse * run.length };
  value(`bend.kink.${key}.exceed`, count, { unit: "count", label });
  value(`bend.kink.${key}.exceed_pct`, inPercent(exceeding), { unit: "percent", label });

  const peaking = (k: number): Simulated =>
    inPercent(simulatedShare(run.filter(({ profile }) => profile[k] === Math.max(...profile)).length, run.length));
  value(`bend.kink.${key}.peak_zero_pct`, peaking(KINKS.indexOf(0)), {
    unit: "percent",
    label: `Replicates whose best kink is at release (${name})`,
  });
  return KINKS.map((kink, k) => {
    const gains = run.map(({ profile }) => profile[k]);
    const [low, t, high] = [0.05, 0.5, 0.95].map((share) => quantile(gains, share));
    return { data: name, kink, t, low, high, peak_pct: peaking(k).value };
  });
}
