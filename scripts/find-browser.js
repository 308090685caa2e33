import { load } from "../bin/load.js";

/** The tests use the browser that `eci-report pdf` would. */
export const { findBrowser } = await load("../src/pdf/browser.ts");
