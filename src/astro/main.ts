// The entry of the process that runs Astro. Its working directory is a workspace: Astro's root.
import { cp } from "node:fs/promises";
import { resolve } from "node:path";
import { build, dev } from "astro";
import type { Report } from "../report.ts";
import { astroConfig } from "./config.ts";
import { indexSite } from "./search.ts";
import { ReportStore } from "./store.ts";

export type Request =
  | { command: "build"; report: Report; outDir: string }
  | { command: "serve"; report: Report; filesDir: string; port?: number };

export interface Figures {
  command: "figures";
  figures: Report["figures"];
}

export interface Answer {
  url?: string;
  error?: { message: string; stack?: string; code?: string };
}

const figures = new Promise<Report["figures"]>((resolve) => {
  process.on("message", (message: Request | Figures) => message.command === "figures" && resolve(message.figures));
});
let served: { store: ReportStore; url: string } | undefined;

async function answer(request: Request): Promise<Answer> {
  const { report } = request;
  if (request.command === "build") {
    // Astro empties the folder that it builds into, so it gets one of its own.
    const outDir = resolve("dist");
    await build({ ...astroConfig(new ReportStore(report, { figures })), outDir });
    await indexSite(outDir);
    await cp(outDir, request.outDir, { recursive: true });
    return {};
  }
  if (served) served.store.replace(report);
  else {
    const store = new ReportStore(report, { filesDir: request.filesDir });
    const { address } = await dev({ ...astroConfig(store), server: { host: "127.0.0.1", port: request.port } });
    served = { store, url: `http://127.0.0.1:${address.port}${report.base}` };
  }
  return { url: served.url };
}

process.on("message", async (request: Request | Figures) => {
  if (request.command === "figures") return;
  const failure = ({ message, stack, code }: NodeJS.ErrnoException): Answer => ({ error: { message, stack, code } });
  process.send?.(await answer(request).catch(failure));
});
process.on("disconnect", () => process.exit());
