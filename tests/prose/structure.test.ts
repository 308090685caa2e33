import { expect, test } from "vitest";
import { readPages } from "../../src/prose/pages.ts";
import { temporaryFolder } from "../support/project.ts";
import { makeResults, read, say } from "./fixture.ts";

const figure = { "content/figures/forest.ts": "" };

test("sections, equations, figures and tables are numbered and referred to, across posts too", () => {
  const post = `---
number: 2
---

## Preface {-}

<Ref to="steps" />, <Ref to="model" />, <Ref to="forest" bare />, <Ref to="rungs" />, <Ref to="first#steps" />,
<Ref to="only" />, <Ref to="first" />, <Ref to="preface" />.

## Steps {#steps}

$$
a \\notag
$$

$$b \\label{model}$$

<Figure id="forest">Caption.</Figure>

<Table id="rungs">
Caption.

| A |
|---|
| b |
</Table>`;
  const first = "---\nnumber: 1\nnav: Part 1\n---\n\n## Only here {#only}\n\n## Steps {#steps}";
  const { blocks, faults, pages, page } = read(post, { files: { ...figure, "content/posts/first.mdx": first } });
  expect(faults).toEqual([]);
  expect(blocks[1]).toBe("Section 2.1, Equation 2.1, 2.1, Table 2.1, Section 1.2, Section 1.1, Part 1, Preface.");
  expect(pages.map(({ route }) => route)).toEqual(["/first/", "/post/"]);
  expect(page.contents).toEqual([
    { id: "preface", text: "Preface" },
    { id: "steps", number: "2.1", text: "Steps" },
  ]);
});

test("only cited works are listed", () => {
  const { text, page } = read('<Cite id="wu-1986 pair-2008" /> and <Cite id="wu-1986" narrative />');
  expect(text).toBe("(Wu 1986; One and Two 2008) and Wu (1986)");
  expect(page.references.map(({ id }) => id)).toEqual(["pair-2008", "wu-1986"]);
});

test("a bad link, reference, citation, formula and key are five messages from one run", () => {
  const post = ["[a](/nowhere/)", '<Ref to="nothing" />', '<Cite id="nobody" />', "$\\frac{a$", '<V k="no.key" />'];
  const { problems } = read(post.join("\n\n"));
  expect(problems.map(({ file, line, message }) => `${file}:${line} ${message}`)).toEqual([
    'content/posts/post.mdx:1 The link "/nowhere/" leads nowhere.',
    'content/posts/post.mdx:3 Nothing has the id "nothing".',
    'content/posts/post.mdx:5 Unknown citation "nobody".',
    expect.stringMatching(/^content\/posts\/post.mdx:7 Cannot set the formula/),
    'content/posts/post.mdx:9 Unknown key "no.key".',
  ]);
});

test("links inside the site are checked", () => {
  const links = "[a](/data) [b](../post/#here) [c](#here) [d](/results/values.json) [e](/) [f][ref] ![g](/a.png)";
  expect(say(`## Here\n\n${links}\n\n[ref]: /explore/?lab=x`, { files: { "public/a.png": "" } })).toContain(
    "a b c d e f",
  );
});

test.each([
  ["[a](#absent)", /names no id/],
  ["[a](javascript:alert)", /not a web or mail address/],
  ["![a](https://example.org/a.png)", /on another site/],
  ['<Figure id="absent" />', /Unknown figure "absent"/],
  ["## A {#a}\n\n## B {#a}", /^3: .*already has something with the id "a"/],
  ['<Value k="step.focus" />', /Unknown element <Value>/],
  ["<script>alert</script>", /Unknown element <script>/],
  ['<V k="step.focus" fmt="pm" />', /no attribute "fmt"/],
  ['<V k="step.focus" f="wide" />', /Unknown word "wide"/],
  ['<V k="step.many" f="pm" />', /Cannot print "step.many"/],
  ["Text \\val{step.focus}", /only inside a formula/],
  ["$$\na\n\\val{no.key}\n$$", /^3: Unknown key/],
  ["$\\href{https://example.org}{a}$", /href is not supported/],
  ['import X from "./x.astro"', /Cannot find the component/],
  ["Fine.\n\nSome <Note>open", /^3: Expected a closing tag/],
  ['<Include file="absent.mdx" />', /No file matches/],
  ['<Include file="post.mdx" />', /would include itself/],
  ["---\nnav: A\nnumber: one\n---", /^3: number:/],
])("%j is a fault", (post, message) => {
  expect(read(post).faults).toEqual([expect.stringMatching(message)]);
});

test("faults name the file that holds them", () => {
  const files = {
    "content/posts/parts/a.mdx": "Fine.\n\nTyped 7.",
    "content/pages/data.mdx": "# Data",
    "content/references.yaml": "a:\n  authors: [A]\n  year: soon\n  title: T",
  };
  const { problems } = read('<Include file="parts/a.mdx" />', { files });
  expect(problems.map(({ file, line }) => [file, line])).toEqual([
    ["content/pages/data.mdx", undefined],
    ["content/posts/parts/a.mdx", 3],
    ["content/references.yaml", 3],
  ]);
});

test("a project without content says nothing", async () => {
  expect(readPages(temporaryFolder(), makeResults())).toEqual({
    pages: [],
    prose: { claims: [], printed: [], passages: [] },
    problems: [],
  });
});
