import fc from "fast-check";
import { expect, test } from "vitest";
import { makeScale } from "../../src/figure/charts/axis.ts";
import { curlApostrophes, spread, truncate, wrap, wrapEvenly } from "../../src/figure/charts/text.ts";
import { LINE_HEIGHT } from "../../src/figure/theme.ts";
import { joinPhrases, toPhrases } from "../../src/figure/words.ts";

const SEEDED = { seed: 1, numRuns: 200 };
const measure = (text) => 6 * [...text].length;
const sentence = fc
  .array(fc.stringMatching(/^[a-zé-]{1,25}$/), { minLength: 1, maxLength: 12 })
  .map((w) => w.join(" "));
const width = fc.integer({ min: 30, max: 400 });

test.each([wrap, wrapEvenly])("%o keeps every letter, in as few lines as fit the width", (breakLines) => {
  fc.assert(
    fc.property(sentence, width, (text, limit) => {
      const lines = breakLines(text, limit, measure);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      expect(Math.max(...lines.map(measure))).toBeLessThanOrEqual(limit);
      expect(lines).toHaveLength(wrap(text, limit, measure).length);
    }),
    SEEDED,
  );
});

test("an even wrap leaves no word alone on the last line", () => {
  const title = "Gain on benchmarks older than the model (ECI points)";
  expect(wrap(title, 290, measure).at(-1)).toBe("points)");
  expect(wrapEvenly(title, 290, measure)).toEqual(["Gain on benchmarks older", "than the model (ECI points)"]);
});

test("a label that is too long is cut between characters, and says so", () => {
  expect(truncate("🙂🙂🙂🙂🙂🙂", 24, measure)).toBe("🙂🙂🙂…");
  expect(wrap("one two three four", 48, measure, 2)).toEqual(["one two", "three f…"]);
});

test("names at the ends of lines keep their order and stay a line apart", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: -50, max: 350 }), { maxLength: 15 }), (positions) => {
      const placed = spread(positions, 300);
      const ordered = positions.toSorted((a, b) => a - b).map((position) => placed[positions.indexOf(position)]);
      expect(ordered.every((y, i) => y <= 300 && y >= (i ? ordered[i - 1] + LINE_HEIGHT : 0))).toBe(true);
    }),
    SEEDED,
  );
});

test("an axis has a length and holds every value, even a single one", () => {
  const values = fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 1 });
  fc.assert(
    fc.property(values, fc.constantFrom(1e-6, 1, 1e3), fc.boolean(), (whole, unit, zero) => {
      const numbers = whole.map((value) => value * unit);
      const { fraction } = makeScale({ zero }, numbers);
      expect([...numbers, ...(zero ? [0] : [])].map(fraction).every((part) => part >= 0 && part <= 1)).toBe(true);
    }),
    SEEDED,
  );
});

test("a printed number is found in a title, but not inside a name or another number", () => {
  const title = "GPT-5 gains 5.5 points in 5 labs";
  const phrases = toPhrases(title, [{ text: "5", key: "labs" }]);
  expect(phrases).toEqual([{ text: "GPT-5 gains 5.5 points in " }, { text: "5", key: "labs" }, { text: " labs" }]);
  expect(joinPhrases(phrases)).toBe(title);
});

test("possessives are curled, and an apostrophe inside a name is not", () => {
  expect(curlApostrophes("O'Neil's step and the labs' mean")).toBe("O'Neil’s step and the labs’ mean");
});
