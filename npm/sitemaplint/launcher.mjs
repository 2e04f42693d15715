#!/usr/bin/env node
// Runs the binary for this platform: one that was packed with this file, or the package that npm chose.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const platform = `${process.platform}-${process.arch}`;
const name = `sitemaplint-${platform}`;

/**
 * Status 2 is the binary's own for a job that could not be done.
 * @param {string} reason
 * @returns {never}
 */
function giveUp(reason) {
  console.error(`error: ${reason}\n  With Rust, \`cargo install\` builds it from source; see the README.`);
  process.exit(2);
}

function findBinary() {
  const file = `sitemaplint${process.platform === "win32" ? ".exe" : ""}`;
  const bundled = fileURLToPath(new URL(`${platform}/${file}`, import.meta.url));
  try {
    return existsSync(bundled) ? bundled : require.resolve(`${name}/${file}`);
  } catch {
    giveUp(
      name in require("./package.json").optionalDependencies
        ? `the package ${name}, which holds the binary, is not installed; install again without \`--omit=optional\``
        : `sitemaplint has no binary for ${platform}`,
    );
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (cause) => giveUp(`the binary for ${platform} cannot be run: ${cause.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
// Ctrl-C reaches the binary by itself, which then still has a report to write.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => child.kill());
