import { describe, expect, test } from "vitest";
import { slugs } from "../../analysis/core/names.ts";
import { makeResults, NO_RAW_ROWS, ODD_LAB, read, say } from "./fixture.ts";

describe("values", () => {
  test("print with their rounding, unit and noun", () => {
    const post = '<V k="step.focus" f="pm" unit />, <V k="step.names" f="count words" noun="lab/labs" />, <Unit />.';
    expect(say(post)).toBe("1.54 ± 0.53 ECI points, three labs, ECI.");
  });

  test("are recorded with their format and place", () => {
    const { prose } = read('## Steps\n\nIt is <V k="step.focus" f="1" />,\nso $z = \\val[z]{step.focus}$.');
    const place = (line) => ({ file: "content/posts/post.mdx", line, section: "Steps" });
    expect(prose.printed).toEqual([
      { key: "step.focus", format: "1", text: "1.5", place: place(3) },
      { key: "step.focus", format: "z", text: "2.91", place: place(4) },
    ]);
  });

  test("can be named by another value, or by the manifest", () => {
    const post =
      '<V k="step.lab.[step.runner_up]" /> <V k="step.lab.[focus]" /> <V k="manifest.replicates.step.wild" />';
    expect(say(post)).toBe("−0.40 1.54 999");
  });

  test("of a name whose key has a suffix are not those of its twin", () => {
    const part = slugs(["Birch Labs", "birch-labs"])("Birch Labs");
    const results = makeResults({ [`step.lab.${part}`]: { value: 7 } });
    expect(say('<V k="step.lab.[step.runner_up]" />', { results })).toBe("7");
  });

  test("that are unavailable degrade, and those that are unknown fail", () => {
    expect(say('It is <V k="raw.shots" unit />, $x = \\val{raw.shots}$.')).toBe("It is n/a, x = n/a.");
    const { problems } = read('Fine.\n\nNot <V k="step.focsu" />.');
    expect(problems).toEqual([
      {
        file: "content/posts/post.mdx",
        line: 3,
        message: 'Unknown key "step.focsu".',
        hint: 'Did you mean "step.focus"?',
      },
    ]);
  });

  test("read back right from formulas", () => {
    const post = "$\\val{step.small}; \\val{step.negative}; \\val{step.many}; \\val{step.share}; p \\val[rel]{step.p}$";
    expect(say(post)).toBe("0.001;−1.5;1,200;12%;p = 0.012 ± 0.003");
  });

  test.each([ODD_LAB, "\\frac{1}{2} 50% a_b^c ~ # & --"])("leave the name %s as text", (focus) => {
    const results = makeResults({}, { settings: { focus } });
    expect(say("<Focus /> and $\\val{manifest.settings.focus}$", { results })).toBe(`${focus} and ${focus}`);
  });
});

describe("text", () => {
  test.each([
    ["<Const>$5 and $10</Const> in {braces} and $x$", "$5 and $10 in {braces} and x"],
    ["<Const>$5</Const> ($x$) or <Const>US$10</Const>", "$5 (x) or US$10"],
    ["a $ b, \\$c$ and {not: 'code'", "a $ b, $c$ and {not: ‘code’"],
    ["kept {/* 42, cut */} and `{/* 1 */}`", "kept and {/* 1 */}"],
    ["a < b, and import duties", "a < b, and import duties"],
  ])("%s stays text", (post, text) => {
    expect(say(post)).toBe(text);
  });

  test("reads the same with a byte-order mark and CRLF", () => {
    const post =
      '---\nnav: One\n---\n\n## A {#a}\n\n<Claim id="c" test="step.focus > 0">It is\n<V k="step.focus" />.</Claim>\n';
    const saved = read(`\ufeff${post.replaceAll("\n", "\r\n")}`);
    expect(saved.prose).toEqual(read(post).prose);
    expect([saved.page.nav, saved.faults]).toEqual(["One", []]);
  });

  test("stays one paragraph when a tag falls alone on a line", () => {
    expect(say('It is\n<V k="step.focus" />\nor <Unit />\n<V k="step.many" />\n.\n\nNext.')).toBe(
      "It is 1.54 or ECI 1,200. ¶ Next.",
    );
  });
});

describe("typed numerals", () => {
  test.each([
    "GPT-5, GSM8K, o3, Qwen2.5 and HC0",
    "<Name>Claude 3.5 Sonnet</Name> at <Const>95%</Const>",
    "Part 2, rung 4, objections 3, 4 and 6, Figure 1.5, under CC-BY 4.0",
    "`--threads 2`, [a page](https://example.org/12) and https://example.org/34",
    "1. first\n2. second",
    "$1.96\\,\\sigma$, $\\Delta > 0.5$, $\\mu = \\const{0.1}$, $a = 1$ and $w = 0.5 x$",
    "## Heading {#rung-0}",
  ])("pass in %s", (post) => {
    expect(read(post).faults).toEqual([]);
  });

  test.each([
    ["a step of 1.54", "1.54"],
    ["some 1,200 cells", "1,200"],
    ["**12%** more", "12%"],
    ["2x faster", "2"],
    ["## In 2026", "2026"],
    ["for the most part 30% of them", "30%"],
    ["<Name>1.54</Name>", "1.54"],
    ["| a |\n|---|\n| −0.4 |", "0.4"],
    ["$z = 3.04$", "3.04"],
    ["$-1.5$", "1.5"],
    ['<If test="false">hidden 7</If>', "7"],
  ])("fail in %s", (post, numeral) => {
    expect(read(post).faults).toEqual([expect.stringContaining(`The numeral "${numeral}" is typed`)]);
  });

  test("are reported on their own line", () => {
    expect(read("One line,\nand {/* a\ncomment */} then\nanother with 7.").faults).toEqual([
      '4: The numeral "7" is typed.',
    ]);
  });
});

describe("recorded tables", () => {
  const table = (attributes, step = 'se="se" f="pm signed"') =>
    `<Table id="t" ${attributes}>\nSteps.\n<Column field="lab">Lab</Column>\n<Column field="step" ${step}>Step</Column>\n</Table>`;

  test("sort, with empty fields last and a reason in their place", () => {
    expect(say(table('from="step.labs" sort="-step" note="why"'))).toBe(
      `Steps. Lab Step ${ODD_LAB} +1.54 ± 0.53 Birch Labs −0.40 ± 0.60 Cedar It lost an anchor.`,
    );
  });

  test("filter, group and cut", () => {
    expect(say(table('from="step.labs" where="se < 0.55 && lab == manifest.settings.focus"', 'f="1"'))).toBe(
      `Steps. Lab Step ${ODD_LAB} 1.5`,
    );
    expect(say(table('from="step.labs" group="kind" limit="2"', ""))).toBe(
      "Steps. Lab Step Small Birch Labs −0.4 Cedar –",
    );
  });

  test("give the reason where their study could not run", () => {
    expect(say(table('from="raw.rows"'))).toBe(`Steps. ${NO_RAW_ROWS}`);
  });

  test("name an unknown table or field", () => {
    expect(read(table('from="step.lads"')).faults).toEqual(['1: Unknown table "step.lads".']);
    expect(read(table('from="step.labs"', 'se="sd"')).faults).toEqual(['4: The table "step.labs" has no field "sd".']);
  });
});
