import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ReportError } from "../core/errors.ts";
import { count } from "../core/words.ts";
import type { Interpreter } from "./interpreter.ts";

export interface Execution {
  interpreter: Interpreter;
  /** The script, which runs in its own folder. */
  file: string;
  /** An empty folder, for what it prints. */
  folder: string;
  /** A path as messages give it. */
  shown(path: string): string;
  timeLimit: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

/** So that a result does not follow the machine's time zone or encoding, or the order of a Python set. */
const STEADY = { TZ: "UTC", PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" };
/** How long an interrupted script has to say where it was. */
const GRACE_SECONDS = 2;
const LONGEST_TIMER = 2 ** 31 - 1;
const LINES_SHOWN = 20;

export function lastLines(text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  return lines.length > LINES_SHOWN ? ["...", ...lines.slice(-LINES_SHOWN)] : lines;
}

/** Waits for a process, and ends it if it takes too long, is no longer wanted or would outlive this one. */
async function supervise(child: ChildProcess, { timeLimit, signal }: Execution): Promise<{ late: boolean }> {
  const kill = (): boolean => child.kill("SIGKILL");
  const after = (seconds: number, action: () => void): NodeJS.Timeout =>
    setTimeout(action, Math.min(1000 * seconds, LONGEST_TIMER));
  let late = false;
  const timers = [
    after(timeLimit, () => {
      late = child.kill("SIGINT");
    }),
    after(timeLimit + GRACE_SECONDS, kill),
  ];
  process.once("exit", kill);
  try {
    await once(child, "exit", { signal });
    return { late };
  } finally {
    timers.forEach(clearTimeout);
    process.off("exit", kill);
    kill();
  }
}

/** Runs a script to its end and returns what it printed. A failure is reported with the script's message and line. */
export async function execute(execution: Execution): Promise<{ stdout: Buffer; stderr: string }> {
  const { interpreter, file, folder, shown, timeLimit, env, signal } = execution;
  signal?.throwIfAborted();
  const [out, err, failure] = ["stdout", "stderr", "failure"].map((name) => join(folder, name));
  // Files, since a process that the script leaves behind would hold a pipe open.
  const streams = [out, err].map((path) => openSync(path, "a"));
  const child = spawn(interpreter.command, [interpreter.runner, file], {
    cwd: dirname(file),
    env: { ...process.env, ...STEADY, ...env, ECI_REPORT_FAILURE: failure },
    stdio: ["ignore", ...streams],
  });
  streams.forEach(closeSync);
  const { late } = await supervise(child, execution);
  const stderr = readFileSync(err, "utf8");
  if (child.exitCode === 0 && !late) return { stdout: readFileSync(out), stderr };

  // A runner leaves the file, the line and the message, each on a line of its own.
  const [where, line, ...said] = existsSync(failure) ? readFileSync(failure, "utf8").trimEnd().split(/\r?\n/) : [];
  const place = { file: shown(resolve(dirname(file), where || file)), line: Number(line) || undefined };
  if (late) {
    const message = `It was stopped at the time limit of ${count(timeLimit, "second")}.`;
    throw new ReportError({ ...place, message, hint: "Raise scripts.timeLimit in the config." });
  }
  const ending = child.signalCode ? `It was ended by ${child.signalCode}.` : `It ended with status ${child.exitCode}.`;
  throw new ReportError({ ...place, message: said.join("\n  ") || ending, hint: lastLines(stderr).join("\n  ") });
}
