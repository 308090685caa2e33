import { isReportError, type Problem } from "../../../analysis/core/errors.ts";
import { element } from "../../client/dom.ts";
import { byId, control } from "../../explore/client/dom.ts";
import { type Description, describePlacement, type TextTable } from "../place/describe.ts";
import { describeFailure, fetchBoard } from "./tables.ts";

function showTable({ caption, headings, rows, marked }: TextTable): HTMLElement {
  const side = (column: number): string => (column > 0 ? "right" : "");
  const head = element(
    "tr",
    {},
    ...headings.map((text, k) => element("th", { scope: "col", className: side(k) }, text)),
  );
  const body = rows.map((cells, row) =>
    element(
      "tr",
      { className: row === marked ? "highlight" : "" },
      ...cells.map((text, k) => element("td", { className: side(k) }, text)),
    ),
  );
  const table = element(
    "table",
    {},
    element("caption", {}, caption),
    element("thead", {}, head),
    element("tbody", {}, ...body),
  );
  return element("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: caption }, table);
}

function showPlacement({ headline: [index, rank], tables, notes }: Description): HTMLElement[] {
  const remarks = notes.map((note) => element("p", { className: "notice" }, note));
  return [element("p", {}, element("strong", {}, index), " ", rank), ...remarks, ...tables.map(showTable)];
}

function showProblem({ line, message, hint }: Problem): HTMLElement {
  return element(
    "p",
    { className: "notice board-warning" },
    [line && `Line ${line}:`, message, hint].filter(Boolean).join(" "),
  );
}

export function startPlacing(): void {
  const form = byId<HTMLFormElement>("place-form");
  const scores = control<HTMLTextAreaElement>(form, "scores");
  const answer = byId("placement");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    answer.replaceChildren(element("p", {}, "Placing…"));
    scores.ariaInvalid = null;
    try {
      const [board, { placeModel }] = await Promise.all([fetchBoard(), import("../place/placement.ts")]);
      answer.replaceChildren(
        ...showPlacement(describePlacement(placeModel(board, scores.value), form.dataset.unit ?? "")),
      );
    } catch (error) {
      if (isReportError(error)) scores.ariaInvalid = "true";
      answer.replaceChildren(
        ...(isReportError(error) ? error.problems : [{ message: describeFailure(error) }]).map(showProblem),
      );
    }
  });
  control(form, "example").addEventListener("click", () => {
    scores.value = scores.placeholder;
    form.requestSubmit();
  });
  // The example must not replace what a reader has typed.
  scores.addEventListener("input", () => {
    control(form, "example").hidden = scores.value.trim() !== "";
  });
  form.hidden = false;
}
