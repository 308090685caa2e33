import { isNode, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import type { Faults } from "./faults.ts";

/** Parses and validates YAML, recording each fault with its line. */
export function readYaml<T>(
  source: string,
  schema: z.ZodType<T>,
  { file, firstLine = 1 }: { file: string; firstLine?: number },
  faults: Faults,
): T | undefined {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const add = (offset: number, message: string): void =>
    faults.add({ file, line: Math.max(lineCounter.linePos(offset).line, 1) + firstLine - 1, message });

  for (const error of document.errors) add(error.pos[0], `${error.message}.`);
  if (document.errors.length) return undefined;
  const parsed = schema.safeParse(document.toJS() ?? {});
  for (const { path, message } of parsed.error?.issues ?? []) {
    const node = [path, path.slice(0, -1)].map((steps) => document.getIn(steps, true)).find(isNode);
    add(node?.range?.[0] ?? 0, `${path.length ? `${path.join(".")}: ` : ""}${message}.`);
  }
  return parsed.data;
}
