import { defineConfig } from "eci-report/config";
import epoch from "./content/epoch/index.ts";

export default defineConfig({
  studies: ["eci-report/studies/*", "eci-report/studies/objections/*", "./content/studies/*"],
  datasets: [epoch],
  snapshotFolders: ["data", "../shared/data"],
  seed: 1,
});
