// Data flow one way, so each folder imports only from those before it. docs/architecture.md says what each is for.
const LAYERS = [
  ...[
    "core",
    "engine",
    "sampler",
    "model",
    "data",
    "config",
    "artifacts",
    "study",
    "studies",
    "scripts",
    "pipeline",
  ].map((name) => `analysis/${name}/`),
  ...[
    "prose/",
    "changes/",
    "figure/",
    "(site|client|explore|leaderboard|things|editions|components|layouts|views|pages|styles)/",
    "integration/",
  ].map((name) => `src/${name}`),
  ...["analyse.ts", "(review|pdf)/", "scorecard/", "(cli/|index.ts)"].map((name) => `src/${name}`),
];

const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    rule("no-cycles", {}, { circular: true }),
    rule("resolvable", {}, { couldNotResolve: true, pathNot: "^virtual:" }),
    rule(
      "ships-its-dependencies",
      {},
      { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["type-only", "triple-slash-type-reference"] },
    ),
    rule(
      "runs-in-a-browser",
      { path: "^analysis/(engine|sampler|model|study|studies)/" },
      { dependencyTypes: ["core"] },
    ),
    rule("analysis-knows-no-site", { path: "^analysis/" }, { path: "node_modules/(astro|vega|remark|katex|mdast)" }),
    rule(
      "content-uses-public-exports",
      { path: "^content/" },
      { path: "^(analysis|src)/", dependencyTypes: ["local"] },
    ),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      rule(
        "one-way",
        { path: `^${layer}` },
        { path: [...LAYERS.slice(index + 1).map((later) => `^${later}`), "^content/"] },
      ),
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "kernel.generated|^analysis/(engine|sampler)/kernel/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["eci-report-source", "import", "types", "node", "default"],
    },
  },
};
