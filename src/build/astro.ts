import { fork } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import type { Answer, Figures, Request } from "../astro/main.ts";
import type { Report } from "../report.ts";
import { createWorkspace, removeWorkspace } from "./workspace.ts";

export interface AstroProcess {
  workspace: string;
  /** One at a time. */
  ask(request: Request): Promise<Answer>;
  /** A build waits for these before it renders a page. */
  sendFigures(figures: Report["figures"]): void;
  stop(): Promise<void>;
}

/**
 * Astro runs in a process of its own, since it writes under the working directory and keeps state in globals: two
 * builds in one process would mix.
 */
export async function startAstro(scratch: string, mode: "production" | "development"): Promise<AstroProcess> {
  const workspace = await createWorkspace(scratch);
  const outfile = join(workspace, "main.mjs");
  const entryPoints = [join(workspace, "src/astro/main.ts")];
  await build({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  const env = { ...withoutViteSettings(process.env), NODE_ENV: mode, ASTRO_TELEMETRY_DISABLED: "1" };
  const child = fork(outfile, [], { cwd: workspace, env, execArgv: [], stdio: ["ignore", 2, 2, "ipc"] });
  const ended = new Promise<Answer>((resolve) => {
    child.once("exit", (code, signal) => resolve({ error: { message: `Astro stopped (${signal ?? code}).` } }));
    child.on("error", ({ message }) => resolve({ error: { message } }));
  });
  return {
    workspace,
    async ask(request) {
      const answered = new Promise<Answer>((resolve) => child.once("message", resolve));
      child.send(request);
      const answer = await Promise.race([answered, ended]);
      if (answer.error) throw Object.assign(new Error(answer.error.message), answer.error);
      return answer;
    },
    sendFigures: (figures) => child.send({ command: "figures", figures } satisfies Figures),
    async stop() {
      child.kill();
      await ended;
      await removeWorkspace(workspace);
    },
  };
}

/** Astro lets variables of these names override its own settings, and CI systems and test runners set them. */
function withoutViteSettings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = ["BASE_URL", "SITE", "MODE", "DEV", "PROD", "SSR"];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}
