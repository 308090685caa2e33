export type Task = { task: string; category: string };

/** A criterion without a rule is required. */
export type Criterion = { task: string; criterion: string; points: number; rule: "optional" | "excluded" | null };

export type Run = {
  model: string;
  task: string;
  harness: string | null;
  reasoning: string | null;
  notes: string | null;
};

/** `earned` is null where a criterion that needs no grade has only a note. */
export type Grade = { model: string; task: string; criterion: string; earned: number | null; notes: string | null };

export type RunEvent = { model: string; task: string; kind: "intervention" | "approval"; notes: string | null };

/** Grade sheets that passed every check. Tasks and criteria are in the author's order, the rest in order of name. */
export interface Sheets {
  tasks: Task[];
  rubric: Criterion[];
  runs: Run[];
  grades: Grade[];
  events: RunEvent[];
}

export type SheetName = keyof Sheets;

/** One key for a map from several names. */
export function keyOf(...names: (string | null)[]): string {
  return JSON.stringify(names);
}

export function runKey({ model, task }: { model: string | null; task: string | null }): string {
  return keyOf(model, task);
}
