import { describe, expect, it } from "vitest";
import { faultsOf, read, SMALL, score, withScores } from "./fixtures.ts";

const CHART = "scorecard.ant.task.chart";

describe("the seven rules, worked out by hand", () => {
  it("1: grades each criterion by itself, so an early zero costs only its own points", () => {
    // (0 + 6) / (4 + 6)
    expect(score({ ...SMALL, grades: ["Ant,Chart,Message,0", "Ant,Chart,Layout,6"] }).of(CHART)).toBe(60);
  });

  it("2: counts an excluded criterion for nobody, graded or not", () => {
    const { of } = score({
      ...SMALL,
      rubric: [...SMALL.rubric, "Chart,Unsettled,10,excluded"],
      runs: [...SMALL.runs, "Bee,Chart,Shell,high"],
      grades: [...SMALL.grades, "Ant,Chart,Unsettled,10", "Bee,Chart,Message,3", "Bee,Chart,Layout,6"],
    });
    // 9 / 10 for both, not 19 / 20 and 9 / 20
    expect([of(CHART), of("scorecard.bee.task.chart")]).toEqual([90, 90]);
  });

  it("3: counts an optional criterion where it was graded, and only there", () => {
    const rubric = [...SMALL.rubric, "Chart,Annex,5,optional"];
    const graded = (...more) => score({ ...SMALL, rubric, grades: [...SMALL.grades, ...more] }).of(CHART);
    expect(graded("Ant,Chart,Annex,3")).toBe(80); // 12 / 15
    expect(graded("Ant,Chart,Annex,0")).toBe(60); // 9 / 15
    expect(graded()).toBe(90); // 9 / 10
    expect(graded("Ant,Chart,Annex,,Not attempted")).toBe(90);
  });

  it("4: deducts the set points for each intervention, and none for an approval", () => {
    const events = ["Ant,Chart,intervention", "Ant,Chart,approval", "Ant,Chart,intervention"];
    expect(score({ ...SMALL, events }).of(CHART)).toBe(70); // (9 − 2 × 1) / 10
    expect(score({ ...SMALL, events }, 2.5).of(CHART)).toBe(40); // (9 − 2 × 2.5) / 10
    expect(score({ ...SMALL, events }, 0).of(CHART)).toBe(90);
    expect(score({ ...SMALL, events: ["Ant,Chart,approval"] }, 5).of(CHART)).toBe(90);
  });

  it("5: stops a task at zero, and takes the mean of tasks and then of categories", () => {
    const { of } = score({
      tasks: ["Chart,Design", "Poster,Design", "Pilot,Research"],
      rubric: [...SMALL.rubric, "Poster,All,2,", "Pilot,All,40,"],
      runs: ["Chart", "Poster", "Pilot"].map((task) => `Ant,${task},Shell,high`),
      grades: [...SMALL.grades, "Ant,Poster,All,1", "Ant,Pilot,All,30"],
      events: ["Ant,Poster,intervention", "Ant,Poster,intervention"],
    });
    expect(of("scorecard.ant.task.poster")).toBe(0); // max(0, 1 − 2) / 2
    expect(of("scorecard.ant.category.design")).toBe(45); // (90 + 0) / 2
    expect(of("scorecard.ant.category.research")).toBe(75); // 30 / 40
    expect(of("scorecard.ant.overall")).toBe(60); // (45 + 75) / 2, where the mean of the tasks is 55
  });

  it("6: gives a model that lacks a run no score in that category or overall", () => {
    const sheets = withScores({ a: "X", b: "X", c: "Y" }, { Ant: [10, 20, 30], Bee: [100, null, 80] });
    const { of, tables, unavailable } = score(sheets);
    expect([of("scorecard.bee.task.a"), of("scorecard.bee.category.y")]).toEqual([100, 80]);
    for (const key of ["scorecard.bee.task.b", "scorecard.bee.category.x", "scorecard.bee.overall", "rank.bee"]) {
      expect(of(key)).toBeUndefined();
      expect(unavailable[key]).toBe("Bee has no run of “b”.");
    }
    expect(tables.ranking.rows).toMatchObject([
      { model: "Ant", rank: 1, overall: 22.5 },
      { model: "Bee", rank: null, overall: null, status: "Incomplete" },
    ]);
  });

  it("7: names every missing, impossible, unknown or repeated entry at once, with file and line", () => {
    const faults = faultsOf(() =>
      read({
        ...SMALL,
        runs: [...SMALL.runs, "Bee,Chart,Shell,high", "Ant,Chart,Other,low", "Ant,Chort,Shell,high"],
        grades: [
          "Ant,Chart,Message,4.5",
          "Ant,Chart,Layout,-1",
          "Bee,Chart,Message,1",
          "Bee,Chart,Message,2",
          "Bee,Chart,Colour,1",
          "Cow,Chart,Layout,1",
        ],
      }),
    );
    expect(faults).toEqual([
      'runs.csv:3: grades.csv has no grade for this run on the required criterion "Layout" (model "Bee", task "Chart").',
      'runs.csv:4: This is a second run of the model on the task, after the one on line 2 (model "Ant", task "Chart").',
      'runs.csv:5, column "task": tasks.csv has no task "Chort" (model "Ant").',
      expect.stringMatching(/^grades.csv:2, column "earned": 4.5 is more than the 4 that the criterion is worth/),
      expect.stringMatching(/^grades.csv:3, column "earned": "-1" is below zero/),
      expect.stringMatching(/^grades.csv:5: This is a second grade for the criterion, after the one on line 4/),
      expect.stringMatching(/^grades.csv:6, column "criterion": For this task, rubric.csv has no criterion "Colour"/),
      expect.stringMatching(/^grades.csv:7, column "model": runs.csv has no model "Cow"/),
    ]);
  });
});

describe("the ranking", () => {
  it("lets equal scores share a rank, even where the arithmetic differs in the last bit", () => {
    const sheets = withScores(
      { a: "X", b: "X", c: "X" },
      { Ant: [0.1, 0.2, 0.3], Bee: [0.3, 0.2, 0.1], Cow: [0, 0, 0] },
    );
    const { of } = score(sheets);
    expect(["ant", "bee", "cow"].map((model) => of(`rank.${model}`))).toEqual([1, 1, 3]);
    expect([of("first.models"), of("next.models")]).toEqual([["Ant", "Bee"], ["Cow"]]);
  });

  it("is made again without each task, among the same models", () => {
    // In full, Ant has (50 + 90) / 2 = 70 and Bee (70 + 60) / 2 = 65. Without a: 55 and 65. Without b: 85 and 65.
    // Without c, its category goes: 50 and 70. Cow would lead then, but was never ranked.
    const scores = { Ant: [80, 20, 90], Bee: [70, 70, 60], Cow: [100, 100, null], Doe: [0, 0, 0] };
    const { of, tables } = score(withScores({ a: "X", b: "X", c: "Y" }, scores));
    expect([of("stability.first"), of("stability.largest")]).toEqual([["a", "c"], 1]);
    expect(tables.stability.rows.map(({ moved }) => moved)).toEqual([2, 0, 2]);
    expect(tables.ranking.rows.map(({ model, best, worst }) => [model, best, worst])).toEqual([
      ["Ant", 1, 2],
      ["Bee", 1, 2],
      ["Doe", 3, 3],
      ["Cow", null, null],
    ]);
  });

  it("keeps apart models whose names give the same key", () => {
    const { values } = score(withScores({ a: "X" }, { "Kite-2": [10], "Kite.2": [20] }));
    const overall = Object.entries(values).filter(([key]) => key.endsWith(".overall"));
    expect(overall.map(([, { value }]) => value).sort()).toEqual([10, 20]);
  });
});
