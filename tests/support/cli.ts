import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "./real-data.ts";

export const BIN = join(ROOT, "bin/eci-report.js");

/** Runs the command line to its end. */
export function runCli(args, { cwd = ROOT, env = {} } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr };
}

/** Starts the command line. `until` waits for output that has come since the last wait, and `ended` for the exit. */
export function startCli(args, { cwd = ROOT, env = {} } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  let output = "";
  let seen = 0;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      child.emit("output");
    });
  }
  const ended = once(child, "close").then(([status, signal]) => ({ status, signal, output }));
  async function until(pattern) {
    while (!pattern.test(output.slice(seen))) {
      const closed = await Promise.race([once(child, "output").then(() => false), ended]);
      if (closed && !pattern.test(output.slice(seen))) throw new Error(`It ended before ${pattern}:\n${output}`);
    }
    const text = output.slice(seen);
    seen = output.length;
    return text;
  }
  return { child, ended, until };
}
