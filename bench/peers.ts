import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Fit, range, termOf } from "../analysis/study/index.ts";

const SOURCES = join(import.meta.dirname, "peers");
const BUILD = join(SOURCES, "build");
/** A conda-forge environment with the packages below; made here unless `ECI_PEERS` names one. */
const ENVIRONMENT = process.env.ECI_PEERS ?? join(BUILD, "environment");
const PACKAGES = [
  "ceres-solver",
  "eigen",
  "cxx-compiler",
  "python=3.12",
  "numpy",
  "scipy",
  "pandas",
  "cmdstan",
  "cmdstanpy",
];
const CERES = join(BUILD, "ceres_refit");

export interface PeerTiming {
  objective: number;
  refitMs: number;
  refitIterations: number;
}

export function installPeers(): void {
  mkdirSync(BUILD, { recursive: true });
  if (!existsSync(ENVIRONMENT)) {
    console.error(`Installing the baselines with micromamba into ${ENVIRONMENT}`);
    execFileSync("micromamba", ["create", "-y", "-q", "-p", ENVIRONMENT, "-c", "conda-forge", ...PACKAGES]);
  }
  const [include, lib] = [join(ENVIRONMENT, "include"), join(ENVIRONMENT, "lib")];
  const flags = ["-O3", "-DNDEBUG", "-std=c++17", "-DGLOG_USE_GLOG_EXPORT", `-I${include}`, `-I${include}/eigen3`];
  const links = [`-L${lib}`, `-Wl,-rpath,${lib}`, "-lceres", "-lglog"];
  execFileSync(join(ENVIRONMENT, "bin/g++"), [...flags, join(SOURCES, "ceres_refit.cc"), ...links, "-o", CERES]);
}

/** A fit of steps and drift as the baselines read it: one cell a line, with the pinned benchmark as number 0. */
export function problemText({ design }: Fit): string {
  const { model, benchmark, benchmarks, pinned, score, size } = design.panel;
  const group = termOf(design, "step").columns[0].index as Int32Array;
  const centredGap = termOf(design, "drift").columns[0].coefficient as Float64Array;
  const renumber = (j: number): number => (j - benchmarks.indexOf(pinned) + benchmarks.length) % benchmarks.length;
  const line = (k: number): number[] => [
    model[k],
    renumber(benchmark[k]),
    group[k],
    Number(group[k] >= 0),
    centredGap[k],
    score[k],
  ];
  return range(size)
    .map((cell) => line(cell).join(" "))
    .join("\n");
}

function run(command: string, args: string[], input: string): string {
  // A pinned OpenBLAS kernel would slow the baselines down.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
  const env = { ...inherited, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return execFileSync(command, args, { input, env, encoding: "utf8", maxBuffer: Infinity });
}

export function runPython(script: string, args: string[], input = ""): string {
  return run("micromamba", ["run", "-p", ENVIRONMENT, "python", join(SOURCES, script), ...args], input);
}

export function timeCeres(problem: string, refits: number): PeerTiming {
  return JSON.parse(run(CERES, [String(refits)], problem));
}

export function timeScipy(problem: string, refits: number): PeerTiming {
  return JSON.parse(runPython("scipy_refit.py", [String(refits)], problem));
}
