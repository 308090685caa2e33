import type { Part } from "../site/site.ts";
import { DIRECTORY_PATH, thingPages } from "./addresses.ts";

export default {
  files: ({ results }) => ({ [DIRECTORY_PATH.slice(1)]: () => JSON.stringify(thingPages(results).directory) }),
} satisfies Part;
