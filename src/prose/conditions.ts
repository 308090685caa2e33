import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ReportError } from "../../analysis/core/errors.ts";
import { compileTest, FUNCTIONS, replaceNames } from "./expression.ts";
import type { Faults } from "./faults.ts";
import { readYaml } from "./yaml.ts";

const FILE = "content/conditions.yaml";
const HEAD = /^([a-z_]\w*)(?:\(([a-z_]\w*(?:,\s*[a-z_]\w*)*)\))?$/i;

/** An author's own named tests. A parameter stands for a key, or for the start of one. */
export type Conditions = Record<string, { parameters: string[]; test: string }>;

const head = z
  .string()
  .regex(HEAD, "a condition is named like strong or strong(key)")
  .refine((name) => !FUNCTIONS.includes(name.split("(")[0]), "that name is built in");

export function loadConditions(root: string, faults: Faults): Conditions {
  const source = existsSync(join(root, FILE)) ? readFileSync(join(root, FILE), "utf8") : "";
  const written = Object.entries(readYaml(source, z.record(head, z.string()), { file: FILE }, faults) ?? {});
  const conditions: Conditions = Object.fromEntries(
    written.map(([name, test]) => {
      const [, bare, parameters] = HEAD.exec(name) as RegExpExecArray;
      return [bare, { parameters: parameters?.split(/,\s*/) ?? [], test: test.trim() }];
    }),
  );
  for (const [name] of written) {
    const line = source.split("\n").findIndex((text) => text.startsWith(`${name}:`)) + 1;
    const place = { line, column: 1 };
    const node = { type: "yaml", position: { start: place, end: place }, data: { origin: { file: FILE, route: "" } } };
    faults.attempt(node, () => compileTest(spellOut(name, conditions)));
  }
  return conditions;
}

/** A test without the author's names. That is what the artifacts record, so that they can be checked on their own. */
export function spellOut(test: string, conditions: Conditions, within: string[] = []): string {
  return replaceNames(test, (name, list) => {
    if (!Object.hasOwn(conditions, name)) return undefined;
    if (within.includes(name)) throw new ReportError(`The condition "${name}" depends on itself.`);
    const { parameters, test: own } = conditions[name];
    const keys = list?.split(",").map((key) => key.trim()) ?? [];
    if (keys.length !== parameters.length) {
      throw new ReportError(`The condition "${name}" takes ${parameters.length}, not ${keys.length}, keys.`);
    }
    const filled = replaceNames(own, (key, call) => {
      const [first, ...rest] = key.split(".");
      return call === undefined && parameters.includes(first)
        ? [keys[parameters.indexOf(first)], ...rest].join(".")
        : undefined;
    });
    const whole = spellOut(filled, conditions, [...within, name]);
    return /^\w+\([^()]*\)$/.test(whole) || test.trim() === name ? whole : `(${whole})`;
  });
}
