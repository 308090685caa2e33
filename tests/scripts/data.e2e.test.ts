import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runDataScript } from "../../analysis/scripts/data.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { describeWith } from "./interpreters.ts";

async function runAlone(name, code, timeLimit = 600) {
  const root = writeFiles(temporaryFolder(), { [`in here/${name}`]: code, "in here/beside.txt": "Zoë" });
  const notes = [];
  const host = { root, scripts: { timeLimit } };
  const bytes = await runDataScript(join(root, "in here", name), host, { note: (text) => notes.push(text) });
  return { printed: new TextDecoder().decode(bytes), notes };
}

const SCRIPTS = [
  {
    needs: [],
    name: "a.ts",
    prints:
      'import fs from "node:fs";\nconst text: string = fs.readFileSync("beside.txt", "utf8");\nconsole.log(text); console.error("Aside");',
    fails: 'type A = 1;\n\nawait 0; throw new Error("No good.");',
    unparsed: "\nconst = 1;",
  },
  {
    needs: ["Python"],
    name: "a.py",
    prints: 'import sys\nprint(open("beside.txt").read())\nprint("Aside", file=sys.stderr)',
    fails: '\n\nraise ValueError("No good.")',
    unparsed: "\nx = = 1",
  },
  {
    needs: ["R"],
    name: "a.R",
    prints: '\uFEFFwriteLines(readLines("beside.txt", warn = FALSE))\r\nmessage("Aside")\r\n',
    fails: '\n\nstop("No good.")',
    unparsed: "\nx <- )",
  },
];

for (const { needs, name, prints, fails, unparsed } of SCRIPTS) {
  describeWith(needs, `the data script ${name}`, () => {
    it("runs in its own folder, and keeps what it prints apart from its remarks", async () => {
      expect(await runAlone(name, prints)).toEqual({ printed: "Zoë\n", notes: [expect.stringMatching(/: Aside$/)] });
    });

    it("gives its own message and line", async () => {
      await expect(runAlone(name, fails)).rejects.toThrow(/in here\/a\.\w+:3: .*No good\.$/);
      await expect(runAlone(name, unparsed)).rejects.toThrow(/in here\/a\.\w+:2: /);
    });
  });
}

describe("any data script", () => {
  it.each([
    ["", /It printed nothing/],
    ['console.log("model"); console.error("Why."); process.exit(3);', /It ended with status 3\.\n {2}Why\./],
  ])("is refused when it is %j", async (code, message) => {
    await expect(runAlone("a.js", code)).rejects.toThrow(message);
  });

  it("is ended at the time limit even if it ignores the interruption", async () => {
    const stubborn = 'process.on("SIGINT", () => {}); for (;;);';
    await expect(runAlone("a.js", stubborn, 1)).rejects.toThrow(
      /time limit of 1 second\.\n {2}Raise scripts.timeLimit/,
    );
  });
});
