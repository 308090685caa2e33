import { loadProject } from "../../analysis/config/project.ts";
import { compute } from "../../analysis/pipeline/compute.ts";

/** The source of a study whose prefix is its id. `body` sees the context as `c`. */
export function studyFile(id, body, { head = "", fields = "" } = {}) {
  return `${head}
export default { id: "${id}", title: "The ${id} study", prefixes: ["${id}"], ${fields}
  async run(c) {
${body}
  },
};
`;
}

/** A study that records the mean of a normal draw for each replicate. */
export function drawingStudy(id) {
  const head = `const task = { name: "draw", prepare: ({ random }) => (index) => random("draw", index).normal(1) };`;
  const body = `const draws = await c.replicate("draws", task, null, c.replicates.draws);
    c.value("${id}.mean", draws.reduce((sum, draw) => sum + draw) / draws.length);
    c.table("${id}.draws", draws.map((draw) => ({ draw })));`;
  return studyFile(id, body, { head, fields: "tasks: [task], replicates: { draws: 500 }," });
}

/** Runs a project's studies, and says which were computed rather than taken from the cache. */
export async function run(root, options = {}) {
  const computed = [];
  const notes = [];
  const reporter = {
    note: (text) => notes.push(text),
    progress: (event) => event.type === "finished" && !event.cached && computed.push(event.study),
  };
  const results = await compute(await loadProject(root), { threads: 1, reporter, ...options });
  return { ...results, computed: computed.sort(), notes };
}

export function published({ manifest, values, tables }) {
  return JSON.stringify({ manifest, values, tables });
}
