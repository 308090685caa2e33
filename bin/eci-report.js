#!/usr/bin/env node
import { load } from "./load.js";

await (await load("../src/cli/main.ts")).main(process.argv);
