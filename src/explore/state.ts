import type { Structure } from "../../analysis/model/under-test.ts";
import { isDate } from "../figure/charts/spec.ts";
import { COLUMNS, type Field } from "./columns.ts";

export interface Filters {
  lab: string;
  /** A model's whole name, or part of several. */
  model: string;
  benchmark: string;
  /** The first and last release date of the models. */
  from: string;
  to: string;
  side: "" | "pre" | "post";
}

export interface Choices {
  /** Empty for the report's own. */
  focus: string;
  drift: boolean;
  /** Rung 6, which has a drift whatever `drift` says. */
  affinities: boolean;
  cutoff: number;
  withoutBenchmarks: string[];
  withoutModels: string[];
}

export type Form = Structure | "affinities";

export function formOf({ drift, affinities }: Choices): Form {
  return affinities ? "affinities" : drift ? "drift" : "plain";
}

/** Everything a reader has set. The address holds all of it, so a link shows others the same. */
export interface State {
  filters: Filters;
  sort: { field: Field; descending: boolean };
  choices: Choices;
}

/** How far the cut-off can move, and in what steps, in years. */
export const CUTOFF = { reach: 2, step: 0.05 };

const USUAL_SORT = "model";

/** Anything that cannot be read falls back to its default. */
export function readState(query: string): State {
  const parameters = new URLSearchParams(query);
  const text = (name: string): string => parameters.get(name) ?? "";
  const date = (name: string): string => (isDate(text(name)) ? text(name) : "");
  const side = text("side").toLowerCase();
  const field = COLUMNS.find((column) => column.field === text("sort").toLowerCase().replace(/^-/, ""))?.field;
  const cutoff = Math.max(-CUTOFF.reach, Math.min(Number(text("cutoff")) || 0, CUTOFF.reach));
  return {
    filters: {
      lab: text("lab"),
      model: text("model"),
      benchmark: text("benchmark"),
      from: date("from"),
      to: date("to"),
      side: side === "pre" || side === "post" ? side : "",
    },
    sort: { field: field ?? USUAL_SORT, descending: field !== undefined && text("sort").startsWith("-") },
    choices: {
      focus: text("focus"),
      drift: text("drift") === "1",
      affinities: text("affinities") === "1",
      cutoff,
      withoutBenchmarks: [...new Set(parameters.getAll("without-benchmark"))],
      withoutModels: [...new Set(parameters.getAll("without-model"))],
    },
  };
}

/** The query string of a state, empty where nothing is set. */
export function writeState({ filters, sort, choices }: State): string {
  const order = `${sort.descending ? "-" : ""}${sort.field}`;
  const pairs = [
    ...Object.entries(filters),
    ["sort", order === USUAL_SORT ? "" : order],
    ["focus", choices.focus],
    ["drift", choices.drift ? "1" : ""],
    ["affinities", choices.affinities ? "1" : ""],
    ["cutoff", choices.cutoff ? String(choices.cutoff) : ""],
    ...choices.withoutBenchmarks.map((name) => ["without-benchmark", name]),
    ...choices.withoutModels.map((name) => ["without-model", name]),
  ];
  return new URLSearchParams(pairs.filter(([, value]) => value !== "")).toString();
}
