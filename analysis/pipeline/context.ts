import { FitError, isFitError, isUnavailable, ReportError, Unavailable } from "../core/errors.ts";
import { draws } from "../core/random.ts";
import type { Study, StudyContext, StudyInputs, Task } from "../study/define.ts";
import { DEFAULT_REQUIREMENTS, requireData } from "../study/requirements.ts";
import { encode } from "./json.ts";
import { createRecorder } from "./recorder.ts";
import type { Batch, Inputs, ItemOutcome, Job, Outcome } from "./types.ts";

/** The share of a set of replicates that may fail to converge. */
const FAILURES_ALLOWED = 0.01;

/** The inputs with those that a study does not declare left empty, so that it can read nothing outside its cache key. */
export function declaredInputs({ uses = [] }: Pick<Study, "uses">, inputs: Inputs): Inputs {
  return {
    snapshot: inputs.snapshot,
    settings: inputs.settings,
    origin: uses.includes("origin") ? inputs.origin : null,
    facts: uses.includes("facts") ? inputs.facts : {},
    others: uses.includes("others") ? inputs.others : [],
    registrations: uses.includes("registrations") ? inputs.registrations : [],
  };
}

function studyInputs(study: Study, inputs: Inputs): StudyInputs {
  return { ...declaredInputs(study, inputs), random: (...names) => draws(inputs.settings.seed, study.id, ...names) };
}

/** Prepares one of a study's tasks, and returns what runs it on an item. */
export function prepareBatch(
  study: Study,
  inputs: Inputs,
  batch: Omit<Batch, "items">,
): (item: unknown) => ItemOutcome {
  const task = study.tasks?.find(({ name }) => name === batch.task) as Task<unknown, unknown, unknown>;
  const run = task.prepare(studyInputs(study, inputs), batch.args);
  return (item) => {
    try {
      return { result: run(item) };
    } catch (error) {
      if (batch.tolerant && isUnavailable(error)) return { setAside: "discarded", reason: error.message };
      if (batch.tolerant && isFitError(error)) return { setAside: "failed", reason: error.problems[0].message };
      throw error;
    }
  };
}

function resultsOf<Result>(outcomes: ItemOutcome[]): Result[] {
  return outcomes.filter((outcome) => "result" in outcome).map(({ result }) => result as Result);
}

/** Runs a study's body, and returns its encoded `Outcome`. `share` runs the batches that it asks for. */
export async function runStudy(
  study: Study,
  inputs: Inputs,
  job: Job,
  share: (batch: Batch) => Promise<ItemOutcome[]>,
): Promise<string> {
  const { count, close, giveUp, ...recorder } = createRecorder(study);

  async function runBatch(task: { name: string }, batch: Omit<Batch, "task">): Promise<ItemOutcome[]> {
    if (!study.tasks?.some(({ name }) => name === task.name)) {
      throw new ReportError({
        message: `It runs the task "${task.name}" without listing it.`,
        hint: "Add it to `tasks`.",
      });
    }
    return batch.items.length > 0 ? share({ task: task.name, ...batch }) : [];
  }

  const context: StudyContext = {
    ...studyInputs(study, inputs),
    ...recorder,
    replicates: job.replicates,
    upstream: Object.assign({}, ...Object.values(job.upstream).map(({ values }) => values)),
    resultOf<Result>(id: string) {
      if (!Object.hasOwn(job.upstream, id)) {
        throw new ReportError({
          message: `It reads the result of "${id}" without listing it.`,
          hint: "Add it to `needs`.",
        });
      }
      const { reason, result } = job.upstream[id];
      if (reason !== undefined) throw new Unavailable(reason);
      return result as Result;
    },
    map: async (task, args, items) => resultsOf(await runBatch(task, { args, items: [...items], tolerant: false })),
    async replicate(name, task, args, requested) {
      if (!Number.isInteger(requested) || requested < 0) {
        const hint = "Declare the count in `replicates`, and read it from `context.replicates`.";
        throw new ReportError({ message: `It asks for ${requested} replicates of "${name}".`, hint });
      }
      const items = Array.from({ length: requested }, (_, index) => index);
      const outcomes = await runBatch(task, { args, items, tolerant: true });
      const setAside = outcomes.filter((outcome) => "setAside" in outcome);
      const failed = setAside.filter((outcome) => outcome.setAside === "failed");
      if (failed.length > FAILURES_ALLOWED * requested) {
        throw new FitError({
          message: `${failed.length} of ${requested} replicates of "${name}" did not converge, which is over 1%. The first: ${failed[0].reason}`,
          hint: "Raise solver.maxIterations in the config, or look for a model or benchmark with too few scores.",
        });
      }
      count(name, { requested, failed: failed.length, discarded: setAside.length - failed.length });
      return resultsOf(outcomes);
    },
  };

  try {
    requireData(inputs, ...(study.requires ?? DEFAULT_REQUIREMENTS));
    const result = await study.run(context);
    return encode({ ...close(), result } satisfies Outcome);
  } catch (error) {
    if (study.essential && isFitError(error)) throw error;
    const empty = createRecorder(study);
    const reason = empty.giveUp(study.prefixes, error);
    return encode({ ...empty.close(), reason } satisfies Outcome);
  }
}
