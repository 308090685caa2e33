import { load } from "./load.js";

export default (await load("../src/integration/index.ts")).default;
