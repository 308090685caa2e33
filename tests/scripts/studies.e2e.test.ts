import { chmodSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadProject } from "../../analysis/config/project.ts";
import { slug } from "../../analysis/core/names.ts";
import { recompute } from "../../analysis/pipeline/compute.ts";
import { published, run, studyFile } from "../pipeline/fixtures.ts";
import { configFile, makeProject, writeFiles } from "../support/project.ts";
import { describeWith } from "./interpreters.ts";

// In both languages the body starts on line 4.
const python = (body, header = "#") => `#| title: Mine\n${header}\nimport eci_report as study\n${body}\n`;
const r = (body, header = "#") => `#| title: Mine\n${header}\n\n${body}\n`;

const LANGUAGES = [
  {
    language: "Python",
    file: "content/studies/a.py",
    script: python,
    call: (text) => text,
    reads: 'study.value("a.x", int(open("n.txt").read()))',
    draws: 'import random\nstudy.value("a.x", random.random())\nstudy.value("a.y", study.seed("b", 1))',
    kinds: `import datetime
study.value("a.name", "Zoë \\"一\\"")
study.value("a.names", ["x"])
study.value("a.flag", True)
study.value("a.big", float("inf"))
study.value("a.third", 1 / 3, se=0.5, range=(0, 1), unit="index")
day = datetime.date(2024, 6, 1)
study.table("a.rows", [{"a b": None, "y": -float("inf"), "day": day}, {"a b": "é", "y": 1e-9, "day": day}])
print("Hello")`,
    faults: [
      ["def f():\n    return 1 / 0\nf()", 5, /ZeroDivisionError: division by zero/],
      ["x = = 1", 4, /SyntaxError: invalid syntax/],
      ['study.value("a.x", float("nan"))', 4, /The value "a.x" is NaN/],
      ['study.table("a.x", [{"y": 1}, {"y": float("nan")}])', 4, /Column "y" in row 2 of "a.x" is NaN/],
      ['study.value("a.x", None)', 4, /value must be a number/],
      ['open("n.txt")', 4, /No such file.*sees only those in its header/s],
      ['raise SystemExit("No good.")', 4, /No good\./],
    ],
    loop: "while True: pass",
  },
  {
    language: "R",
    file: "content/studies/a.R",
    script: r,
    call: (text) => text.replaceAll("study.", "study$"),
    reads: 'study$value("a.x", scan("n.txt", quiet = TRUE))',
    draws: 'study$value("a.x", runif(1))\nstudy$value("a.y", study$seed("b", 1))',
    kinds: `study$value("a.name", factor('Zoë "一"'))
study$value("a.names", I("x"))
study$value("a.flag", TRUE)
study$value("a.big", Inf)
study$value("a.third", matrix(1 / 3), se = c(named = 0.5), range = 0:1, unit = "index")
study$table("a.rows", data.frame("a b" = c(NA, "é"), y = c(-Inf, 1e-9), day = as.Date("2024-06-01"), row.names = c("p", "q"), check.names = FALSE))
cat("Hello\\n")`,
    faults: [
      ['f <- function() {\n  1 + "a"\n}\nf()', 5, /non-numeric argument/],
      ["x <- )", 4, /unexpected '\)'/],
      ['study$value("a.x", 0 / 0)', 4, /The value "a.x" is NaN/],
      ['study$table("a.x", data.frame(y = c(1, NaN)))', 4, /Column "y" in row 2 of "a.x" is NaN/],
      ['study$value("a.x", 1:2)', 4, /value must be a number/],
      ['read.csv("n.txt")', 4, /cannot open.*sees only those in its header/s],
    ],
    loop: "repeat Sys.sleep(0.01)",
  },
];

const failureOf = (root) => run(root).then(expect.unreachable, (error) => error);

for (const { language, file, script, call, reads, draws, kinds, faults, loop } of LANGUAGES) {
  describeWith([language], `a study in ${language}`, () => {
    it("records every kind of value and field, and passes on what it prints", async () => {
      const { values, tables, notes } = await run(makeProject({ [file]: script(kinds) }));
      expect(values).toEqual({
        "a.name": { value: 'Zoë "一"', study: "a" },
        "a.names": { value: ["x"], study: "a" },
        "a.flag": { value: true, study: "a" },
        "a.big": { value: "Infinity", study: "a" },
        "a.third": { value: 0.333333, se: 0.5, range: [0, 1], unit: "index", study: "a" },
      });
      expect(tables["a.rows"].rows).toEqual([
        { "a b": null, y: "-Infinity", day: "2024-06-01" },
        { "a b": "é", y: 1e-9, day: "2024-06-01" },
      ]);
      expect(notes).toContain(`${file}: Hello`);
    });

    it("runs again for an edit to it or to a declared file, and not for a touch or other line ends", async () => {
      const code = script(reads, "#| files: [n.txt]");
      const root = makeProject({ [file]: code, "content/studies/n.txt": "7" });
      const first = await run(root);
      writeFiles(root, { [file]: `\uFEFF${code.replaceAll("\n", "\r\n")}` });
      utimesSync(join(root, "content/studies/n.txt"), 0, 0);
      const touched = await run(root);
      expect([touched.computed, published(touched)]).toEqual([[], published(first)]);
      const edited = await run(writeFiles(root, { "content/studies/n.txt": "8" }));
      expect([first, edited].map(({ values }) => values["a.x"].value)).toEqual([7, 8]);
      expect(edited.manifest.studies.a.codeHash).not.toBe(first.manifest.studies.a.codeHash);
      expect(Object.keys((await run(writeFiles(root, { [file]: code.replace("a.x", "a.z") }))).values)).toEqual([
        "a.z",
      ]);
      expect(readdirSync(join(root, ".eci-report/scripts"))).toEqual([".gitignore"]);
    });

    it("draws the same again, until the seed changes", async () => {
      const root = makeProject({ [file]: script(draws) });
      const [first, again] = [await run(root), await run(root, { cache: false })];
      expect(again.values).toEqual(first.values);
      const { values } = await run(writeFiles(root, { "report.config.ts": configFile({ seed: 2 }) }));
      for (const key of ["a.x", "a.y"]) expect(values[key].value).not.toBe(first.values[key].value);
    });

    it("reads and feeds studies in TypeScript, and inherits the reason for what they lack", async () => {
      const before = (body) => ({ "content/studies/in.ts": studyFile("in", body) });
      const root = makeProject({
        ...before('c.value("in.x", 1 / 3);'),
        [file]: script(call('study.value("a.x", 3e9 * study.value_of("in.x"))'), "#| needs: [in]"),
        "content/studies/out.ts": studyFile("out", 'c.resultOf("a"); c.value("out.x", c.upstream["a.x"].value);', {
          fields: 'needs: ["a"],',
        }),
      });
      expect((await run(root)).values["out.x"].value).toBe(1e9);
      const { manifest } = await run(writeFiles(root, before('c.unavailable("in", "Too few.");')));
      expect(manifest.unavailable).toEqual({ a: "Too few.", in: "Too few.", out: "Too few." });
    });

    it.each([...faults, [call('\nstudy.value("b.x", 1)'), 5, /"b.x" is outside its prefixes/]])(
      "gives its own message and line for %j",
      async (body, line, message) => {
        const error = await failureOf(makeProject({ [file]: script(body), "content/studies/n.txt": "7" }));
        expect(error.problems).toMatchObject([{ file, line }]);
        expect(error.message).toMatch(message);
        expect(error.message).not.toContain(".eci-report");
      },
    );

    it("is stopped at the time limit", async () => {
      const root = makeProject({ [file]: script(loop), "report.config.ts": configFile({ scripts: { timeLimit: 2 } }) });
      // On a busy machine it may not have reached its loop, so the line is left open.
      expect((await failureOf(root)).problems).toMatchObject([{ file, message: expect.stringMatching(/2 seconds/) }]);
    });
  });
}

describeWith(["Python", "R"], "the two helpers", () => {
  it("make the same seeds, and the same slugs as TypeScript", async () => {
    const unit = fc.constantFrom(..."aZ09 -_.,/()'éÜß一");
    const names = fc.sample(fc.string({ unit, minLength: 1 }), { numRuns: 40, seed: 1 }).map((name) => `x${name}`);
    const header = "#| files: [names.json]";
    const scripts = {
      "content/studies/a.py": python(
        'import json\nstudy.table("a.t", [{"slug": study.slug(n), "seed": study.seed(n, 100000)} for n in json.load(open("names.json"))])',
        header,
      ),
      "content/studies/a.R": r(
        'n <- jsonlite::fromJSON("names.json")\nstudy$table("a.t", data.frame(slug = study$slug(n), seed = sapply(n, study$seed, 1e5, USE.NAMES = FALSE)))',
        header,
      ),
    };
    const rowsOf = async ([file, code]) =>
      (await run(makeProject({ [file]: code, "content/studies/names.json": JSON.stringify(names) }))).tables["a.t"]
        .rows;
    const [first, second] = await Promise.all(Object.entries(scripts).map(rowsOf));
    expect(second).toEqual(first);
    expect(first.map((row) => row.slug)).toEqual(names.map(slug));
    expect(new Set(first.map(({ seed }) => seed)).size).toBe(new Set(names).size);
  });
});

describeWith(["Python"], "any script", () => {
  const file = "content/studies/a.py";
  const one = python('study.value("a.x", 1)');

  it("runs again under another version of its interpreter", async () => {
    const shim = (version) => ({
      "bin/python": `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || exec python3 "$@"\n`,
    });
    const config = configFile({ scripts: { python: "bin/python" } });
    const root = makeProject({ [file]: one, "report.config.ts": config, ...shim(1) });
    chmodSync(join(root, "bin/python"), 0o755);
    const [first, second] = [await run(root), await run(writeFiles(root, shim(2)))];
    expect([second.computed, published(second)]).toEqual([["a"], published(first)]);
  });

  it("points into a module that it declares", async () => {
    const files = { [file]: python("import lib.m", "#| files: [lib]"), "content/studies/lib/m.py": "\n[][0]" };
    expect((await failureOf(makeProject(files))).problems).toMatchObject([
      { file: "content/studies/lib/m.py", line: 2 },
    ]);
  });

  it("is recomputed from the project's file, whatever a manifest says its source is", async () => {
    const root = makeProject({ [file]: one, "site/a.py": python('study.value("a.x", 2)') });
    const { manifest, inputs } = await run(root);
    const mine = { ...manifest.studies.a, source: "site/a.py" };
    const { values } = await recompute(await loadProject(root), { ...manifest, studies: { a: mine, b: mine } }, inputs);
    expect(values).toEqual({ "a.x": { value: 1, study: "a" } });
  });
});
