import { MANIFEST } from "../../../analysis/core/package.ts";

const json = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;

export const CONFIG = `import { defineConfig } from "eci-report/config";
import epoch from "./content/epoch/index.ts";

// Every setting is described in eci-report's docs/configuration.md.
export default defineConfig({
  // site: { title: "My report", url: "https://example.org/" },

  // The built-in studies, then every file in content/studies/.
  studies: ["eci-report/studies/*", "eci-report/studies/objections/*", "./content/studies/*"],

  // Your own table. Without one, the report is on the snapshot that \`npx eci-report fetch\` brings.
  // data: "scores.csv",

  // What is known of Epoch AI's data. None of it is applied to any other leaderboard.
  datasets: [epoch],

  // Whatever is not set comes from the data set, or else is chosen from the data, with a note.
  // focus: "OpenAI",
  // scale: { unit: "index", low: { model: "A weak model", value: 100 }, high: { model: "A strong one", value: 150 } },
  // labs: { merge: { Meta: ["Meta AI", "FAIR"] } },
  // input: { minBenchmarks: 4, exclude: { benchmarks: ["A benchmark"] } },

  seed: 1,
});
`;

/** A value on one line, as a person would write it in TypeScript. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const key = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : JSON.stringify(name));
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${key(name)}: ${literal(inner)}`)
    .join(", ")} }`;
}

/** The config of a report on given data. */
export function configFor(data: string, input: object): string {
  const settings = Object.entries(input).map(([name, value]) => `    ${name}: ${literal(value)},\n`);
  return `import { defineConfig } from "eci-report/config";
import epoch from "./content/epoch/index.ts";

// The settings are described in eci-report's docs/configuration.md and docs/input.md.
export default defineConfig({
  data: ${literal(data)},
  datasets: [epoch], // Applies only to data that it recognises as Epoch AI's.
${settings.length > 0 ? `  input: {\n${settings.join("")}  },\n` : ""}});
`;
}

export const GITIGNORE = "node_modules/\n/dist/\n/artifacts/\n/data/\n/.eci-report/\n/.astro/\n";

export function packageFile(name: string, dependency: string): string {
  const scripts = { build: "eci-report build", dev: "eci-report dev" };
  const dependencies = { astro: MANIFEST.dependencies.astro, "eci-report": dependency };
  // What `astro check` needs.
  const devDependencies = Object.fromEntries(
    ["@astrojs/check", "typescript"].map((tool) => [tool, MANIFEST.devDependencies[tool]]),
  );
  return json({ name, private: true, type: "module", scripts, dependencies, devDependencies });
}

/** For editors and `astro check`. */
export const TSCONFIG = json({
  compilerOptions: {
    target: "ES2023",
    module: "ESNext",
    moduleResolution: "Bundler",
    strict: true,
    allowImportingTsExtensions: true,
    resolveJsonModule: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: [".astro/types.d.ts", "content", "src", "report.config.ts"],
});

export const README = `# A report made with eci-report

| Command | Does |
|---|---|
| \`npx eci-report fetch\` | Downloads Epoch AI's data. For a table of your own, set \`data\` in the config instead |
| \`npx eci-report dev --quick\` | Serves the site while you edit it |
| \`npx eci-report build --strict\` | Writes the site to \`dist/\`, ready to publish |

The settings are in \`report.config.ts\`. The posts, figures and any studies of your own are under \`content/\`.
It is an ordinary Astro project: \`astro.config.mjs\` takes other integrations, and \`src/pages/\` pages of your own.
eci-report's \`docs/own-report.md\` walks through adding one of each.
`;
