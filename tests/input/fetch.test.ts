import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from "vitest";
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

beforeEach(() => {
  for (const name of ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"])
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, undefined);
});
afterEach(() => vi.unstubAllEnvs());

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

describe("a proxy", async () => {
  // It tunnels only to this file's server, and only for one user.
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url, headers }, socket) => {
    tunnels.push(url);
    socket.on("error", () => {});
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:secret")}`)
      return void socket.end("HTTP/1.1 407 No\r\n\r\n");
    const onward = connect(server.address().port, "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    }).on("error", () => socket.destroy());
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  afterAll(() => proxy.close().closeAllConnections());
  beforeEach(() => void tunnels.splice(0));
  const [proxyHost, serverHost] = [proxy, server].map((one) => `127.0.0.1:${one.address().port}`);

  it.each([
    ["HTTP_PROXY", "http://me:secret@"],
    ["http_proxy", "me:secret@"],
  ])("in %s carries the download", async (variable, start) => {
    vi.stubEnv(variable, start + proxyHost);
    const options = project({ snapshots: [listing("/good")] });
    await fetchListed(options);
    expect([kept(options), tunnels]).toEqual([["2026-01-01.zip"], [serverHost]]);
  });

  it("in HTTPS_PROXY is asked for an https address, and its refusal is told without the password", async () => {
    vi.stubEnv("HTTPS_PROXY", `http://me:wrong-word@${proxyHost}`);
    const options = project({ snapshots: [{ ...listing("/good"), url: `https://${serverHost}/good` }] });
    const error = await failure(fetchListed(options));
    expect(tunnels).toEqual([serverHost]);
    expect(error.message).toMatch(/407.*Check the proxy in HTTPS_PROXY/is);
    expect(error.message).not.toContain("wrong-word");
  });

  it("is passed by for a host in NO_PROXY, and refused if it is no address", async () => {
    vi.stubEnv("HTTP_PROXY", `http://${proxyHost}`);
    vi.stubEnv("NO_PROXY", "127.0.0.1");
    const options = project({ snapshots: [listing("/good")] });
    await fetchListed(options);
    expect([kept(options), tunnels]).toEqual([["2026-01-01.zip"], []]);
    vi.stubEnv("HTTPS_PROXY", "not an address");
    const { message } = await failure(fetchListed(project({ snapshots: [listing("/good")] })));
    expect(message).toMatch(/HTTPS_PROXY is not the address of an HTTP proxy/i);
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

  it("is known by its cells, though the listing gives only the hash of its zip", async () => {
    const catalogue = { latestUrl: at("/rezipped"), snapshots: [listing("/gone", "2026-01-01", newer)] };
    const options = project(catalogue, { "data/2026-01-01.zip": newer });
    await fetchLatest({ ...options, date: "2026-03-01", use: true });
    expect(await readCatalogue(options.root)).toEqual({ ...catalogue, current: "2026-01-01" });
    expect(kept(options)).toEqual(["2026-01-01.zip"]);
  });

  it("stands in for a lost zip with the same cells, under that one's date", async () => {
    const first = start("/newer");
    await fetchLatest({ ...first, date: "2026-03-01", use: true });
    const options = project({ ...(await readCatalogue(first.root)), latestUrl: at("/rezipped") });
    await fetchLatest({ ...options, date: "2026-03-08", use: true });
    const { snapshots } = await readCatalogue(options.root);
    expect(snapshots).toMatchObject([{}, { date: "2026-03-01", sha256: sha256(rezipped) }]);
    expect(await findSnapshot(snapshots[1], [options.folder])).not.toBeNull();
  });

  it("is kept aside, unlisted, when it does not load", async () => {
    const lines = [];
    const options = { ...start("/old"), log: (line) => lines.push(line) };
    const before = await readCatalogue(options.root);
    expect((await failure(fetchLatest({ ...options, date: "2026-03-01", use: true }))).message).toMatch(/old layout/);
    const name = `2026-03-01-${sha256(old).slice(0, 12)}.zip`;
    expect(readFileSync(join(options.folder, "unread", name))).toEqual(old);
    expect(lines[0]).toContain(name);
    expect(await readCatalogue(options.root)).toEqual(before);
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

  it("tells apart the two tables of 1 October", async () => {
    const { sha256: _, ...entry } = (await readCatalogue(ROOT)).snapshots.find(({ date }) => date === "2026-10-01");
    const folders = [folderOf({ "2026-10-01/scores.csv": "" }), folderOf({ "2026-10-01.zip": good })];
    const found = await Promise.all(folders.map((folder) => findSnapshot(entry, [folder])));
    expect(found.map(({ origin }) => origin.variant)).toEqual(["early table, 2,844 cells", "later table, 2,894 cells"]);
  });

  it.each([
    [{ current: "2026-01-01" }, /current: It must be the date/],
    [{ snapshots: [{ date: "../x" }] }, /snapshots\[0\]\.date/],
    [{ snapshots: [{ date: "2026-01-01", url: at("/good") }] }, /needs a sha256/],
  ])("refuses a faulty list", async (catalogue, message) => {
    expect((await failure(readCatalogue(project(catalogue).root))).message).toMatch(message);
  });
});
