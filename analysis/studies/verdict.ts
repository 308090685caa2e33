import {
  defineStudy,
  type Evidence,
  fitAffinities,
  fitsOf,
  isEligible,
  mergedLabs,
  NamingEvidence,
  NO_LAB,
  postCells,
  type Row,
  SHUFFLES,
  type Standing,
  type StudyContext,
  type Support,
  searchP,
  slack,
  standingOf,
  supportOf,
  withDefaults,
} from "eci-report/study";
import type { WeighedLab } from "./affinity-evidence.ts";
import { cohortFit, decidingLook, looksAt, NEW_FOCUS, ownDate, snapshotsAtHand } from "./registered/replication.ts";
import { orReason } from "./variants/refits.ts";

export default defineStudy({
  id: "verdict",
  title: "Which labs the report may name",
  prefixes: ["verdict"],
  requires: [],
  needs: ["affinity-evidence"],
  uses: ["origin", "others", "registrations"],
  replicates: { shuffles: SHUFFLES },
  run(context) {
    const { value, table, snapshot, settings } = context;
    const { panel } = fitsOf({ snapshot, settings });
    const support = supportOf(panel, mergedLabs(panel), postCells(panel));
    const found = orReason(() => context.resultOf<WeighedLab[]>("affinity-evidence"));
    const weighed = "reason" in found ? [] : found;
    const registered = namedByRegistration(context);
    const labs = [...support].map(([lab, own]) => judge(context, lab, own, weighed, registered));
    const those = (test: (row: Row) => boolean): string[] => labs.filter(test).map(({ lab }) => String(lab));
    const isNamed = ({ standing }: Row): boolean => standing === "named";
    const isAhead = ({ lab, contrast }: Row): boolean => registered.includes(String(lab)) || Number(contrast) > 0;

    table("verdict.labs", labs);
    const lists: Record<string, [test: (row: Row) => boolean, label: string]> = {
      named: [isNamed, "The labs that stand out by the report's rule"],
      ahead: [(row) => isNamed(row) && isAhead(row), "Named labs that gain more than others on older benchmarks"],
      behind: [(row) => isNamed(row) && !isAhead(row), "Named labs that gain less than others on older benchmarks"],
      tested: [({ p }) => p !== null, "The labs that have enough evidence to be tested"],
      close: [({ is_close }) => is_close === true, "Labs whose p-value is close to the level of the test"],
    };
    for (const [name, [test, label]] of Object.entries(lists)) value(`verdict.${name}`, those(test), { label });
    value("verdict.registered", registered, { label: "Labs named by a registered test on later models" });
    value("verdict.labs_known", [...support.keys()].filter((lab) => lab !== NO_LAB).length, {
      unit: "count",
      label: "Labs",
    });

    const own = labs.find(({ lab }) => lab === settings.focus) as Row;
    value("verdict.focus", String(own.standing), { label: `Where the rule leaves ${settings.focus}` });
    const counts = {
      models: "models with both pre and post cells",
      pre_benchmarks: "benchmarks with a pre cell",
      post_benchmarks: "benchmarks with a post cell",
    };
    for (const [name, words] of Object.entries(counts)) {
      value(`verdict.support.${name}`, Number(own[name]), { unit: "count", label: `${settings.focus}'s ${words}` });
    }
  },
});

function judge(
  { settings }: StudyContext,
  lab: string,
  support: Support,
  all: WeighedLab[],
  registered: string[],
): Row {
  const { contrast = null, se = null, found = null } = all.find((weighed) => weighed.lab === lab) ?? {};
  const evidence: Evidence | null = found && {
    isEligible: isEligible(lab, support, settings),
    normalP: () => found.normalP,
    shuffledP: () => found.shuffledP,
    keepsSign: () => found.keepsSign,
  };
  const byRule: Standing = evidence ? standingOf(evidence, settings) : "too little evidence";
  const p = evidence && searchP(evidence);
  return {
    ...{ lab, standing: registered.includes(lab) ? "named" : byRule, contrast, se },
    ...{ p: p?.value ?? null, p_mcse: p?.mcse ?? null, keeps_sign: found?.keepsSign ?? null },
    is_close: p && Math.abs(p.value - withDefaults(settings).significance) <= slack({ ...p, unit: "p" }),
    ...{ models: support.models, pre_benchmarks: support.preBenchmarks, post_benchmarks: support.postBenchmarks },
  };
}

/**
 * A lab that a blind registration picked needs no allowance for a search, on the models that came later. The rule is
 * put to those once, at the snapshot that decided the registered test in its favour.
 */
function namedByRegistration(context: StudyContext): string[] {
  const snapshots = snapshotsAtHand(context).filter(({ date }) => date <= ownDate(context));
  const named = context.registrations.filter((registration) => {
    if (registration.kind !== "blind" || snapshots.every(({ date }) => date <= registration.snapshot.date))
      return false;
    const { status, cohort } = decidingLook(looksAt(registration, snapshots, context.settings));
    if (status !== "replicated" || !cohort) return false;
    const options = { groups: cohort.groups, searched: [NEW_FOCUS], shuffles: context.replicates.shuffles };
    const evidence = new NamingEvidence(fitAffinities(cohortFit(cohort, "plain")), options);
    const isAhead = evidence.contrasts.some(({ label, value }) => label === NEW_FOCUS && value > 0);
    return isAhead && standingOf(evidence.of(NEW_FOCUS), context.settings) === "named";
  });
  return [...new Set(named.map(({ focus }) => focus))];
}
