import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { readPages } from "../../src/prose/pages.ts";
import { ROOT } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

const FOLDER = resolve(ROOT, "analysis/studies");
const NOT_OF_PART_1 = ["prospective.ts", "reproduction.ts"];

/** Runs every study of Part 1, and reads the post against the results. */
export async function climbLadder(options) {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".ts") && !NOT_OF_PART_1.includes(name));
  const studies = await Promise.all(files.map(async (name) => (await import(resolve(FOLDER, name))).default));
  const results = await runStudies(studies, { quick: true, ...options });
  const { prose, problems } = readPages(ROOT, results);
  const isOwn = (file) => file.startsWith("content/posts/part-1");
  const claims = prose.claims.filter(({ place }) => isOwn(place.file));
  return {
    ...results,
    claims: Object.fromEntries(claims.map((claim) => [claim.id, claim])),
    problems: problems.filter(({ file }) => isOwn(file)),
  };
}
