import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { sha256 } from "../../analysis/core/hash.ts";
import { findSnapshot, originOf, readCatalogue } from "../../analysis/data/catalogue.ts";
import { fetchLatest, fetchListed } from "../../analysis/data/fetch.ts";
import { loadSnapshot } from "../../analysis/data/load.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { ROOT } from "../support/real-data.ts";
import { epochFiles, failure, folderOf, zipOf } from "./files.ts";

const files = (seed) => epochFiles(generateSample({ models: 8, benchmarks: 5, seed }).snapshot.cells);
const [good, newer, rezipped, old] = [
  zipOf(files(1)),
  zipOf(files(2)),
  zipOf(files(2), { level: 0 }),
  zipOf({ "a_external.csv": "a" }),
];

const ROUTES = {
  "/good": (response) => response.end(good),
  "/newer": (response) => response.end(newer),
  "/rezipped": (response) => response.end(rezipped),
  "/old": (response) => response.end(old),
  "/moved": (response) => response.writeHead(302, { location: "/good" }).end(),
  "/loop": (response) => response.writeHead(302, { location: "/loop" }).end(),
  "/gone": (response) => response.writeHead(404).end("<html>No</html>"),
  "/page": (response) => response.end("\n<!doctype html><title>Sign in</title>"),
  "/cut": (response) =>
    response
      .writeHead(200, { "content-length": good.length })
      .write(good.subarray(0, 500), () => response.socket.end()),
  "/half": (response) => response.end(newer.subarray(0, 500)),
  "/stall": (response) => response.write(good.subarray(0, 500)),
  "/huge": (response) => response.write(Buffer.alloc(2 ** 21)),
};
const requests = [];
const server = createServer((request, response) => {
  requests.push(request.url);
  ROUTES[request.url](response);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
afterAll(() => server.close().closeAllConnections());
const at = (route) => `http://127.0.0.1:${server.address().port}${route}`;

const listing = (route, date = "2026-01-01", zip = good) => ({ date, url: at(route), sha256: sha256(zip) });
function project(catalogue, others = {}) {
  const root = folderOf({ "snapshots.json": JSON.stringify(catalogue), ...others });
  return { root, folder: join(root, "data"), input: { limits: { megabytes: 1 } }, timeoutSeconds: 60, log() {} };
}
const kept = ({ folder }) => (existsSync(folder) ? readdirSync(folder).sort() : []);

describe("listed snapshots", () => {
  it("follows a redirect, passes over one without an address, and downloads nothing twice", async () => {
    const options = project({ snapshots: [listing("/moved"), { date: "2026-02-01" }] });
    await fetchListed(options);
    expect(kept(options)).toEqual(["2026-01-01.zip"]);
    const before = requests.length;
    await fetchListed(options);
    expect(requests).toHaveLength(before);
  });

  it.each([
    ["a wrong hash", listing("/newer"), /SHA-256 hash/],
    ["an error status", listing("/gone"), /answered 404/],
    ["an HTML page", listing("/page"), /HTML page/],
    ["a truncated body", listing("/cut"), /cut short|failed/],
    ["endless redirects", listing("/loop"), /redirect/],
    ["an outsize body", listing("/huge"), /larger than the limit/],
    ["a zip that does not load", listing("/old", "2026-01-01", old), /old layout/],
  ])("keeps nothing of %s, and goes on to the next", async (_, bad, message) => {
    const options = project({ snapshots: [bad, listing("/good", "2026-02-01")] });
    expect((await failure(fetchListed(options))).message).toMatch(message);
    expect(kept(options)).toEqual(["2026-02-01.zip"]);
  });

  it("gives up on a server that stalls", async () => {
    const options = { ...project({ snapshots: [listing("/stall")] }), timeoutSeconds: 0.2 };
    expect((await failure(fetchListed(options))).message).toMatch(/timed out.*--timeout/s);
    expect(kept(options)).toEqual([]);
  });

  it("does not write over another file of the same name", async () => {
    const options = project({ snapshots: [listing("/good")] }, { "data/2026-01-01.zip": "mine" });
    expect((await failure(fetchListed(options))).message).toContain("SHA-256 differs");
    expect(readFileSync(join(options.folder, "2026-01-01.zip"), "utf8")).toBe("mine");
  });
});

describe("the latest snapshot", () => {
  const start = (route) => project({ current: "2026-01-01", latestUrl: at(route), snapshots: [listing("/good")] });

  it("is listed once, and the report moves only when asked", async () => {
    const options = start("/newer");
    await fetchLatest({ ...options, date: "2026-03-01", use: false });
    expect((await readCatalogue(options.root)).current).toBe("2026-01-01");
    await fetchLatest({ ...options, date: "2026-03-08", use: true });
    const catalogue = await readCatalogue(options.root);
    expect(catalogue).toMatchObject({ current: "2026-03-01", snapshots: [{}, { sha256: sha256(newer) }] });
    expect(kept(options)).toEqual(["2026-03-01.zip"]);
    expect((await originOf(catalogue, await loadSnapshot(folderOf(files(2))))).date).toBe("2026-03-01");

    const again = project({ ...catalogue, latestUrl: at("/rezipped") }, { "data/2026-03-01.zip": newer });
    await fetchLatest({ ...again, date: "2026-03-15", use: true });
    expect((await readCatalogue(again.root)).snapshots).toHaveLength(2);
  });

  it.each([
    ["/half", "2026-03-01", /damaged, incomplete/],
    ["/newer", "2026-01-01", /already lists other data/],
  ])("changes nothing when %s on %s is refused", async (route, date, message) => {
    const options = start(route);
    const before = await readCatalogue(options.root);
    expect((await failure(fetchLatest({ ...options, date, use: true }))).message).toMatch(message);
    expect([await readCatalogue(options.root), kept(options)]).toEqual([before, []]);
  });

  it("is fetched from the command line", async () => {
    const { root } = project({ latestUrl: at("/newer") }, { "report.config.ts": "export default {};" });
    const command = [join(ROOT, "bin/eci-report.js"), "fetch", "--latest", "--use"];
    const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: root });
    const { current } = await readCatalogue(root);
    expect(stdout).toContain(`The report is on ${current}`);
    expect(readFileSync(join(root, "data", `${current}.zip`))).toEqual(newer);
  });
});

describe("the catalogue", () => {
  it("prefers the makers' zip in any folder to a reconstruction", async () => {
    const entry = { ...listing("/good"), reconstruction: { cellsHash: sha256("") } };
    const [copy, original] = [folderOf({ "2026-01-01/scores.csv": "" }), folderOf({ "2026-01-01.zip": good })];
    expect((await findSnapshot(entry, [copy, original])).origin.reconstruction).toBe(false);
    expect((await findSnapshot(entry, [copy])).origin.reconstruction).toBe(true);
    expect(await findSnapshot(entry, [folderOf()])).toBeNull();
  });

  it.each([
    [{ current: "2026-01-01" }, /current: It must be the date/],
    [{ snapshots: [{ date: "../x" }] }, /snapshots\[0\]\.date/],
    [{ snapshots: [{ date: "2026-01-01", url: at("/good") }] }, /needs a sha256/],
  ])("refuses a faulty list", async (catalogue, message) => {
    expect((await failure(readCatalogue(project(catalogue).root))).message).toMatch(message);
  });
});
