import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { findBrowser } from "./find-browser.js";

function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env }).status === 0;
}

function installFromDebian() {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  console.error("The tests need a browser. Installing Debian's chromium.");
  if (run("apt-get", "update")) run("apt-get", "install", "-y", "--no-install-recommends", "chromium");
}

function installFromPlaywright() {
  console.error("The tests need a browser. Installing Playwright's Chromium.");
  run(process.execPath, createRequire(import.meta.url).resolve("@playwright/test/cli"), "install", "chromium");
}

try {
  if (!findBrowser()) installFromDebian();
  if (!findBrowser()) installFromPlaywright();
  if (!findBrowser())
    throw new Error("No browser could be installed. Set ECI_BROWSER to the path of Chromium or Chrome.");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
