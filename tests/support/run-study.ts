import { resolveSettings } from "../../analysis/config/resolve.ts";
import { configSchema } from "../../analysis/config/schema.ts";
import { validate } from "../../analysis/core/validate.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { prepareBatch, runStudy } from "../../analysis/pipeline/context.ts";
import { findDataset, readSnapshot } from "../../analysis/pipeline/data.ts";
import { readDeclaration } from "../../analysis/pipeline/declaration.ts";
import { decode, deepFreeze } from "../../analysis/pipeline/json.ts";
import { countReplicates, orderStudies, replicatesOf } from "../../analysis/pipeline/plan.ts";
import { collectResults } from "../../analysis/pipeline/results.ts";
import epoch from "../../content/epoch/index.ts";

async function chooseData(config, options) {
  if (!options.data && !options.snapshot) return options.sample ?? generateSample();
  const snapshot = options.snapshot ?? (await readSnapshot(config, options.data));
  return { snapshot, dataset: options.dataset ?? findDataset(config, snapshot) };
}

/**
 * Runs studies in this thread, on the pipeline's own context, with no bundling, pool or cache.
 * The data are `data` (a path), `snapshot` (with its `dataset`, if it has one) or `sample` (from `generateSample`).
 * Other options: `focus`, `config`, `quick`, `origin`, `others` and `registrations`.
 * It returns the rounded results, and each study's unrounded outcome under `outcomes`.
 */
export async function runStudies(studies, options = {}) {
  const { focus, quick = false, others = [], registrations = [] } = options;
  const config = validate(configSchema, { datasets: [epoch], ...options.config }, { file: "config" });
  const { snapshot, dataset } = await chooseData(config, options);
  const { settings, facts, credit, notices } = resolveSettings(config, snapshot.cells, { dataset, focus });
  const origin = options.origin ?? { kind: "given", date: null, reconstruction: false };
  const inputs = deepFreeze(structuredClone({ snapshot, settings, origin, facts, others, registrations }));

  const declared = studies.map((study) => ({ ...readDeclaration(study, study.id, "not bundled"), study }));
  const replicates = countReplicates(declared, config.replicates, quick);
  const outcomes = new Map();
  for (const info of orderStudies(declared, declared)) {
    const upstream = Object.fromEntries(info.needs.map((id) => [id, structuredClone(outcomes.get(id))]));
    const share = async (batch) => {
      const copy = structuredClone(batch);
      const run = prepareBatch(info.study, inputs, copy);
      return copy.items.map((item) => structuredClone(run(item)));
    };
    const job = { replicates: replicatesOf(info, replicates), upstream };
    outcomes.set(info.id, decode(await runStudy(info.study, inputs, job, share)));
  }
  const results = collectResults(declared, outcomes, inputs, { credit, replicates, quick, notices });
  return { ...results, outcomes: Object.fromEntries(outcomes) };
}
