import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { ROOT } from "../support/real-data.ts";

const read = (pattern) => globSync(pattern, { cwd: ROOT }).map((path) => readFileSync(join(ROOT, path), "utf8"));

it("no post, figure or condition has a threshold of its own", () => {
  const sources = read("content/{conditions.yaml,{posts,pages,figures}/**}");
  expect(sources.length).toBeGreaterThan(50);
  expect(sources.filter((source) => source.includes("1.96"))).toEqual([]);
});

it("tags and tests take at most a fifth of the posts' characters", () => {
  const source = read("content/posts/**").join("");
  const markup = source.match(/<\/?[A-Z](?:"[^"]*"|[^>"])*>|^- `[^`]*`/gm).join("");
  expect(markup.length / source.length).toBeGreaterThan(0.05);
  expect(markup.length / source.length).toBeLessThanOrEqual(0.2);
});
