import { type Command, InvalidArgumentError } from "commander";
import { notEmpty } from "../options.ts";
import type { ScorecardFlags } from "../scorecard/build.ts";

function points(text: string): number {
  if (!/^(\d{1,9}(\.\d+)?|\.\d+)$/.test(text)) throw new InvalidArgumentError("Give a number, 0 or more, such as 0.5.");
  return Number(text);
}

export function register(program: Command): void {
  program
    .command("scorecard")
    .description("score a rubric evaluation of AI agents, and render its page")
    .argument("<dir>", "the folder of grade sheets; `init --scorecard DIR` starts one", notEmpty)
    .option("--out <dir>", "where the site goes (default: dist, in that folder)", notEmpty)
    .option("--intervention-points <n>", "the rubric points that each intervention costs", points, 1)
    .option("--base <path>", "the path under which the site will be served", "/")
    .option("--strict", "for publishing: refuse a claim with no true wording, and the fictional example")
    .action(async (folder: string, flags: ScorecardFlags) =>
      (await import("../scorecard/build.ts")).buildScorecard(folder, flags),
    );
}
