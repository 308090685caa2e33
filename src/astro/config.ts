import { join, resolve } from "node:path";
import mdx from "@astrojs/mdx";
import type { AstroInlineConfig, AstroIntegration } from "astro";
import type { Plugin } from "vite";
import { SOURCE_EXPORTS } from "../../analysis/config/package.ts";
import { rehypeFormulas } from "../markdown/formulas.ts";
import { handlers } from "../markdown/handlers.ts";
import { rehypeLinks } from "../markdown/links.ts";
import { remarkProse } from "../markdown/prose.ts";
import { type ReportStore, slashes } from "./store.ts";

export function astroConfig(store: ReportStore): AstroInlineConfig {
  const { base } = store.report;
  const pageAt = (path: string) => store.report.pages.find(({ file }) => slashes(file) === slashes(path));
  return {
    root: process.cwd(),
    // No such folder exists, so no file becomes a route unless the report asks for it.
    srcDir: "none",
    configFile: false,
    logLevel: "error",
    base,
    devToolbar: { enabled: false },
    build: { assets: "assets", inlineStylesheets: "never" },
    markdown: { gfm: false, smartypants: false, syntaxHighlight: false },
    integrations: [
      routes(store, resolve("src/pages")),
      mdx({
        remarkPlugins: [[remarkProse, { pageAt }]],
        remarkRehype: { handlers },
        rehypePlugins: [rehypeFormulas, [rehypeLinks, { base, pageAt }]],
        optimize: true,
      }),
    ],
    vite: {
      plugins: [store.plugin(), ownPackages()],
      resolve: {
        alias: Object.entries(SOURCE_EXPORTS)
          .reverse()
          .map(([find, replacement]) => ({ find, replacement })),
      },
      css: { postcss: { plugins: [onlyWoff2] } },
      build: {
        assetsInlineLimit: 0,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
        // Searching Vega for dead code takes seconds, and finds little that the minifier does not.
        rollupOptions: { treeshake: false },
      },
      server: { watch: null, fs: { strict: false } },
    },
  };
}

function routes({ report }: ReportStore, folder: string): AstroIntegration {
  const shared = [
    { route: "/[...route]", file: "[...route].astro" },
    { route: "/404", file: "404.astro" },
  ];
  return {
    name: "eci-report:routes",
    hooks: {
      "astro:config:setup": ({ injectRoute }) => {
        for (const { route, file } of [...report.routes, ...shared]) {
          injectRoute({ pattern: route.replace(/(?<=.)\/$/, ""), entrypoint: join(folder, file) });
        }
      },
    },
  };
}

/** A compiled post imports Astro's runtime, which must be our copy, whatever lies beside the post. */
function ownPackages(): Plugin {
  return {
    name: "eci-report:packages",
    enforce: "pre",
    resolveId(id, importer, options) {
      if (!importer?.endsWith(".mdx") || !/^@?astro/.test(id)) return undefined;
      return this.resolve(id, resolve("main.mjs"), options);
    },
  };
}

/** Font packages list three formats of each face. Every browser that can show the site reads the first. */
const onlyWoff2 = {
  postcssPlugin: "only-woff2",
  Once(root: { walkDecls(name: string, visit: (declaration: { value: string }) => void): void }): void {
    root.walkDecls("src", (declaration) => {
      declaration.value = declaration.value.split(",").find((source) => source.includes("woff2")) ?? declaration.value;
    });
  },
};
