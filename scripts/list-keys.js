// Adds the keys in folders of artifacts to the catalogue of built-in keys: node scripts/list-keys.js FOLDER…
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "../bin/load.js";

const { readArtifacts } = await load("../analysis/artifacts/read.ts");
const { slug } = await load("../analysis/core/names.ts");
const { CATALOGUE_FILE, readCatalogue } = await load("../src/prose/known-keys.ts");

const keys = new Set(readCatalogue());
for (const folder of process.argv.slice(2)) {
  const { values, tables, manifest, folder: found } = await readArtifacts(folder);
  const { cells } = JSON.parse(readFileSync(join(found, "cells.json"), "utf8"));
  const labs = Object.keys(manifest.settings.labs.merge);
  const tests = tables["prospective.tests"]?.rows.map(({ id }) => id) ?? [];
  const names = new Set([...cells.flatMap(({ lab, benchmark }) => [lab, benchmark]), ...labs, ...tests].map(slug));
  const isName = (part) => names.has(part) || /(^|-)\d{4}(-|$)/.test(part);
  for (const key of [...Object.keys(values), ...Object.keys(tables), ...Object.keys(manifest.unavailable)]) {
    const parts = key.split(".").map((part) => (isName(part) ? "*" : part));
    if (key.startsWith("reproduction.cause.")) parts[2] = "*";
    if (parts.length > 1) keys.add(parts.join("."));
  }
}
const children = new Map();
for (const key of [...keys].sort()) {
  const parent = key.slice(0, key.lastIndexOf("."));
  children.set(parent, [...(children.get(parent) ?? []), key.slice(parent.length + 1)]);
}
const lines = [...children].map(([parent, own]) => `${parent}: ${own.join(" ")}\n`);
writeFileSync(CATALOGUE_FILE, lines.sort().join(""));
