// npm run bench -- [PART...] [--data PATH]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { findProject } from "../analysis/config/project.ts";
import { loadData } from "../analysis/pipeline/data.ts";
import { estimate, median, range } from "../analysis/study/index.ts";
import { timeDevEdit } from "./dev.ts";
import { installPeers, problemText, timeCeres, timeScipy } from "./peers.ts";
import { differencesFromPlain, growth, timeRefits } from "./refits.ts";
import { checkPlacing, compareSamplers } from "./sampler.ts";
import { copyReport, timeWarmBuild } from "./site.ts";
import { analysisGrowth, type Cost, timeAnalysis, timeCommand } from "./whole.ts";

const PARTS = [
  "refit",
  "whole",
  "threads",
  "studies",
  "edit",
  "growth",
  "whole-growth",
  "sampler",
  "placing",
  "agreement",
];
/** The studies whose cost is measured on its own, by the keys that run them. */
const STUDIES = {
  "Rung 6, the naming rule and objection 16": "affinity,verdict,objection.affinity",
  "The index": "index",
};
const ROUNDS = 5;

const { values, positionals } = parseArgs({ options: { data: { type: "string" } }, allowPositionals: true });
const unknown = positionals.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part named ${unknown}. The parts are ${PARTS.join(", ")}.`);
const wants = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
const print = (measure: string, result: string): void => console.log(`| ${measure} | ${result} |`);

const { snapshot, settings, origin } = await loadData(await findProject(), values);
const parent = estimate(snapshot.cells, settings, { structure: "drift" }).fit;
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
console.log(`${snapshot.cells.length} cells (${origin.date ?? origin.kind})\n\n| Measure | Result |\n|---|---|`);

if (["refit", "whole", "studies", "edit"].some(wants)) installPeers();
const problem = problemText(parent);
const data = values.data ? ["--data", values.data] : [];

/** The two take turns, so that both meet the same machine. */
function compareRefits(): void {
  timeRefits(parent, 200);
  const rounds = range(ROUNDS).map(() => ({ ceres: timeCeres(problem, 30), ours: timeRefits(parent, 500) }));
  const [ours, ceres] = (["ours", "ceres"] as const).map((solver) => ({
    ...rounds[0][solver],
    refitMs: median(rounds.map((round) => round[solver].refitMs)),
  }));
  const solvers = { "eci-report": ours, Ceres: ceres, SciPy: timeScipy(problem, 2) };
  for (const [name, { refitMs, refitIterations, objective }] of Object.entries(solvers)) {
    const ratio = refitMs === ours.refitMs ? "" : `: ${(refitMs / ours.refitMs).toFixed(0)}× ours`;
    const work = `${refitIterations.toFixed(0)} steps; first fit's objective ${objective.toFixed(4)}`;
    print(`One refit, ${name}`, `${refitMs.toFixed(refitMs < 10 ? 2 : 0)} ms (${work})${ratio}`);
  }
}

/** Prints a time in Ceres refits. Those are timed just before and just after it, since a shared machine's speed drifts. */
async function printInRefits(measure: string, time: () => Cost | Promise<Cost>): Promise<void> {
  const before = timeCeres(problem, 60).refitMs;
  const { seconds, megabytes } = await time();
  const refitMs = (before + timeCeres(problem, 60).refitMs) / 2;
  const refits = `${((1000 * seconds) / refitMs).toFixed(0)} Ceres refits of ${refitMs.toFixed(0)} ms`;
  print(measure, `${seconds.toPrecision(3)} s: ${refits}${megabytes ? `; ${megabytes.toFixed(0)} MB` : ""}`);
}

if (wants("refit")) compareRefits();
if (wants("whole")) await printInRefits("The whole analysis, two threads", () => timeAnalysis(data));
if (wants("threads")) {
  print("Two threads against one", `${(timeAnalysis(data, 1).seconds / timeAnalysis(data).seconds).toFixed(2)}×`);
}
if (wants("studies")) {
  const start = timeAnalysis([...data, "--only", "data"]).seconds;
  for (const [name, keys] of Object.entries(STUDIES)) {
    await printInRefits(name, () => ({ seconds: timeAnalysis([...data, "--only", keys]).seconds - start }));
  }
}
if (wants("edit")) {
  const root = copyReport();
  await printInRefits("The first `build`", () => timeCommand(["build", ...data], root));
  await printInRefits("`build` after one sentence is edited", () => timeWarmBuild(root, data));
  await printInRefits("`dev`, from saving a sentence to seeing it", () => timeDevEdit(root, data));
}
if (wants("growth")) {
  print("Ten times the models: a refit", `${growth().toFixed(1)}×`);
  for (const [name, keys] of Object.entries(STUDIES)) {
    print(`Ten times the models: ${name.toLowerCase()}`, `${analysisGrowth(["--only", keys]).toFixed(1)}×`);
  }
}
if (wants("whole-growth")) print("Ten times the models: the whole analysis", `${analysisGrowth([]).toFixed(1)}×`);
if (wants("sampler")) await compareSamplers(parent.design.panel, print);
if (wants("placing")) await checkPlacing(parent.design.panel, print);
if (wants("agreement")) {
  const differences = differencesFromPlain(parent, 200);
  const apart = differences.filter((difference) => Math.abs(difference) > 1e-8);
  const largest = Math.max(...differences.map(Math.abs).filter((size) => size <= 1e-8)).toExponential(0);
  const others = apart.length
    ? `; ours minus theirs in the rest: ${apart.map((d) => d.toExponential(1)).join(", ")}`
    : "";
  print(
    "Objectives within 1e-8 of the plain solver's",
    `${differences.length - apart.length} of ${differences.length} (at most ${largest} apart${others})`,
  );
}
