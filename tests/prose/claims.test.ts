import { describe, expect, test } from "vitest";
import { makeResults, NO_RAW_ROWS, ODD_LAB, read, say } from "./fixture.ts";

const withStep = (value) => ({ results: makeResults({ "step.focus": { value, se: 0.5, unit: "index" } }) });

describe("a claim", () => {
  const post = `## Steps

<Verdict id="gain">
  <When test="z(step.focus) > 2" short="Yes"><Focus /> gains <V k="step.focus" />.</When>
  <When test="z(step.focus) < -2" short="No">It loses $\\val[abs]{step.focus}$.</When>
  <Otherwise short="Unclear">Nothing is clear.</Otherwise>
</Verdict>`;

  test("is recorded with its tests, wordings and place", () => {
    expect(read(post, withStep(1.5)).prose.claims).toEqual([
      {
        id: "gain",
        verdict: true,
        tests: ["z(step.focus) > 2", "z(step.focus) < -2", null],
        outcome: "holds",
        wording: 0,
        sentence: `${ODD_LAB} gains 1.50.`,
        templates: ["{focus} gains {step.focus}.", "It loses $\\val[abs]{step.focus}$.", "Nothing is clear."],
        place: { file: "content/posts/post.mdx", line: 3, section: "Steps" },
      },
    ]);
  });

  test.each([
    [-1.5, 1, "It loses 1.50."],
    [0.2, 2, "Nothing is clear."],
  ])("is reworded when the step is %d", (step, wording, sentence) => {
    expect(read(post, withStep(step)).prose.claims).toMatchObject([{ outcome: "reworded", wording, sentence }]);
  });

  test("is marked when the effect moves to another lab", () => {
    const named = 'So <Claim id="who" test="step.runner_up == \'Birch Labs\'">Birch comes second</Claim>.';
    expect(say(named)).toBe("So Birch comes second.");
    const moved = read(named, { results: makeResults({ "step.runner_up": { value: "Cedar" } }) });
    expect(moved.text).toBe("So Birch comes second [does not hold on these data].");
    expect(moved.prose.claims).toMatchObject([{ outcome: "fails", wording: null }]);
  });

  test.each([
    'So <Claim id="c">\n<When test="true">it is</When>\n<Otherwise>not</Otherwise>\n</Claim>\nhere.',
    'So\n<Claim id="c">\n<When test="true">\nit is\n</When>\n</Claim> here.',
    'So <Claim id="c" test="true">it\n<Name>\nis</Name>\n<Otherwise>\nnot\n</Otherwise></Claim>\nhere.',
  ])("stays in its sentence when the lines break as in %j", (broken) => {
    expect(say(broken)).toBe("So it is here.");
  });

  test("needs no value for a wording that is not shown", () => {
    const claim = '<Claim id="c" test="has(drift.contrast) && drift.contrast > 0"><V k="drift.contrast" />';
    expect(say(`${claim}<Otherwise>None.</Otherwise></Claim>`)).toBe("None.");
  });

  test("that cannot be tested does not fall to its last wording", () => {
    const { prose, text } = read('<Claim id="c" test="raw.x > 0">Yes.<Otherwise>No.</Otherwise></Claim>');
    expect(prose.claims).toMatchObject([{ outcome: "unavailable", wording: null }]);
    expect(text).toBe(NO_RAW_ROWS);
  });

  test("is repeated on another page, in a title, and recorded once", () => {
    const files = {
      "content/pages/index.mdx":
        '# <Claim of="gain" />\n\n<Claim of="gain" short />, <If test="holds(\'gain\')">so.</If>',
    };
    const { pages, prose, faults } = read(post, { ...withStep(1.5), files });
    expect(pages[1]).toMatchObject({ route: "/", title: `${ODD_LAB} gains 1.50.`, description: "Yes, so." });
    expect([prose.claims.filter(({ context }) => !context).length, faults]).toEqual([1, []]);
  });

  test("in a new file reaches the table of verdicts, tested or not", () => {
    const files = {
      "content/posts/parts/2-steps.mdx": post,
      "content/posts/parts/10-raw.mdx":
        '## Raw\n\n<Needs prefix="raw" />\n\n<Verdict id="raw" test="raw.x > 0">Fine.</Verdict>',
    };
    const { blocks, prose } = read('<Verdicts id="all">All.</Verdicts>\n\n<Include file="parts/*.mdx" />', {
      ...withStep(0),
      files,
    });
    expect(blocks[0]).toBe(`All. Section Verdict 1 Steps Unclear. Nothing is clear. 2 Raw Not tested. ${NO_RAW_ROWS}`);
    expect(prose.claims[1]).toMatchObject({
      outcome: "unavailable",
      place: { file: "content/posts/parts/10-raw.mdx", line: 5 },
    });
  });

  test.each([
    ['<Claim id="c">Bare.</Claim>', /has no test/],
    [
      '<Claim id="c" test="true">A</Claim> <Claim id="c" test="true">B</Claim>',
      /already used at content\/posts\/post.mdx:1/,
    ],
    ['<Claim of="nobody" />', /Unknown claim "nobody"/],
    ['<Claim id="c" test="holds(\'c\')">A</Claim>', /depends on itself/],
    ['<Claim id="c" test="true">A <Claim of="c" /></Claim>', /repeats itself/],
    ['<Claim id="c"><Otherwise>A</Otherwise><When test="true">B</When></Claim>', /must come last/],
  ])("%s is a fault", (faulty, message) => {
    expect(read(faulty).faults).toEqual([expect.stringMatching(message)]);
  });
});

describe("a test", () => {
  const run = (source) => read(`<If test="${source}">yes<Else>no</Else></If>`);

  test.each([
    "step.lab.birch-labs - step.focus < -1.9",
    "abs(step.negative) * 2 == 3 && !(step.small >= 1e-2)",
    "low(step.focus) > 0.5 && high(step.focus) < 2.6 && se(step.focus) == 0.53",
    "count(step.names) == 3 && length(step.runner_up) == 10 && includes(step.names, step.runner_up)",
    "step.lab.[step.runner_up] < 0 || drift.contrast > 0",
    "has(step.lab) && has(step.labs) && !has(step.lab.birch) && !has(raw)",
    "manifest.credit.by != 'Epoch AI' && manifest.origin.date == null && !manifest.quick && manifest.origin != null",
    "max(1, 2, step.many) == 1200 && '2026-09-29' < '2026-11-18'",
  ])("%s passes", (source) => {
    expect(run(source)).toMatchObject({ text: "yes", faults: [] });
  });

  test.each([
    ["step.focus >", /Cannot read the test/],
    ["step.focus = 1", /Cannot read the test/],
    ["step.focus", /needs true or false/],
    ["0 < step.focus < 2", /needs a number/],
    ["step.runner_up > 1", /needs a number/],
    ["z(step.many) > 1", /lacks/],
    ["process.exit(1)", /Unknown function/],
    ["constructor == 1", /Unknown key/],
    ["manifest.orign.kind == 'sample'", /Unknown key/],
  ])("%s is a fault", (source, message) => {
    expect(run(source).faults).toEqual([expect.stringMatching(message)]);
  });
});

describe("a guard", () => {
  test("shows its content, the reason, or nothing", () => {
    expect(say('<Needs prefix="step">Here.</Needs>')).toBe("Here.");
    expect(say('<Needs prefix="step raw.shots">\n\n<V k="raw.x" />\n\nMore.\n\n</Needs>')).toBe(NO_RAW_ROWS);
    expect(say('A<Needs prefix="raw" quiet>, and more</Needs>.')).toBe("A.");
  });

  test("without content guards the rest of its section", () => {
    const post = '## A\n\nKept.\n\n<Needs prefix="raw" />\n\nCut.\n\n### Cut too\n\n## B\n\nKept.';
    expect(say(post)).toBe(`A ¶ Kept. ¶ ${NO_RAW_ROWS} ¶ B ¶ Kept.`);
  });

  test("guards a row of a table", () => {
    const rows = [
      '| a | <Needs prefix="raw" /> <V k="raw.x" /> | c |',
      '| <If test="false \\|\\| false" /> d | e | f |',
      '| <Needs prefix="step" /> g | h | i |',
    ];
    expect(say(["| A | B | C |", "|-|-|-|", ...rows].join("\n"))).toBe(`A B C a ${NO_RAW_ROWS} g h i`);
  });

  test("leaves references to what it hides readable", () => {
    const post =
      '<Ref to="x" />, <Ref to="x">that</Ref>.\n\n<Needs prefix="raw" quiet>\n$$\nx \\label{x}\n$$\n</Needs>';
    expect(say(post)).toBe("Equation (not shown for these data), that.");
  });
});
