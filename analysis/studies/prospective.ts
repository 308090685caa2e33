import {
  type Cell,
  compareText,
  defineStudy,
  type Registration,
  type Row,
  range,
  STRUCTURES,
  type StudyContext,
  slugs,
  Unavailable,
} from "eci-report/study";
import { lastRelease } from "./shared/last-release.ts";
import { readingOf } from "./shared/reading.ts";
import { orReason, STRUCTURE_NAMES } from "./shared/refits.ts";
import {
  type Cohort,
  cohortOf,
  countInformative,
  modelsNeeded,
  type Statistic,
  type Status,
  statisticOf,
  statusOf,
} from "./shared/replication.ts";

interface Dated {
  date: string;
  cells: readonly Cell[];
}

/** A registration on one snapshot. `note` says why the statistic is missing. */
interface Look {
  date: string;
  cohort: Cohort | null;
  statistic: Statistic | null;
  status: Status;
  note: string | null;
}

/** Oldest first. Data that are not listed count as of the last date that they hold. */
function snapshotsAtHand({ snapshot: { cells }, origin, others }: StudyContext): Dated[] {
  const own = { date: origin?.date ?? lastRelease(cells), cells };
  const listed = others.map(({ date, snapshot }) => ({ date, cells: snapshot.cells }));
  return [...listed, own].sort((a, b) => compareText(a.date, b.date));
}

function look(context: StudyContext, registration: Registration, { date, cells }: Dated): Look {
  const cohort = orReason(() => cohortOf(registration, cells, context.settings));
  const found = "reason" in cohort ? cohort : orReason(() => statisticOf(cohort));
  const [statistic, note] = "reason" in found ? [null, found.reason] : [found, null];
  return {
    date,
    cohort: "reason" in cohort ? null : cohort,
    statistic,
    status: statusOf(registration, statistic),
    note,
  };
}

function recordReplication(context: StudyContext, key: string, registration: Registration, last: Look): Row {
  const { date, cohort, statistic, status, note } = last;
  const isOpen = status === "undecided";
  const needed = isOpen && cohort ? modelsNeeded(registration, cohort, statistic) : null;
  context.value(`${key}.status`, status, { label: `The outcome of the registered test ${registration.id}` });
  if (needed !== null) {
    const label = `About how many more models with pre and post cells ${registration.focus} must release to decide it`;
    context.value(`${key}.needed`, needed, { unit: "count", label });
  }
  const columns: Row = {};
  for (const structure of STRUCTURES) {
    const found = statistic?.[structure];
    const label = `The step of ${registration.focus}'s new models less the others' (${STRUCTURE_NAMES[structure].toLowerCase()})`;
    if (found) context.value(`${key}.${structure}`, found, { unit: "index", label });
    else context.unavailable(`${key}.${structure}`, note ?? "");
    Object.assign(columns, { [structure]: found?.value ?? null, [`${structure}_se`]: found?.se ?? null });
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
    estimated: [tests.filter(({ note }) => note === null), "Registered tests whose statistic exists"],
  } as const;
  for (const [name, [rows, label]] of Object.entries(counts)) {
    context.value(`prospective.count.${name}`, rows.length, { unit: "count", label });
  }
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
      const later = snapshots.filter(({ date }) => date > snapshot.date);
      const looks = (later.length > 0 ? later : snapshots.slice(-1)).map((one) => look(context, registration, one));
      const newest = looks[looks.length - 1];
      // Looking again after a decision would give chance more than one try.
      const deciding = looks.find(({ status }) => status !== "undecided") ?? newest;

      const key = `prospective.test.${slug(id)}`;
      const about = { id, kind, focus, name: `${focus}, frozen on ${snapshot.date} (${kind})` };
      const frozen = { frozen: snapshot.date, models: models.length, hash: snapshot.cellsHash };
      const terms = { effect: rule.effect, max_se: rule.maxStandardError, min_z: rule.minZ, rule: rule.text };
      tests.push({ ...about, ...frozen, ...terms, ...recordReplication(context, key, registration, deciding) });
      readings.push({ ...about, ...recordReading(context, key, registration, newest) });
    }
    context.table("prospective.tests", tests);
    context.table("prospective.readings", readings);
    context.value("prospective.newest", snapshots[snapshots.length - 1].date, { label: "The newest snapshot at hand" });
    recordCounts(context, tests);
  },
});
