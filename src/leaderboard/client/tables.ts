import type { Row } from "../../../analysis/artifacts/types.ts";
import { href } from "../../client/base.ts";
import { BOARD_TABLES, type Board, readBoard } from "../board.ts";

const fetched = new Map<string, Promise<Row[]>>();

/** The rows of an artifact table. A failure is not kept, so the next call tries again. */
export function fetchRows(name: string): Promise<Row[]> {
  const fetchOnce = async (): Promise<Row[]> => {
    const response = await fetch(href(`/results/tables/${name}.json`));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return (await response.json()).rows;
  };
  const rows = fetched.get(name) ?? fetchOnce();
  fetched.set(name, rows);
  rows.catch(() => fetched.delete(name));
  return rows;
}

/** The draws are large, so they are fetched only once a reader asks for something that needs them. */
export async function fetchBoard(): Promise<Board> {
  const tables = await Promise.all(BOARD_TABLES.map(async (name) => [name, { rows: await fetchRows(name) }]));
  return readBoard(Object.fromEntries(tables));
}

export function describeFailure(error: unknown): string {
  return `The index could not be loaded: ${error instanceof Error ? error.message : error}.`;
}
