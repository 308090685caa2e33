import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isOneSlipApart } from "../../analysis/data/doubts/slips.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { csv, failure, loadText, tableRows } from "./files.ts";

const sample = (seed) =>
  generateSample({ models: 30, benchmarks: 6, seed, rawRows: false, noiseSd: 0.03 }).snapshot.cells;
const cells = sample(1);
const load = (some, options) => loadText(csv(tableRows(some)), options);
const rescore = (some, test, change) =>
  some.map((cell) => (test(cell) ? { ...cell, score: Number(change(cell.score).toFixed(8)) } : cell));
const inPercents = (some) =>
  rescore(
    some,
    () => true,
    (score) => 100 * score,
  );

/** The benchmark whose scores spread most, since one that all models fail has no direction. */
function widest(some) {
  const spread = (name) =>
    some.filter(({ benchmark, score }) => benchmark === name && score > 0.1 && score < 0.9).length;
  return [...new Set(some.map(({ benchmark }) => benchmark))].sort((a, b) => spread(b) - spread(a))[0];
}
const name = widest(cells);
const isOn = ({ benchmark }) => benchmark === name;

it("doubts nothing in sound data, names an error rate, and reads it as before once it is declared", async () => {
  const check = async (seed) => {
    const sound = sample(seed);
    expect((await load(sound)).notices).toEqual([]);
    const turned = widest(sound);
    const errors = rescore(
      sound,
      ({ benchmark }) => benchmark === turned,
      (score) => 1 - score,
    );
    expect((await load(errors)).notices).toEqual([
      expect.stringMatching(`Lower may be better on "${turned}".*input\\.lowerIsBetter`),
    ]);
    expect((await load(errors, { lowerIsBetter: [turned] })).cells).toEqual(sound);
    expect((await load(sound, { lowerIsBetter: [turned] })).notices.join()).toContain(
      "once turned round it runs against",
    );
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 1000 }), check), { numRuns: 6, seed: 7 });
});

it("goes by a benchmark's name where it has too few scores to tell", async () => {
  const { notices } = await load([...cells, { ...cells[0], benchmark: "Word error rate" }]);
  expect(notices).toEqual([expect.stringMatching(/"Word error rate": its name says so/)]);
});

describe("scales", () => {
  it("names a rating, also where the settings clip it", async () => {
    const elo = rescore(inPercents(cells), isOn, (score) => 1000 + 5 * score);
    const words = new RegExp(`"${name}" does not look like a share.*input\\.exclude\\.benchmarks`, "s");
    expect((await failure(load(elo, { scoreScale: 100 }))).message).toMatch(words);
    expect((await load(elo, { scoreScale: 100, outOfRange: "clip" })).notices.join()).toMatch(words);
    const scoreScale = Object.fromEntries(cells.map((cell) => [cell.benchmark, isOn(cell) ? 1500 : 100]));
    expect((await load(elo, { scoreScale, baselines: { [name]: 1000 } })).cells).toEqual(cells);
  });

  it("names the rows of a benchmark that are on another scale", async () => {
    const text = "model,Sums,Maps\nAnt,62,40\nBee,0.58,35\nCow,71,52\nDoe,0.66,45\n";
    const { notices } = await loadText(text, { scoreScale: 100, minBenchmarks: 1 });
    expect(notices.join()).toMatch(/"Sums" may be on two scales.*2 scores.*"Bee" \(0\.58\), "Doe" \(0\.66\)/);
  });

  it("names one such row, and a whole benchmark out of 1 or 10", async () => {
    const best = cells.filter(isOn).sort((a, b) => b.score - a.score)[0];
    const notices = async (test, by) =>
      (
        await load(
          rescore(inPercents(cells), test, (score) => by(score)),
          { scoreScale: 100 },
        )
      ).notices.join();
    expect(
      await notices(
        (cell) => isOn(cell) && cell.model === best.model,
        (score) => score / 100,
      ),
    ).toContain(`"${best.model}" (`);
    expect(await notices(isOn, (score) => score / 100)).toContain(`No score on "${name}" is above 1,`);
    expect(await notices(isOn, (score) => 5 + score / 20)).toContain(`No score on "${name}" is above 10,`);
    expect(await notices(isOn, (score) => score)).toBe("");
  });
});

describe("slips in names", () => {
  it.each(["model", "benchmark"])("names a %s with one cell, and the setting joins it to the other", async (key) => {
    const meant = cells[0][key];
    const typed = meant[1] + meant[0] + meant.slice(2);
    const slipped = [{ ...cells[0], [key]: typed }, ...cells.slice(1)];
    expect((await load(slipped)).notices.join()).toContain(`input.rename.${key}s: { "${typed}": "${meant}" }`);
    expect(await load(slipped, { rename: { [`${key}s`]: { [typed]: meant } } })).toEqual(await load(cells));
  });

  it("leaves alone a name that its date tells apart", async () => {
    const later = { ...cells[0], benchmark: `${cells[0].benchmark}2`, benchmarkDate: "2030-01-01" };
    expect((await load([...cells, later])).notices).toEqual([]);
  });

  it("knows one edit from two", () => {
    const check = (before, after) => {
      expect(isOneSlipApart(`${before}1${after}`, before + after)).toBe(true);
      expect(isOneSlipApart(`${before}1${after}`, `${before}2${after}`)).toBe(true);
      expect(isOneSlipApart(`${before}12${after}`, `${before}21${after}`)).toBe(true);
      expect(isOneSlipApart(`${before}12${after}`, `${before}34${after}`)).toBe(false);
      expect(isOneSlipApart(before + after, before + after)).toBe(false);
    };
    fc.assert(fc.property(fc.stringMatching(/^[ab]{0,4}$/), fc.stringMatching(/^[ab]{0,4}$/), check), { seed: 7 });
  });
});
