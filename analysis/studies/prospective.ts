import {
  compareText,
  defineStudy,
  fitsOf,
  fractionalYear,
  mergedLabs,
  modelDates,
  type Registration,
  type Row,
  range,
  STRUCTURES,
  type StudyContext,
  slugs,
  Unavailable,
} from "eci-report/study";
import { readingOf } from "./registered/reading.ts";
import {
  countInformative,
  decidingLook,
  type Look,
  looksAt,
  modelsNeeded,
  type Status,
  snapshotsAtHand,
} from "./registered/replication.ts";
import { orReason } from "./variants/refits.ts";

const FITS = { plain: "without drift", drift: "with drift", affinity: "with affinities" };

function recordReplication(context: StudyContext, key: string, registration: Registration, last: Look): Row {
  const { date, cohort, statistic, status, note } = last;
  const isOpen = status === "undecided";
  const needed = isOpen && cohort ? modelsNeeded(registration, cohort, statistic) : null;
  context.value(`${key}.status`, status, { label: `The outcome of the registered test ${registration.id}` });
  if (needed !== null) {
    const label = `About how many more models with pre and post cells ${registration.focus} must release to decide it`;
    context.value(`${key}.needed`, needed, { unit: "count", label });
  }
  const columns: Row = Object.fromEntries(
    Object.keys(FITS).flatMap((name) => [name, `${name}_se`].map((column) => [column, null])),
  );
  for (const name of registration.rule.rung === 6 ? (["affinity"] as const) : STRUCTURES) {
    const found = statistic?.[name];
    const label = `The step of ${registration.focus}'s new models less the others' (${FITS[name]})`;
    if (found) context.value(`${key}.${name}`, found, { unit: "index", label });
    else context.unavailable(`${key}.${name}`, note ?? "");
    Object.assign(columns, { [name]: found?.value ?? null, [`${name}_se`]: found?.se ?? null });
  }
  return {
    ...{ status, date, ...columns, note, needed },
    new_focus: cohort?.focus.length ?? null,
    new_others: cohort?.others.length ?? null,
    informative: cohort && countInformative(cohort.panel, cohort.focus),
  };
}

function recordReading(context: StudyContext, key: string, registration: Registration, newest: Look): Row {
  const reading = orReason(() => {
    if (!newest.cohort) throw new Unavailable(newest.note ?? "");
    const streams = (group: string) =>
      range(context.replicates.resamples).map((r) => context.random(registration.id, group, r));
    return readingOf(registration, newest.cohort, streams);
  });
  if ("reason" in reading) {
    context.unavailable(`${key}.reading`, reading.reason);
    return { models: null, other_models: null, difference: null, se: null, favours: null, note: reading.reason };
  }
  const { difference, models, favours } = reading;
  context.value(`${key}.reading`, difference.value, {
    se: difference.se ?? undefined,
    unit: "score",
    label: `The residual of ${registration.focus}'s new models on recent benchmarks, less the other labs'`,
  });
  context.value(`${key}.reading.favours`, favours, { label: "The reading that this favours" });
  return {
    models: models.focus,
    other_models: models.others,
    difference: difference.value,
    se: difference.se,
    favours,
    note: null,
  };
}

/** Only the focus lab's tests bear on the report's own finding. */
function recordCounts(context: StudyContext, tests: Row[]): void {
  const own = tests.filter(({ focus }) => focus === context.settings.focus);
  const withStatus = (wanted: Status): Row[] => own.filter(({ status }) => status === wanted);
  const counts = {
    all: [own, "Registered tests of the focus lab"],
    undecided: [withStatus("undecided"), "Tests of the focus lab that are undecided"],
    replicated: [withStatus("replicated"), "Tests of the focus lab in which the pattern replicated"],
    not_replicated: [withStatus("not replicated"), "Tests of the focus lab in which it did not"],
    listed: [tests, "Registered tests of any lab"],
    hold_out: [tests.filter(({ kind }) => kind === "hold-out"), "Registered tests that are hold-out checks"],
    rung_six: [tests.filter(({ rung }) => rung === "6"), "Registered tests that are on rung 6"],
    estimated: [tests.filter(({ note }) => note === null), "Registered tests whose statistic exists"],
  } as const;
  for (const [name, [rows, label]] of Object.entries(counts)) {
    context.value(`prospective.count.${name}`, rows.length, { unit: "count", label });
  }
}

function recordWait({ value, unavailable, snapshot, settings }: StudyContext, tests: Row[]): void {
  const needed = tests.flatMap((test) => (test.focus === settings.focus && test.needed ? Number(test.needed) : []));
  const { panel } = fitsOf({ snapshot, settings });
  const [labs, years] = [mergedLabs(panel), modelDates(panel).map(fractionalYear)];
  const pace = years.filter((year, model) => labs[model] === settings.focus && year > Math.max(...years) - 1).length;
  if (needed.length === 0 || pace === 0) {
    unavailable("prospective.wait", `No registered test is waiting for models that ${settings.focus} is releasing.`);
    return;
  }
  const models = Math.min(...needed);
  value("prospective.wait.models", models, { unit: "count", label: "About how many more models a test needs" });
  value("prospective.wait.pace", pace, { unit: "count", label: `Models of ${settings.focus} in the data's last year` });
  value("prospective.wait.years", Math.ceil(models / pace), { unit: "count", label: "Years to wait, at that pace" });
}

export default defineStudy({
  id: "prospective",
  title: "The registered tests on models released after their freeze",
  prefixes: ["prospective"],
  uses: ["origin", "others", "registrations"],
  replicates: { resamples: 2000 },
  run(context) {
    if (context.registrations.length === 0) {
      throw new Unavailable(
        "No prospective test is registered for these data. The command eci-report register freezes one.",
      );
    }
    const snapshots = snapshotsAtHand(context);
    const slug = slugs(context.registrations.map(({ id }) => id));
    const registrations = context.registrations.toSorted(
      (a, b) => compareText(a.snapshot.date, b.snapshot.date) || compareText(a.id, b.id),
    );
    const [tests, readings]: Row[][] = [[], []];
    for (const registration of registrations) {
      const { id, kind, focus, snapshot, rule, models } = registration;
      const looks = looksAt(registration, snapshots, context.settings);
      const [newest, deciding] = [looks[looks.length - 1], decidingLook(looks)];

      const key = `prospective.test.${slug(id)}`;
      const name = `${focus}, frozen on ${snapshot.date} (${kind}${rule.rung ? ", rung 6" : ""})`;
      const about = { id, kind, focus, name };
      const frozen = {
        frozen: snapshot.date,
        rung: rule.rung ? "6" : "1 and 2",
        models: models.length,
        hash: snapshot.cellsHash,
      };
      const terms = { effect: rule.effect, max_se: rule.maxStandardError, min_z: rule.minZ, rule: rule.text };
      tests.push({ ...about, ...frozen, ...terms, ...recordReplication(context, key, registration, deciding) });
      readings.push({ ...about, ...recordReading(context, key, registration, newest) });
    }
    context.table("prospective.tests", tests);
    context.table("prospective.readings", readings);
    context.value("prospective.newest", snapshots[snapshots.length - 1].date, { label: "The newest snapshot at hand" });
    recordCounts(context, tests);
    recordWait(context, tests);
  },
});
