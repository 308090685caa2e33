import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import affinity from "../../analysis/studies/affinity.ts";
import evidence from "../../analysis/studies/affinity-evidence.ts";
import ceiling from "../../analysis/studies/ceiling.ts";
import cv from "../../analysis/studies/cv.ts";
import drift from "../../analysis/studies/drift.ts";
import driftCv from "../../analysis/studies/drift-cv.ts";
import step from "../../analysis/studies/step.ts";
import checks from "../../analysis/studies/step-checks.ts";
import stepCv from "../../analysis/studies/step-cv.ts";
import things from "../../analysis/studies/things.ts";
import labs from "../../analysis/studies/things-labs.ts";
import verdict from "../../analysis/studies/verdict.ts";
import { runStudies } from "../support/run-study.ts";

const STUDIES = [things, labs, affinity, evidence, verdict, ceiling, cv, step, stepCv, checks, drift, driftCv];

export const ODD = {
  model: ["../../etc", "a/b", "A B", "a-b", "<img src=x onerror=alert(1)>", "通义千问", "CON"],
  lab: ["__proto__", "深度求索"],
  benchmark: ["..", "constructor"],
};

/** The small sample, with some names of each kind replaced by awkward ones. */
export function oddSnapshot() {
  const { snapshot } = generateSample({ ...SMALL_SAMPLE, affinity: 2 });
  const renamers = Object.entries(ODD).map(([kind, odd]) => {
    const names = [...new Set(snapshot.cells.map((cell) => cell[kind]))];
    return (cell) => [kind, odd[names.indexOf(cell[kind])] ?? cell[kind]];
  });
  const cells = snapshot.cells.map((cell) => ({ ...cell, ...Object.fromEntries(renamers.map((one) => one(cell))) }));
  return { ...snapshot, cells, published: [] };
}

export function runThings(snapshot, options = {}) {
  return runStudies(STUDIES, { snapshot, quick: true, ...options });
}
