/** The library: the loaders and the pipeline, and all of `eci-report/study`, which is the engine. */
export { readArtifacts } from "./artifacts/read.ts";
export type { Artifacts, Claim, Manifest, Table, Values } from "./artifacts/types.ts";
export { loadProject, type Project } from "./config/project.ts";
export { settingsFor } from "./config/settings-for.ts";
export { analyse } from "./pipeline/analyse.ts";
export { cellsHash } from "./snapshot/hash.ts";
export { loadSnapshot } from "./snapshot/load.ts";
export type { LoadOptions } from "./snapshot/options.ts";
export { generateSample, type Sample, type SampleOptions } from "./snapshot/sample.ts";
export * from "./study/index.ts";
