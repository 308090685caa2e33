import {
  type Cause,
  defineStudy,
  groupBy,
  type ReferenceFigure,
  type Row,
  type StudyContext,
  Unavailable,
} from "eci-report/study";
import { agrees, confirms, decimalsOf, type Ours, possibleInterval } from "./reference/agreement.ts";

/** `confirmed`, `likely` and `unexplained` are differences, by what is known of their cause. */
const OUTCOMES = {
  agrees: "agree with ours",
  confirmed: "differ, with a cause that an experiment confirms",
  likely: "differ, with a likely cause",
  unexplained: "differ, with no known cause",
  unjudged: "cannot be judged in this report",
};

interface Comparison {
  figure: ReferenceFigure;
  outcome: keyof typeof OUTCOMES;
  verdict: string;
  ours?: Ours;
  cause?: string;
  check?: Ours;
}

export default defineStudy({
  id: "reproduction",
  title: "An earlier analysis's figures beside ours",
  prefixes: ["reproduction"],
  needs: [
    ...["data", "base", "cv", "residuals", "step", "step-checks", "step-cv", "step-years", "drift", "drift-cv"],
    ...[
      "ceiling",
      "old-benchmarks",
      "bend",
      "bend-test",
      "bend-variants",
      "spline",
      "nuclear",
      "more-deals",
      "more-starts",
    ],
    ...["under-test", "resampling-summary", "cutoff", "shape", "agentic", "injection"],
  ],
  uses: ["facts", "origin"],
  requires: [],
  run(context) {
    const { facts, origin, settings, value } = context;
    const { reference } = facts;
    if (!reference) throw new Unavailable("No earlier analysis of these data has published figures to reproduce.");
    const sameSnapshot = origin?.date === reference.snapshot;
    const causes = Object.entries(reference.causes ?? {}).filter(
      ([, cause]) => origin?.reconstruction || !cause.ofReconstruction,
    );
    const all = reference.figures.map((figure): Comparison => {
      const unjudged = (verdict: string, ours?: Ours): Comparison => ({ figure, outcome: "unjudged", verdict, ours });
      if (figure.ofFocus && settings.focus !== reference.focus)
        return unjudged(`About ${reference.focus}, which this report does not test`);
      const ours = numberAt(context, figure.ours ?? figure.key);
      if (!ours) return unjudged("These data do not give it");
      return sameSnapshot ? judge(context, figure, ours, new Map(causes)) : unjudged("From another snapshot", ours);
    });
    value("reproduction.snapshot", reference.snapshot, { label: "The snapshot that the original analysed" });
    value("reproduction.focus", reference.focus, { label: "The lab that the original tested" });
    value("reproduction.same_snapshot", sameSnapshot, { label: "Whether this report is on that snapshot" });
    value("reproduction.total", all.length, { unit: "count", label: "Figures that the original published" });
    if (all.some(({ outcome }) => outcome !== "unjudged")) recordCounts(context, all, new Map(causes));
    else
      context.unavailable(
        "reproduction.judged",
        "The original's figures are judged only on the snapshot that it analysed.",
      );
    context.table("reproduction.figures", all.map(rowOf));
  },
});

function numberAt({ upstream }: StudyContext, key = ""): Ours | undefined {
  const found = upstream[key];
  return typeof found?.value === "number" ? { ...found, value: found.value } : undefined;
}

function judge(context: StudyContext, figure: ReferenceFigure, ours: Ours, causes: Map<string, Cause>): Comparison {
  if (agrees(figure, ours)) return { figure, ours, outcome: "agrees", verdict: "Agrees" };
  const cause = causes.get(figure.cause ?? "");
  if (!cause) return { figure, ours, outcome: "unexplained", verdict: "Differs: cause unknown" };
  const check = numberAt(context, figure.check);
  const isConfirmed = check !== undefined && confirms(figure, ours, check);
  return {
    ...{ figure, ours, check, cause: figure.cause, outcome: isConfirmed ? "confirmed" : "likely" },
    verdict: `Differs: ${isConfirmed ? "" : "probably "}${cause.label}`,
  };
}

function recordCounts({ value, table }: StudyContext, all: Comparison[], causes: Map<string, Cause>): void {
  const count = (key: string, passes: (comparison: Comparison) => boolean, label: string): void =>
    value(`reproduction.${key}`, all.filter(passes).length, { unit: "count", label });
  const differs = ({ outcome }: Comparison): boolean => outcome !== "agrees" && outcome !== "unjudged";
  count("judged", ({ outcome }) => outcome !== "unjudged", "Published figures that can be judged in this report");
  count("differs", differs, "Published figures that differ from ours");
  value(
    "reproduction.agreeing",
    all.filter(({ outcome }) => outcome === "agrees").map(({ figure }) => figure.key),
    {
      label: "Keys of the published figures that agree with ours",
    },
  );
  for (const [outcome, words] of Object.entries(OUTCOMES)) {
    count(outcome, (own) => own.outcome === outcome, `Published figures that ${words}`);
  }
  const byCause = [
    ...groupBy(
      all.filter(({ cause }) => cause),
      ({ cause }) => cause as string,
    ),
  ];
  for (const [cause] of byCause) count(`cause.${cause}`, (own) => own.cause === cause, "Differences with this cause");
  const tallies = byCause.map(([cause, own]) => {
    const confirmed = own.filter(({ outcome }) => outcome === "confirmed").length;
    return { cause: causes.get(cause)?.label ?? cause, figures: own.length, confirmed };
  });
  table("reproduction.causes", tallies);
  const kinds = { exact: "Exact", folds: "Depends on the folds", simulated: "Simulated" };
  table(
    "reproduction.kinds",
    Object.entries(kinds).map(([kind, name]) => {
      const own = all.filter(({ figure }) => figure.kind === kind);
      const agreeing = own.filter(({ outcome }) => outcome === "agrees");
      return { kind: name, figures: own.length, agree: agreeing.length, differ: own.filter(differs).length };
    }),
  );
}

/** Each row has its own precision, one digit past the published one, so the printed columns are text. */
function rowOf({ figure, ours, check, outcome, verdict, cause }: Comparison): Row {
  const decimals = decimalsOf(figure.value);
  const minus = (text: string): string => text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
  const print = (number: number): string =>
    minus(number.toFixed(decimals === 0 && Number.isInteger(number) ? 0 : decimals + 1));
  const span = ([low, high]: number[]): string =>
    low === high ? print(low) : high === Infinity ? `${print(low)} or more` : `${print(low)} to ${print(high)}`;
  const difference = ours ? ours.value - Number(figure.value) : null;
  const isJudged = ours && outcome !== "unjudged";
  const error = (figure.se === null ? undefined : ours?.se) ?? ours?.mcse;
  return {
    ...{ key: figure.key, our_key: figure.ours ?? figure.key, kind: figure.kind, quantity: figure.quantity },
    section: /^\d/.test(figure.section) ? `Section ${figure.section} of the original` : "The original's repository",
    ...{ published: Number(figure.value), ours: ours?.value ?? null, difference },
    ...{ outcome, verdict, cause: cause ?? null },
    published_text: minus(figure.value) + (figure.se === null ? "" : ` ± ${figure.se}`),
    ours_text: ours ? print(ours.value) + (error ? ` ± ${print(error)}` : "") : null,
    difference_text: difference === null ? null : print(difference).replace(/^(?=[\d.]*[1-9])/, "+"),
    allowed_text: isJudged ? span(possibleInterval(figure, ours)) : null,
    check_text: check ? (figure.kind !== "exact" && check.range ? span(check.range) : print(check.value)) : null,
  };
}
