// Runs a script in TypeScript or JavaScript. If it fails, leaves the file, the line and the message for eci-report.
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { createJiti } from "jiti";

const [script] = process.argv.splice(2, 1);
process.argv[1] = script;

process.once("uncaughtException", (error) => {
  const places = [...`${error?.stack}`.matchAll(/(?:\(|at (?:async )?|^ +)((?:file:|[A-Z]:)?[/\\].*?):(\d+):\d+/gm)];
  const own = places
    .map(([, file, line]) => [file.startsWith("file:") ? fileURLToPath(file) : file, line])
    .find(([file]) => file.startsWith(dirname(script)) && !file.includes("node_modules"));
  const said = `${error}`.replace(/\s*\n +\S.*:\d+:\d+$/, "");
  writeFileSync(process.env.ECI_REPORT_FAILURE, [...(own ?? ["", ""]), said].join("\n"));
  process.exit(1);
});

await createJiti(script, { fsCache: false }).import(script);
