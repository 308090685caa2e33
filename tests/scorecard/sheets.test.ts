import { join, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { readEvaluation } from "../../src/scorecard/folder.ts";
import { faultsOf, folderOf, read, SMALL, textsOf, withScores } from "./fixtures.ts";

describe("grade sheets as people keep them", () => {
  const clean = { ...SMALL, rubric: ["Chart,Message,4,", "Chart,Layout,6.5,optional"] };

  it.each([
    [
      "semicolons and decimal commas",
      { rubric: "task;criterion;points;rule\nChart;Message;4;\nChart;Layout;6,5;optional" },
    ],
    [
      "a title, other headings and CRLF",
      { tasks: "\ufeffOur tasks\r\n\r\nCategory,Owner,TASK\r\nDesign,us,Chart\r\n" },
    ],
    ["rows that end early", { rubric: ["Chart,Message,4", "Chart,Layout,6.5,Optional"] }],
    ["names in another case", { grades: ["ant,CHART, layout ,6", "Ant ,chart,message,3.0"] }],
    ["an empty sheet of events", { events: [] }],
  ])("reads %s as the clean sheets", (_, change) => {
    expect(read({ ...clean, ...change }).sheets).toEqual(read(clean).sheets);
  });

  it("makes one model of two spellings, and says so", () => {
    const sheets = withScores({ a: "X", b: "X", c: "X" }, { "Big Ant": [1, 2, null], "big ant": [null, null, 3] });
    const { sheets: found, notices } = read(sheets);
    expect(found.runs.map(({ model }) => model)).toEqual(["Big Ant", "Big Ant", "Big Ant"]);
    expect(notices).toEqual(['The model "big ant" was read as "Big Ant".']);
  });

  it("points out categories that are nearly the same", () => {
    const { notices } = read(withScores({ a: "Data Insight", b: "Data Insights" }, { Ant: [1, 2] }));
    expect(notices).toEqual(['"Data Insight" and "Data Insights" count as different categories.']);
  });

  it('keeps "None" as a level of reasoning', () => {
    expect(read({ ...SMALL, runs: ["Ant,Chart,,None"] }).sheets.runs).toMatchObject([
      { harness: null, reasoning: "None" },
    ]);
  });

  const withLayout = (earned) => ({ grades: ["Ant,Chart,Message,3", `Ant,Chart,Layout,${earned}`] });
  it.each([
    [withLayout("50%"), 'grades.csv:3, column "earned": "50%" is a percentage'],
    [withLayout("3/6"), 'grades.csv:3, column "earned": "3/6" is not a number'],
    [withLayout("2,5"), 'grades.csv:3, column "earned": The grade 2 and the note "5" may be the one number 2,5'],
    [withLayout(""), 'grades.csv:3, column "earned": The grade of a required criterion is missing'],
    [{ rubric: ["Chart,Message,4,", "Chart,Layout,6,bonus"] }, 'rubric.csv:3, column "rule": "bonus" is not a rule'],
    [{ rubric: ["Chart,Message,4,", "Chart,Layout,-6,"] }, 'rubric.csv:3, column "points": "-6" is below zero'],
    [{ rubric: [...SMALL.rubric, "Chart,layout,1,"] }, "rubric.csv:4: This criterion is already listed on line 3"],
    [{ rubric: "task,criterion,points,rules\nChart,Message,4,excluded" }, 'rubric.csv: There is no column "rule"'],
    [{ rubric: ["Chart,Message,4,excluded", "Chart,Layout,6,excluded"] }, "tasks.csv:2: rubric.csv has only criteria"],
    [{ rubric: ["Chart,Message,4,optional"], grades: [] }, "runs.csv:2: No points are possible"],
    [{ tasks: [...SMALL.tasks, "Map,Design"] }, "tasks.csv:3: rubric.csv has no criteria for this task"],
    [{ tasks: [...SMALL.tasks, "Chart,Other"] }, "tasks.csv:3: This task is already listed on line 2"],
    [{ tasks: ["Chart,"] }, 'tasks.csv:2, column "category": A value is missing'],
    [{ runs: [] }, "runs.csv: It has a header but no rows"],
    [{ runs: "model,task,harness\nAnt,Chart,Shell" }, 'runs.csv:1: There is no column "reasoning"'],
    [{ events: ["Ant,Chart,nudge"] }, 'events.csv:2, column "kind": "nudge" is not a kind'],
    [
      { tasks: [...SMALL.tasks, "Map,Design"], rubric: [...SMALL.rubric, "Map,All,1,"], events: ["Ant,Map,approval"] },
      "events.csv:2: runs.csv has no run of this model on this task",
    ],
  ])("gives one fault, and no others in its wake, for %j", (change, opening) => {
    expect(faultsOf(() => read({ ...SMALL, ...change }))).toEqual([expect.stringContaining(opening)]);
  });
});

describe("the folder", () => {
  const { grades, ...rest } = SMALL;
  const faultsIn = (folder) =>
    faultsOf(() => readEvaluation(folder)).map((fault) => fault.replaceAll(folder + sep, ""));

  it("finds a sheet under the name that a workbook's download has, and names a table that it did not read", () => {
    const folder = folderOf(rest, { "Spring - Grades.CSV": textsOf({ grades }).grades, "event.csv": "" });
    const { sheets, notices } = readEvaluation(folder);
    expect(sheets).toEqual(read(SMALL).sheets);
    expect(notices).toEqual([expect.stringMatching(/^event.csv was not read/)]);
  });

  it("lists missing files and workbooks together with the faults of the other sheets", () => {
    expect(faultsIn(folderOf({ ...rest, runs: ["Ant,Map,Shell,high"] }, { "events.xlsx": "" }))).toEqual([
      "grades.csv: The file is missing.",
      "events.xlsx: It is no CSV file.",
      expect.stringMatching(/^runs.csv:2, column "task"/),
    ]);
  });

  it("refuses findings whose letters would be garbled", () => {
    const folder = folderOf(SMALL, { "findings.md": Buffer.from("Café", "latin1") });
    expect(faultsIn(folder)).toEqual(["findings.md: It is not UTF-8 text."]);
  });

  it("does not choose between two files for one sheet", () => {
    expect(faultsIn(folderOf(SMALL, { "Old - grades.csv": "" }))).toEqual([expect.stringMatching(/could both be/)]);
  });

  it("says so when it is empty, a file or not there", () => {
    const folder = folderOf(SMALL);
    expect(faultsIn(folderOf({}))).toEqual([expect.stringMatching(/has none of tasks.csv/)]);
    expect(faultsIn(join(folder, "tasks.csv"))).toEqual([expect.stringMatching(/is a file/)]);
    expect(faultsIn(join(folder, "nowhere"))).toEqual([expect.stringMatching(/does not exist/)]);
  });
});
