import { type Command, InvalidArgumentError } from "commander";
import { ReportError } from "../../../analysis/core/errors.ts";
import { slug } from "../../../analysis/core/names.ts";
import { count } from "../../../analysis/core/words.ts";
import type { FreezeOptions } from "../../../analysis/pipeline/registrations/freeze.ts";
import { notEmpty } from "../options.ts";

/** It names the file and the result keys. */
function identifier(text: string): string {
  if (text !== "" && text === slug(text)) return text;
  throw new InvalidArgumentError(`Use lower-case letters, digits and hyphens, as in ${slug(text) || "spring-freeze"}.`);
}

function day(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text)) return text;
  throw new InvalidArgumentError("Give a day as YYYY-MM-DD.");
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 1.5.");
}

function rung(text: string): 1 | 6 {
  if (text === "1" || text === "6") return Number(text) as 1 | 6;
  throw new InvalidArgumentError(
    "Give 1, for the steps without and with drift, or 6, for the steps beside affinities.",
  );
}

async function run(flags: FreezeOptions): Promise<void> {
  const { findProject } = await import("../../../analysis/config/project.ts");
  const { freeze } = await import("../../../analysis/pipeline/registrations/freeze.ts");
  const { storeRegistration } = await import("../../../analysis/pipeline/registrations/store.ts");
  const project = await findProject();
  if (project.borrowed) {
    throw new ReportError({
      message: "A registration belongs to a report, and there is no report.config.ts here or in a folder above.",
      hint: "Run this in your report's folder, or start one with: eci-report init DIR",
    });
  }
  const registration = await freeze(project, flags);
  const file = await storeRegistration(project, registration);
  const { kind, focus, snapshot, models, rule } = registration;
  if (kind === "hold-out" && !flags.holdOut) {
    console.error("note: snapshots.json lists later data, so this is a hold-out check and not a blind test.");
  }
  console.log(
    `Wrote ${file}: a ${kind} test of ${focus}, with ${count(models.length, "model")} frozen at ${snapshot.date}.`,
  );
  console.log(`It is decided once its standard error is at most ${rule.maxStandardError}. Commit the file to date it.`);
}

export function register(program: Command): void {
  program
    .command("register")
    .description("freeze a prospective test on models that are yet to come")
    .option("--data <path>", "the data to freeze (default: the newest snapshot at hand)", notEmpty)
    .option("--focus <lab>", "the lab under test", notEmpty)
    .option("--id <name>", "the registration's name (default: its date and lab)", identifier)
    .option("--effect <points>", "the contrast that it should detect (default: the one in the data)", positiveNumber)
    .option("--date <day>", "the day of the freeze, for unlisted data (default: their last release)", day)
    .option("--rung <n>", "1 tests the steps without and with drift; 6, beside the labs' affinities (default: 1)", rung)
    .option("--hold-out", "say that later data have already been seen")
    .action(run);
}
