/// <reference types="astro/client" />

declare module "virtual:eci-report" {
  export const report: import("./report.ts").Report;
  /** The compiled MDX of each page, by route. */
  export const contents: Record<string, () => Promise<import("astro").MDXInstance<object>>>;
}

/** Exports the profile's own components by name. */
declare module "virtual:eci-report/components";
