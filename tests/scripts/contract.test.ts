// What needs no interpreter.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { isReportError } from "../../analysis/core/errors.ts";
import { createRecorder } from "../../analysis/pipeline/recorder.ts";
import { replayOutput } from "../../analysis/scripts/contract.ts";
import { run, studyFile } from "../pipeline/fixtures.ts";
import { configFile, makeProject } from "../support/project.ts";
import { ROOT } from "../support/real-data.ts";

function replay(output) {
  const recorder = createRecorder({ id: "mine", prefixes: ["mine"] });
  replayOutput(recorder, output, "mine.py");
  return recorder.close();
}

it("reads the output that the docs show", () => {
  const [, example] = /```jsonl\r?\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/scripts.md"), "utf8"));
  expect(replay(example)).toMatchObject({
    values: { "mine.mean": { value: 1.5, se: 0.2, unit: "index" } },
    tables: { "mine.labs": { rows: [{ lab: "Acorn", mean: 1.5, note: null }] } },
    unavailable: { "mine.trend": "All models have the same date." },
    notices: ["Two models were left out."],
  });
});

it.each([
  ["", /mine.py: It recorded nothing/],
  ['{"kind": "value", "key": "mine.x", "value": NaN}', /Record 1 of its output is not JSON/],
  ['{"key": "mine.x", "value": 1}', /Record 1 of its output: kind must be "value", "table"/],
  ['{"kind": "value", "key": "mine.x", "value": 1, "lable": "x", "line": 9}', /mine.py:9: .*no field lable.*"label"/s],
  ['{"kind": "value", "key": "mine.x", "value": 1, "unit": "eci"}', /unit must be "index" or/],
  ['{"kind": "table", "key": "mine.x", "rows": [{"a": [1]}]}', /rows\[0\].a must be a number/],
  ["[]\n1", /Record 1.*Record 2/s],
])("refuses the output %j", (output, message) => {
  expect(() => replay(output)).toThrow(message);
});

it("answers any record with results or a message, never a crash", () => {
  const key = fc.oneof(fc.constant("mine.x"), fc.jsonValue());
  const fields = {
    kind: fc.constantFrom("value", "table", "notice"),
    key,
    value: fc.jsonValue(),
    rows: fc.jsonValue(),
  };
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fc.record(fields, { requiredKeys: ["kind"] })), (record) => {
      try {
        return Object.keys(replay(JSON.stringify(record))).length > 0;
      } catch (error) {
        return isReportError(error);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("lists the faults of every header, by line", async () => {
  const root = makeProject({
    "content/studies/a.py": "#!/usr/bin/env python3\n#| title: A\n#| need: [base]\n",
    "content/studies/b.R": "#| title: B\n#| files: [gone.csv]\n",
    "content/studies/c.py": "\n#| title: Rung 7: mine\n",
  });
  expect((await run(root).catch((error) => error)).problems).toMatchObject([
    { file: "content/studies/a.py", line: 3, hint: 'Did you mean "needs"?' },
    { file: "content/studies/b.R", line: 2, message: 'It declares "gone.csv", which is not there.' },
    { file: "content/studies/c.py", line: 2, hint: expect.stringContaining("quotes") },
  ]);
});

it("asks for an interpreter only when a script is to run", async () => {
  const root = makeProject({
    "report.config.ts": configFile({ scripts: { r: "tools/Rscript" } }),
    "content/studies/a.R": "#| title: A\n",
    "content/studies/b.ts": studyFile("b", 'c.value("b.x", 1);'),
  });
  await expect(run(root)).rejects.toThrow(/a.R: It needs R, and scripts.r is "tools\/Rscript", which is not there/);
  expect((await run(root, { only: ["b"] })).computed).toEqual(["b"]);
});

it("names each file among the studies that is not run and not used, with a cold cache and a warm one", async () => {
  const files = {
    "a.ts": studyFile("a", "", { head: 'import "./shared/used.ts"; import "./used.csv";' }),
    "b.py": "#| title: B\n#| files: [lib.py]\n",
    ...{ "shared/used.ts": "export default 1;", "shared/types.ts": "export type A = 1;", "used.csv": "", "lib.py": "" },
    ...{
      "README.md": "",
      "bare.R": "1",
      "book.ipynb": "{}",
      "old/c.ts": studyFile("c", ""),
      "old/d.py": "#| title: D",
    },
  };
  const root = makeProject(
    Object.fromEntries(Object.entries(files).map(([n, text]) => [`content/studies/${n}`, text])),
  );
  for (const _ of ["cold", "warm"]) {
    const { notes } = await run(root, { only: ["a"] });
    expect(notes.filter((note) => note.includes("is not run"))).toEqual([
      expect.stringMatching(/^content\/studies\/bare.R .*#\| title/),
      expect.stringMatching(/book.ipynb .*A study is a .ts, .py or .R file/),
      expect.stringMatching(/old\/c.ts .*Add it to `studies`/),
      expect.stringMatching(/old\/d.py .*Add it to `studies`/),
    ]);
  }
});
