import { readFileSync } from "node:fs";
import { dirname, parse } from "node:path";
import { globSync } from "tinyglobby";
import { z } from "zod";
import { sourcePath } from "../config/modules.ts";
import type { Project } from "../config/project.ts";
import { ReportError } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import { slug } from "../core/names.ts";
import { validate } from "../core/validate.ts";
import { type Needed, replayOutput, scriptInput } from "../scripts/contract.ts";
import { findInterpreter, type Interpreter } from "../scripts/interpreter.ts";
import { gatherFiles, hashFiles, headerOf, parseHeader, readScript, type ScriptFiles } from "../scripts/source.ts";
import { runScript } from "../scripts/study.ts";
import type { StudyContext } from "../study/define.ts";
import { runStudy } from "./context.ts";
import { declarationSchema } from "./declaration.ts";
import type { Inputs, Job, Outcome, Reporter, StudyInfo } from "./types.ts";

/** A study in Python or R. */
export interface ScriptStudy extends StudyInfo {
  file: string;
  files: ScriptFiles;
}

const headerSchema = declarationSchema
  .omit({ essential: true })
  .partial({ id: true, prefixes: true })
  .extend({
    uses: z.array(z.enum(["origin", "facts"])).default([]),
    requires: declarationSchema.shape.requires.unwrap().default([]),
    files: z.array(z.string().min(1)).default([]),
  });

/** Reads a script's header and files, without running it. */
export async function loadScriptStudy(root: string, file: string): Promise<ScriptStudy> {
  const [source, code] = [sourcePath(root, file), readScript(file)];
  const header = headerOf(code);
  if (header === undefined) {
    const hint = 'Start it with "#| title: ...".';
    throw new ReportError({ file: source, message: "It is listed as a study but has no header.", hint });
  }
  const declared = validate(headerSchema, await parseHeader(header, source), { file: source, source: header });
  const { id = slug(parse(file).name), prefixes = [id] } = declared;
  const files = gatherFiles(file, code, declared.files, source);
  return { ...declared, id, prefixes, essential: false, source, codeHash: hashFiles(file, files), file, files };
}

export interface ScriptOptions {
  inputs: Inputs;
  threads: number;
  reporter: Reporter;
  signal: AbortSignal;
}

export interface ScriptRunner {
  /** All that can change a script's outcome, apart from its own files and what any study is given. */
  describe(study: ScriptStudy, needed: Outcome[]): unknown;
  /** Resolves to the study's encoded outcome. */
  run(study: ScriptStudy, job: Job, needed: Outcome[]): Promise<string>;
}

function joinNeeded(needed: Outcome[]): Needed {
  const joined = <Field extends keyof Needed>(field: Field): Needed[Field] =>
    Object.assign({}, ...needed.map((outcome) => outcome[field]));
  return { tables: joined("tables"), unavailable: joined("unavailable") };
}

function hashHelpers({ runner }: Interpreter): string[] {
  const paths = globSync(["*", "../contract.ts"], { cwd: dirname(runner), absolute: true }).sort();
  return paths.map((path) => sha256(readFileSync(path)));
}

/** Finds the interpreters of some studies, so that a missing one shows before anything is computed. */
export async function openScriptRunner(
  { root, scratch, config: { scripts } }: Project,
  studies: ScriptStudy[],
  { inputs, threads, reporter, signal }: ScriptOptions,
): Promise<ScriptRunner> {
  const interpreters = new Map<string, Interpreter>();
  for (const { file, source } of studies) {
    const { ext } = parse(file);
    if (!interpreters.has(ext)) interpreters.set(ext, await findInterpreter(source, { root, scripts }));
  }
  const interpreterOf = ({ file }: ScriptStudy): Interpreter => interpreters.get(parse(file).ext) as Interpreter;
  const lanes: Promise<unknown>[] = [];

  async function runBody(study: ScriptStudy, context: StudyContext, needed: Outcome[]): Promise<void> {
    const { id, file, files, source } = study;
    const output = await runScript({
      ...{ root, scratch, file, files, signal, timeLimit: scripts.timeLimit },
      interpreter: interpreterOf(study),
      input: scriptInput(id, context, joinNeeded(needed)),
      note: (line) => reporter.note(`${source}: ${line}`),
    });
    replayOutput(context, output, source);
  }

  return {
    describe: (study, needed) => {
      const interpreter = interpreterOf(study);
      return [scripts.python, scripts.r, interpreter.version, hashHelpers(interpreter), joinNeeded(needed)];
    },
    run(study, job, needed) {
      const turn = lanes.length < threads ? undefined : lanes.shift();
      const outcome = Promise.resolve(turn).then(() => {
        reporter.progress({ type: "started", study: study.id });
        return runStudy({ ...study, run: (context) => runBody(study, context, needed) }, inputs, job, async () => []);
      });
      lanes.push(outcome);
      return outcome;
    },
  };
}
