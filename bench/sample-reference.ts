// Rewrites tests/engine/sample-reference.json: npx tsx --conditions=eci-report-source bench/sample-reference.ts
import { writeFileSync } from "node:fs";
import { generateSample, SMALL_SAMPLE } from "../analysis/data/sample.ts";
import { writeCsv } from "../analysis/data/table/write.ts";
import { mergedName, settingsFor } from "../src/index.ts";
import { installPeers, runPython } from "./peers.ts";

const { snapshot, dataset } = generateSample(SMALL_SAMPLE);
const settings = settingsFor(snapshot, { datasets: [dataset] });
const rows = snapshot.cells.map(({ model, lab, modelDate, benchmark, benchmarkDate, score }) => ({
  ...{ model, lab: mergedName(lab, settings), benchmark, score },
  ...{ model_date: modelDate, benchmark_date: benchmarkDate },
}));
const { pinned, low, high } = settings.scale;
installPeers();
const args = [pinned, low.model, high.model, String(high.value - low.value), settings.focus];
writeFileSync(
  new URL("../tests/engine/sample-reference.json", import.meta.url),
  runPython("scipy_reference.py", args, writeCsv(rows)),
);
