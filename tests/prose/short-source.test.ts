import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { makeResults, ODD_LAB, read, say } from "./fixture.ts";

const withZ = (z, manifest) => makeResults({ "step.focus": { value: z / 2, se: 0.5, unit: "index" } }, manifest);
const ask = (source, options) => say(`<If test="${source}">yes<Else>no</Else></If>`, options);

describe("a value in braces", () => {
  test.each([
    ["{step.focus}", '<V k="step.focus" />'],
    ["{step.focus pm\nsigned unit}", '<V k="step.focus" f="pm signed" unit />'],
    ["{step.names count words big lab/big labs}", '<V k="step.names" f="count words" noun="big lab/big labs" />'],
    ["{step.lab.[step.runner_up] 1}", '<V k="step.lab.[step.runner_up]" f="1" />'],
    ["**{focus}'s** {unit}", "**<Focus />'s** <Unit />"],
  ])("%j prints and is recorded as its long form", (short, long) => {
    const [one, other] = [short, long].map((form) => read(`So ${form}.`));
    expect(one.faults).toEqual([]);
    expect([one.text, one.prose]).toEqual([other.text, other.prose]);
  });

  test("takes the singular of its unit where it prints as one", () => {
    const results = makeResults({ "step.gain": { value: 1.2, unit: "score" } });
    expect(say("{step.gain 0 unit}, {step.gain unit}", { results })).toMatch(
      /^1.percentage point, 1\.2.percentage points$/,
    );
  });

  test("takes the singular after a list of one", () => {
    const results = makeResults({ "step.one": { value: ["Acorn"] } });
    expect(say("{step.one has/have}; {step.names has/have}", { results })).toBe(
      "Acorn has; Acorn, Birch Labs and Cedar have",
    );
  });

  test("leaves other braces as text", () => {
    const text = "{x}, {a, b}, {config.json}, {not a key} and {model.name}";
    expect(say(`${text}, \\{step.focus}, \`{step.focus}\``)).toBe(`${text}, {step.focus}, {step.focus}`);
  });

  test.each(["{step.focsu}", "{stpe.focus}", "{drift.nonsense}"])("%s is a fault on its line", (typed) => {
    expect(read(`One\ntwo ${typed}.`).faults).toEqual([`2: Unknown key "${typed.slice(1, -1)}".`]);
  });
});

test("a recorded table may be written as its headings over one row of fields", () => {
  const table = (body) => say(`<Table id="t" from="step.labs" note="why">\nSteps.\n\n${body}\n</Table>`);
  const columns = '<Column field="lab">Lab</Column>\n<Column field="step" se="se" f="pm 1">Step of {focus}</Column>';
  expect(table("| Lab | Step of {focus} |\n|-|-|\n| {lab} | {step pm 1} |")).toBe(table(columns));
  expect(table(columns)).toContain("−0.4 ± 0.6");
});

describe("a named condition", () => {
  test("follows the significance setting, whatever the z", () => {
    const cases = fc.tuple(fc.double({ min: -4, max: 4, noNaN: true }), fc.constantFrom([0.05, 1.96], [0.01, 2.58]));
    const property = fc.property(cases, ([z, [significance, critical]]) => {
      const results = withZ(z, { settings: { ...makeResults().manifest.settings, significance } });
      const answers = ["clear", "positive", "negative"].map((name) => ask(`${name}(step.focus)`, { results }));
      expect(answers.map((answer) => answer === "yes")).toEqual([
        Math.abs(z) >= critical,
        z >= critical,
        z <= -critical,
      ]);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test("takes p-values, z-values and several at once, but no plain count", () => {
    expect(ask("clear(step.p) && positive(step.focus, 2.5) && !positive(step.focus, step.lab.birch-labs)")).toBe("yes");
    const results = makeResults({ "step.n": { value: 7, unit: "count" } });
    expect(read('<If test="clear(step.n)">a</If>', { results }).faults[0]).toMatch(
      /needs a value with a standard error/,
    );
  });

  test("of the author's own is recorded spelt out", () => {
    const files = {
      "content/conditions.yaml": "big(k): k.focus > 1 || k.many > 5000\nnews: big(step) && clear(step.p)",
    };
    const { text, prose } = read('<Claim id="c" test="!news">No.<Otherwise>Yes.</Otherwise></Claim>', { files });
    expect(text).toBe("Yes.");
    expect(prose.claims[0].tests[0]).toBe("!((step.focus > 1 || step.many > 5000) && clear(step.p))");
  });

  test.each([
    ["a: 1 > 0\nb: c && a\nc: b", /^2: .*depends on itself/],
    ["a: step.focus >", /^1: Cannot read the test/],
    ["clear(k): k > 0", /^1: /],
    ["a(k): k > 0\nb: a", /^2: .*takes 1, not 0/],
  ])("%j is a fault", (conditions, message) => {
    expect(read("Text.", { files: { "content/conditions.yaml": conditions } }).faults[0]).toMatch(message);
  });
});

describe("a file of wordings", () => {
  const post = '## A\n\n<Verdict id="gain">{focus} gains {step.focus 1}.</Verdict>\n\n<Claim of="gain" short />';
  const wordings = [
    "# gain",
    "- `positive(step.focus)` [Gains]",
    "- `negative(step.focus)` [Loses] It loses\n  {step.focus abs 1}.",
    "- `otherwise` [Neither] **No** change.",
  ].join("\n");
  const on = (z, own = wordings) => read(post, { results: withZ(z), files: { "content/posts/post.wordings.md": own } });

  test.each([
    [3, `${ODD_LAB} gains 1.5.`, "Gains", "holds"],
    [-3, "It loses 1.5.", "Loses", "reworded"],
    [0, "No change.", "Neither", "reworded"],
    [1.99, `${ODD_LAB} gains 1.0.`, "Gains (a close call)", "holds"],
    [1.9, "No change.", "Neither (a close call)", "reworded"],
  ])("words the claim at a z of %d", (z, sentence, label, outcome) => {
    const { blocks, prose, faults } = on(z);
    expect([blocks, faults]).toEqual([["A", sentence, label], []]);
    expect(prose.claims).toMatchObject([{ outcome, place: { file: "content/posts/post.mdx", line: 3 } }]);
    expect(prose.claims[0].close ?? false).toBe(label.includes("close"));
  });

  test.each([
    [wordings.replace("# gain", "# gian"), 'content/posts/post.wordings.md:1: The post has no claim "gian".'],
    [
      wordings.replace("[Gains]", "[Gains] Text."),
      "content/posts/post.wordings.md:2: The first line needs only its test.",
    ],
    [wordings.replace("{step.focus abs 1}", "2.5"), 'content/posts/post.wordings.md:4: The numeral "2.5" is typed.'],
  ])("has its faults named by its own lines", (own, fault) => {
    expect(on(3, own).problems.map(({ file, line, message }) => `${file}:${line}: ${message}`)).toContain(fault);
  });
});

test("a verdict within Monte Carlo error of its threshold is a close call", () => {
  const closeAt = (value, mcse) => {
    const results = makeResults({ "step.p": { value, mcse, unit: "p" } });
    return read('<Verdict id="v" test="clear(step.p)">Yes.<Otherwise>No.</Otherwise></Verdict>', { results }).prose
      .claims[0].close;
  };
  expect([closeAt(0.02, 0.02), closeAt(0.02, 0.004)]).toEqual([true, undefined]);
});
