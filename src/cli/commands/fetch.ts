import { type Command, InvalidArgumentError } from "commander";
import { ReportError } from "../../../analysis/core/errors.ts";

interface Flags {
  latest?: boolean;
  use?: boolean;
  timeout: number;
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number of seconds above zero.");
  return Number(text);
}

async function run({ latest = false, use = false, timeout }: Flags): Promise<void> {
  if (use && !latest) throw new ReportError("--use moves the report onto the latest snapshot, so it needs --latest.");
  const { findProject } = await import("../../../analysis/config/project.ts");
  const { snapshotFolders } = await import("../../../analysis/pipeline/data.ts");
  const { fetchLatest, fetchListed } = await import("../../../analysis/data/fetch.ts");
  const project = await findProject();
  if (latest && project.borrowed) {
    throw new ReportError({
      message: "--latest adds to a report's snapshots.json, and there is no report here.",
      hint: "Start one with `eci-report init DIR`, and run this inside it.",
    });
  }
  const [folder] = snapshotFolders(project);
  if (!folder) throw new ReportError("The config's snapshotFolders is empty, so there is nowhere to keep a snapshot.");

  const { input, datasets } = project.config;
  const knownDates = Object.assign({}, ...datasets.toReversed().map(({ benchmarks }) => benchmarks));
  const options = {
    root: project.root,
    folder,
    input: { ...input, knownDates },
    timeoutSeconds: timeout,
    log: console.log,
  };
  await (latest ? fetchLatest({ ...options, use, date: new Date().toISOString().slice(0, 10) }) : fetchListed(options));
}

export function register(program: Command): void {
  program
    .command("fetch")
    .description("download the listed snapshots that data/ lacks, and check them")
    .option("--latest", "download the current zip instead, and add it to snapshots.json")
    .option("--use", "with --latest, move the report onto it")
    .option("--timeout <seconds>", "how long one download may take", seconds, 120)
    .action(run);
}
