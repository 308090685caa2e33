/** The parts of the analysis that commands use. They import it when they run, so that --help is quick. */
export { checkReplaceable, replaceFolder, withTemporaryFolder } from "../analysis/artifacts/folder.ts";
export { findProject } from "../analysis/config/project.ts";
export { analyse, writeAnalysis } from "../analysis/pipeline/analyse.ts";
export { shownPath } from "../analysis/pipeline/data.ts";
