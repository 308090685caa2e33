import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { globSync } from "tinyglobby";
import { withoutNotice } from "../../src/editions/serve.ts";
import { storeEdition } from "../../src/editions/write.ts";
import { runCli } from "../support/cli.ts";

export const read = (...path) => readFileSync(join(...path), "utf8");

export function runIn(cwd) {
  return (...args) => runCli([...args, "--threads", "1"], { cwd });
}

/** What a page says, without its masthead and footer. */
export function textOf(folder, route) {
  return parse(withoutNotice(read(folder, route, "index.html")))
    .querySelector("main")
    .textContent.replace(/\s+/g, " ");
}

/** Every address in a site's pages and style sheets that leads to no file under the base, or to no id in it. */
export function brokenLinks(site, base) {
  const pages = new Map(globSync("**/*.html", { cwd: site }).map((file) => [file, parse(read(site, file))]));
  const addresses = [
    ...[...pages].flatMap(([file, page]) =>
      ["href", "src", "data-details"].flatMap((name) =>
        page.querySelectorAll(`[${name}]`).map((element) => [file, element.getAttribute(name)]),
      ),
    ),
    ...globSync("**/*.css", { cwd: site }).flatMap((file) =>
      [...read(site, file).matchAll(/url\(["']?([^"')]+)/g)].map(([, address]) => [file, address]),
    ),
  ];
  const ids = new Map(
    [...pages].map(([file, page]) => [file, new Set(page.querySelectorAll("[id]").map(({ id }) => id))]),
  );
  const isSound = ([from, address]) => {
    const url = new URL(address, `http://site.invalid${base}${from}`);
    if (url.hostname !== "site.invalid") return true;
    const file = decodeURI(url.pathname)
      .slice(base.length)
      .replace(/(^|\/)$/, "$1index.html");
    if (!url.pathname.startsWith(base) || !existsSync(join(site, file))) return false;
    const id = decodeURIComponent(url.hash.slice(1));
    return !id || !ids.has(file) || ids.get(file).has(id);
  };
  if (addresses.length === 0) throw new Error(`${site} has no links`);
  return [...new Set(addresses.filter((one) => !isSound(one)).map((one) => one.join(" -> ")))];
}

export function succeeds({ status, stdout, stderr }) {
  if (status !== 0) throw new Error(`It exited with ${status}:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

export const ARTIFACTS = { "values.json": () => '{\n  "a": 1\n}\n' };

export const bytesOf = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

export function record(fields = {}) {
  return {
    ...{ name: "v1", frozen: "2026-10-02T01:00:00.000Z", asOf: "2026-09-29", cells: false, changes: null },
    ...{
      finding: "No lab stands out",
      source: "Snapshot",
      sourceHash: "abc",
      madeWith: { version: "0.1.0", content: "" },
    },
    ...fields,
  };
}

/** Stores an edition that no build made. */
export function store(home, fields, pages = { "index.html": "<body></body>" }) {
  return storeEdition(home, record(fields), bytesOf(pages), ARTIFACTS);
}
