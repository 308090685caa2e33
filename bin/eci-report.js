#!/usr/bin/env node
import { existsSync } from "node:fs";

process.env.ASTRO_TELEMETRY_DISABLED = "1";

// Only a checkout has scripts/. The package ships with its command line built.
const checkout = new URL("../scripts/load-cli.js", import.meta.url);
const { main } = existsSync(checkout)
  ? await (await import(checkout.href)).loadCli()
  : await import("../lib/cli/main.js");
await main(process.argv);
