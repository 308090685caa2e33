import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/real-data.ts";

it("depends on every package that the shipped code imports", () => {
  const { dependencies, name } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const files = ["analysis", "bin", "cli", "content", "src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => /\.(ts|js|astro|css)$/.test(file))
      .map((file) => join(folder, file)),
  );
  const imports = /^(?:import|export)(?! type)[^;"]*? from "([^."][^"]*)"|(?:^@?import |\bimport\()"([^."][^"]*)"/gm;
  const imported = files.flatMap((file) =>
    [...readFileSync(join(ROOT, file), "utf8").matchAll(imports)].map(([, from, bare]) => ({
      file,
      path: from ?? bare,
    })),
  );
  const missing = imported.filter(({ path }) => {
    const [packageName] = path.match(/^(@[^/]+\/)?[^/]+/);
    return !isBuiltin(path) && !path.includes(":") && packageName !== name && !(packageName in dependencies);
  });
  expect(imported.length).toBeGreaterThan(50);
  expect(missing).toEqual([]);
});
