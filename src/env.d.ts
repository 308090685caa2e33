/// <reference types="astro/client" />

declare module "virtual:eci-report/components" {
  /** The components that the pages place, by their files. */
  const components: Record<string, (props: object) => unknown>;
  export default components;
}
