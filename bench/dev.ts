import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { median } from "../analysis/core/statistics.ts";
import { editSentence } from "./site.ts";

const CLI = join(import.meta.dirname, "../bin/eci-report.js");
const EDITS = 7;
const PATIENCE = 60_000;

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /Serving (http:\S+\/)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("eci-report dev ended before it served the site.");
}

/** The median time from saving a sentence of Part 1 to having the page with it from the server. */
export async function timeDevEdit(root: string, options: string[]): Promise<{ seconds: number }> {
  const args = [CLI, "dev", "--port", "0", ...options];
  const server = spawn(process.execPath, args, { cwd: root, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const address = `${await addressIn(server.stdout)}part-1/`;
    server.stdout.resume();
    const page = async (): Promise<string> => {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`${address} gave ${response.status}:\n${await response.text()}`);
      return response.text();
    };
    await page();
    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      await setTimeout(500);
      const [began, sentence] = [performance.now(), editSentence(root)];
      // A browser asks once the server has seen the save. A request after that waits for the new page.
      do {
        if (performance.now() - began > PATIENCE) throw new Error("Part 1 never showed the edit.");
        await setTimeout(30);
      } while (!(await page()).includes(sentence));
      times.push((performance.now() - began) / 1000);
    }
    return { seconds: median(times) };
  } finally {
    server.kill();
  }
}
