import { describe, expect, test } from "vitest";
import { compareClaims } from "../../src/changes/claims.ts";
import { plot, points } from "../../src/figure/index.ts";
import { renderFigure } from "../../src/figure/render.ts";
import { renderBody } from "../../src/site/html/body.ts";
import { makeResults, REFERENCES, read, say } from "./fixture.ts";

const htmlOf = (post, options) =>
  renderBody(read(post, options).page, "/")
    .filter((block) => typeof block === "string")
    .join("");

describe("a typed result", () => {
  test.each([
    "$z = 2.91.$",
    "$(z = 2.91)$",
    "$p < 0.003$",
    "$p \\le .003$",
    "$|z| > 2.91$",
    "$z = \\mathbf{2.91}$",
    "$\\beta \\approx -1.5 \\text{ points}$",
    "$\\beta \\in [0.5, 2]$",
    "$n = 2{,}843$",
    "$s = 12\\%$",
    "$$\nz = 2.91 \\quad \\text{so}\n$$",
  ])("is refused in %j", (post) => {
    expect(read(post).faults).toEqual([expect.stringMatching(/typed into a formula/)]);
  });

  test.each(["$p \\le 0.05$", "$z \\ge 1.96$", "$e = 100 \\, (y - x)$", "$f(1) = 1$", "$x^{0.5}$", "$\\max(x, 0)$"])(
    "is not seen in %j",
    (post) => expect(read(post).faults).toEqual([]),
  );

  const draw = (words) =>
    renderFigure(
      "toy",
      {
        ...{ table: "step.labs", columns: { step: "Step", se: "Error" }, title: () => "Steps", alt: () => "Steps." },
        ...{ chart: (c) => plot(c, { x: "step", y: "se", layers: [points()] }), ...words },
      },
      makeResults(),
    );

  test.each([
    ["title", { title: () => "The step is 2.91 points" }],
    ["title", { title: ({ print }) => `From ${print("step.focus")} to 3` }],
    ["subtitle", { subtitle: "Of 270 models" }],
    ["alt", { alt: () => "It is 12%." }],
  ])("is refused in a figure's %s", async (part, words) => {
    await expect(draw(words)).rejects.toThrow(new RegExp(`toy\\.ts.*is typed in the ${part}`));
  });

  test("is not seen in a figure's counts, constants or usual intervals", async () => {
    const title = ({ rows, print, constant }) =>
      `${rows.length} labs, ${print("step.focus")} of ${constant(7)}, rung 6`;
    expect((await draw({ title, subtitle: "With 95% intervals" })).title).toBe("3 labs, 1.54 of 7, rung 6");
  });
});

describe("what these data do not show", () => {
  const hidden = (text) => `<Claim id="c" test="true">Yes.<Otherwise>${text}</Otherwise></Claim>`;

  test.each([
    ['<If test="has(step.focsu)">a</If>', 'Unknown key "step.focsu".'],
    ['<If test="has(mistyped.key)">a</If>', 'Unknown key "mistyped.key".'],
    ['<If test="has(drift.nonsense)">a</If>', 'Unknown key "drift.nonsense".'],
    ['<If test="has(step.lab.birch-lbas)">a</If>', 'Unknown key "step.lab.birch-lbas".'],
    ['<If test="true || manifest.setings.seed > 0">a</If>', 'Unknown key "manifest.setings.seed".'],
    ['<Needs prefix="drfit">a</Needs>', 'Unknown key "drfit".'],
    [hidden('<V k="drift.contrats" />'), 'Unknown key "drift.contrats".'],
    [hidden("$z = \\val{nowhere.z}$"), 'Unknown key "nowhere.z".'],
    [hidden('<Cite id="nobody" />'), 'Unknown citation "nobody".'],
    [hidden('<Ref to="nothing" />'), 'Nothing has the id "nothing".'],
    [hidden("[a](/nowhere/)"), 'The link "/nowhere/" leads nowhere.'],
  ])("is checked: %s", (post, message) => {
    expect(read(post).faults).toEqual([`1: ${message}`]);
  });

  test("may be a key that other data would give", () => {
    const keys = ["drift.contrast", "step.lab.mistral-ai", "objection.trend.parabolas", "raw.anything"];
    expect(say(`<If test="${keys.map((key) => `has(${key})`).join(" || ")}">a<Else>none</Else></If>`)).toBe("none");
  });
});

test("a conclusion inside <If> that turns is in the diff", () => {
  const post =
    '## A\n\nIt is {step.focus}. <If test="step.focus > 1">That is {step.focus 0} or so.<Else>Small.</Else></If>';
  const [before, same, after] = [1.6, 2.6, 0.2].map((value) =>
    read(post, { results: makeResults({ "step.focus": { value } }) }),
  );
  expect(before.text).toBe("A ¶ It is 1.6. That is 2 or so.");
  expect(compareClaims(before.prose.claims, same.prose.claims)).toEqual([]);
  expect(compareClaims(before.prose.claims, after.prose.claims)).toMatchObject([
    {
      changes: ["flipped"],
      old: { sentence: "That is 2 or so." },
      new: { sentence: "Small.", place: { section: "A" } },
    },
  ]);
});

test("a link may lead to a folder in public/ that has a page", () => {
  const files = { "public/demo/index.html": "", "public/files/a.csv": "", "public/LICENSE": "" };
  expect(htmlOf("[a](/demo/), [b](/demo#top), [c](/LICENSE)", { files })).toMatch(
    /"\/demo\/".*"\/demo\/#top".*"\/LICENSE"/,
  );
  expect(read("[a](/files/)", { files }).faults).toEqual(['1: The link "/files/" leads to a folder that has no page.']);
});

test("a bar in a formula does not split a table's cell", () => {
  const table = "| $|z|$ | Price |\n|---|---|\n| $P(a|b)$ or $|x|$ | <Const>$5</Const> |\n|<Const>5$</Const>|b$|";
  const { page, faults } = read(`<Table id="t">\nOf $|z|$.\n\n${table}\n</Table>`);
  const cells = page.tree.children[0].children[1].children.map((row) =>
    row.children.map((cell) => cell.children[0].value),
  );
  expect([cells, faults]).toEqual([
    [
      ["|z|", "Price"],
      ["P(a|b)", "$5"],
      ["5$", "b$"],
    ],
    [],
  ]);
});

test("two works of one author and year are lettered", () => {
  const work = (id, title) => `${id}: { authors: ["Li, A."], year: 2024, title: ${title} }\n`;
  const files = {
    "content/references.yaml": REFERENCES + work("z", "Apples") + work("a", "Pears") + work("m", "Figs"),
  };
  const { text, page } = read('<Cite id="a wu-1986" /> and <Cite id="z" narrative />', { files });
  expect(text).toBe("(Li 2024b; Wu 1986) and Li (2024a)");
  expect(page.references.map(({ title, letter }) => [title, letter])).toEqual([
    ["Apples", "a"],
    ["Pears", "b"],
    ["Resampling", undefined],
  ]);
});

test("a footnote used twice is one note, with a way back to each use", () => {
  const html = htmlOf("One[^a], two[^b], three[^a].\n\n[^a]: First.\n\n[^b]: Second.");
  const all = (pattern) => [...html.matchAll(pattern)].map(([, found]) => found);
  expect(all(/ id="((?:mark|note):[^"]*)"/g)).toEqual(["mark:1", "mark:2", "mark:1:2", "note:1", "note:2"]);
  expect(all(/href="#(note:\d)"/g)).toEqual(["note:1", "note:2", "note:1"]);
  expect(all(/href="#(mark:[\d:]+)"/g)).toEqual(["mark:1", "mark:1:2", "mark:2"]);
});
