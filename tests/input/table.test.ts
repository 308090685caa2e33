import { describe, expect, it } from "vitest";
import { throwProblems } from "../../analysis/data/table/problems.ts";
import { readTable } from "../../analysis/data/table/read.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";

const read = (text, columns, options = {}) => readTable({ name: "t.csv", bytes: Buffer.from(text) }, columns, options);
const column = (type, texts, options = {}) => {
  const table = read(
    ["id;x", ...texts.map((text) => `a;${text}`)].join("\n"),
    { id: { type: "name" }, x: { type } },
    options,
  );
  return { values: table.rows.map((row) => row.values.x), messages: table.problems.map((problem) => problem.message) };
};
const SCORES = { model: { type: "name" }, score: { type: "number" }, notes: { type: "text" } };

describe("numbers", () => {
  it.each([
    ["0,605", 0.605],
    ["60.5%", 0.605],
    ["60,5 %", 0.605],
    [".5", 0.5],
    ["+2", 2],
    ["−1,5", -1.5],
    ["6.05E-01", 0.605],
    ["1 234,5", 1234.5],
    ["1,234.5", 1234.5],
    ["1.234.567", 1234567],
    ["1'234", 1234],
    ["'0.5", 0.5],
    ["N/A", null],
    ["–", null],
  ])("reads %s", (text, value) => expect(column("number", [text])).toEqual({ values: [value], messages: [] }));

  it.each(["0x10", "Infinity", "1e999", "1,2,3", "0.5.1", "about 0.5", "#DIV/0!", "5 5", "<0.1"])(
    "refuses %s",
    (text) => {
      expect(column("number", [text]).messages).toEqual([`"${text}" is not a number.`]);
    },
  );

  it("settles 1,234 by its column or by the setting, and otherwise asks", () => {
    expect(column("number", ["1,234", "0,5"]).values).toEqual([1.234, 0.5]);
    expect(column("number", ["1,234", "0.5"]).values).toEqual([1234, 0.5]);
    expect(column("number", ["1,234"], { decimalMark: "." }).values).toEqual([1234]);
    expect(column("number", ["1,234", "2,345"]).messages).toEqual([expect.stringContaining("separate thousands")]);
  });
});

describe("dates", () => {
  it.each([
    "2024-09-03",
    "2024.9.3",
    "2024-09-03 23:59:59+09:00",
    "3 Sept 2024",
    "Tuesday, September 3rd, 2024",
    "03-SEP-24",
    "Sep. 3, 2024",
    "2024年9月3日",
    "45538",
  ])("reads %s", (text) => expect(column("date", [text]).values).toEqual(["2024-09-03"]));

  it.each(["2024-02-30", "2024-09", "2024", "0224-09-03", "soon", "31/31/2024", "~2024-09-03"])(
    "refuses %s",
    (text) => {
      expect(column("date", [text]).messages).toEqual([`"${text}" is not a date.`]);
    },
  );

  it("tells day from month by the column, then by the file, then by the setting", () => {
    expect(column("date", ["03/09/2024", "13/09/2024"]).values[0]).toBe("2024-09-03");
    expect(column("date", ["03/09/2024", "09/13/2024"]).values[0]).toBe("2024-03-09");
    const dates = { a: { type: "date" }, b: { type: "date" } };
    expect(read("a,b\n03/09/2024,25/01/2020", dates).rows[0].values.a).toBe("2024-09-03");
    expect(column("date", ["03/09/2024"], { dateOrder: "month-first" }).values).toEqual(["2024-03-09"]);
    expect(column("date", ["05/05/2024"]).values).toEqual(["2024-05-05"]);
  });

  it("says once that it cannot, and names a date that goes against the others", () => {
    expect(column("date", ["03/09/2024", "04/09/2024"]).messages).toEqual([
      expect.stringContaining("cannot be told apart"),
    ]);
    expect(column("date", ["13/09/2024", "14/09/2024", "09/15/2024"]).messages).toEqual([
      '"09/15/2024" is not a date if read day-first, as the other dates are.',
    ]);
  });

  it("does not take a two-digit year in front for a day", () => {
    const texts = ["24-09-03", "25-01-30", "23-11-14"];
    expect(column("date", texts).messages).toEqual([expect.stringContaining("2024-09-03 year-first")]);
    expect(column("date", texts, { dateOrder: "year-first" }).values[1]).toBe("2025-01-30");
  });
});

describe("rows", () => {
  it("counts lines through titles, empty lines and quoted Windows line ends", () => {
    const table = read('Title\r\n\r\nmodel,score,notes\r\na,1,"x\r\ny"\r\n\r\n,,\r\nb,bad,\r\n', SCORES, {
      subject: ["model"],
    });
    expect(table.rows[0]).toMatchObject({ line: 4, values: { notes: "x\ny" } });
    expect(table.problems).toEqual([
      { file: "t.csv", line: 8, column: "score", message: '"bad" is not a number (model "b").' },
    ]);
  });

  it("keeps empty fields between tabs, and quotes after a space", () => {
    expect(read("model\tscore\tnotes\n\t\tx", SCORES).rows[0].values).toEqual({ model: null, score: null, notes: "x" });
    expect(read('model, score, notes\n "a, b" , 1, 5" disk', SCORES).rows[0].values).toEqual({
      model: "a, b",
      score: 1,
      notes: '5" disk',
    });
  });

  it("passes over a repeated header and hands back a footnote", () => {
    const table = read("model,score,notes\na,1,\nmodel,score,notes\nb,2,\nSource: our runs", SCORES);
    expect(table).toMatchObject({ rows: [{ line: 2 }, { line: 4 }], remarks: ["Source: our runs"], problems: [] });
  });

  it.each([
    ["an unquoted decimal comma", "a,0,605,", "4 fields where the header has 3"],
    ["an unquoted comma in a name", "a,b,0.5,x", "4 fields where the header has 3"],
    ["a row cut short", "a,0.", "2 fields where the header has 3"],
    ["a stray quotation mark", '"a,1,\nb",2,', "runs on into the next rows"],
  ])("refuses %s", (_, row, message) => {
    const table = read(`model,score,notes\n${row}`, SCORES);
    expect(table).toMatchObject({ rows: [], problems: [{ line: 2, message: expect.stringContaining(message) }] });
  });

  it("names the line of a quotation that never closes", () => {
    expect(() => read('model,score,notes\na,1,\n\n"b,2,\nc,3,', SCORES)).toThrow(/t\.csv:4: A quotation mark/);
  });

  it("gives up early on what is no table", () => {
    expect(() => read(`model,score,notes\n${"a,1\n".repeat(2000)}`, SCORES)).toThrow(/t\.csv:1002: Reading stopped/);
    expect(() => read(`model,score,notes\n${",".repeat(20_000)}`, SCORES)).toThrow(/t\.csv:2: This row has over/);
  });

  it("prefers the exact heading, and refuses twins that differ", () => {
    expect(read("Model,model\nx,y", { model: { type: "name" } }).rows[0].values.model).toBe("y");
    expect(read("score,score\n1,2", { score: { type: "number" } }).problems[0].message).toContain("Two columns");
  });

  it("refuses text that is not UTF-8 where it would be read", () => {
    const [problem] = read(Buffer.from("model,score,notes\nCafé,1,", "latin1"), SCORES).problems;
    expect(problem).toMatchObject({ line: 2, column: "model", hint: expect.stringContaining("UTF-8") });
  });

  it("cuts short a fault that runs down a column", () => {
    const { problems } = read(`model,score,notes\n${"a,x,\n".repeat(80)}`, SCORES);
    expect(() => throwProblems(problems)).toThrow(/t\.csv:51.*\n.*And 30 more/);
  });
});

it("writes formulas as text and negative numbers as numbers", () => {
  const rows = [
    { name: "=1+1", x: -1.5 },
    { name: "-2", x: null },
    { name: 'a,"b"', x: 0, more: false },
  ];
  expect(writeCsv(rows)).toBe(`name,x,more\n'=1+1,-1.5,\n'-2,,\n"a,""b""",0,false\n`);
});
