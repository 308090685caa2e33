import fc from "fast-check";
import { expect, test } from "vitest";
import { createSearch } from "../../src/client/search/find.ts";
import { patternsOf, spansOf } from "../../src/client/search/words.ts";
import { placesIn } from "../../src/site/html/places.ts";

const place = (title, text = "") => ({ path: `/${title}/`, title, within: "", text });
const titles = (places, query) => createSearch(places)(query).map(({ title }) => title);

test.each([
  ["Mistral", "m i s t r a l, and mist", false],
  ["contamination", "c and con", false],
  ["contam", "Contamination.", true],
  ["tam", "Contamination.", false],
  ["GPT-5", "GPT-4 has 5 scores", false],
  ["gpt-5", "(GPT‑5)", true],
  ["GPT 5", "GPT-5", true],
  ["o3", "o 3, o34", false],
  ["3.5", "Claude 3.5 Sonnet", true],
  ["3.5", "3 of 5, 13.5 and 3.55", false],
  ["muller", "Müller", true],
  ["Mu\u0308ller", "Müller", true],
  ["千问", "通义千问", true],
  ["千问", "问千", false],
  ["__proto__", "A lab called __proto__", true],
  ["(.*", "anything", false],
])("%s in “%s”: %s", (query, text, isFound) => {
  expect(titles([place("A", text)], query)).toEqual(isFound ? ["A"] : []);
});

test("a page of the very name comes first, then longer names, then the phrase, then its words apart", () => {
  const places = [
    place("apart", "Sonnet, Sonnet and Sonnet are Claude, Claude and Claude"),
    place("phrase", `${"and so on ".repeat(50)} Claude Sonnet`),
    place("Claude Sonnet 4"),
    place("Claude Sonnet"),
  ];
  expect(titles(places, "claude sonnet")).toEqual(["Claude Sonnet", "Claude Sonnet 4", "phrase", "apart"]);
});

test("it finds exactly the texts in which every word of the query begins a word", () => {
  const words = (maxLength) => fc.array(fc.stringMatching(/^[ab]{3,5}$/), { minLength: 1, maxLength });
  const property = fc.property(fc.array(words(12)), words(2), (texts, query) => {
    const places = texts.map((text, index) => place(String(index), text.join(", ")));
    const expected = places.filter((_, i) => query.every((word) => texts[i].some((one) => one.startsWith(word))));
    expect(titles(places, query.join(" ")).sort()).toEqual(expected.map(({ title }) => title).sort());
  });
  fc.assert(property, { seed: 1 });
});

test("any text typed is a query, whose highlights are in order and apart", () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), fc.string(), (query, more) => {
    const cuts = spansOf(`${more} ${query} ${more}`, patternsOf(`${query} ${more}`)).flat();
    expect(cuts).toEqual(cuts.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a page is cut into sections, figures and references, without its controls or a formula's drawing", () => {
  const html = `<main data-searched><h1 id="t">Title</h1><nav>Contents</nav><p>Lede &amp; more</p>
    <h2 id="a">One</h2><p>A <b>b</b>ig <math><mi>a</mi><mi>t</mi></math><span class="katex-html">at</span></p>
    <figure id="f"><figcaption>Caption</figcaption><table><tr><td>x</td><td>y</td></tr></table></figure>
    <p>After</p><p data-unsearched>Secret</p><ul><li id="ref:wu">Wu (1986)</li></ul></main>`;
  expect(placesIn(html, "/p/", { figures: {} }).map(({ path, text }) => [path, text])).toEqual([
    ["/p/", "Title\nLede & more"],
    ["/p/#a", "One\nA big a t\nAfter"],
    ["/p/#f", "Caption\nx\ny"],
    ["/p/#ref:wu", "Wu (1986)"],
  ]);
  expect(placesIn(html.replace(" data-searched", ""), "/p/", { figures: {} })).toEqual([]);
});
