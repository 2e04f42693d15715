#!/usr/bin/env node
// Runs the binary from the package for this platform, which npm chose at install time.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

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
  try {
    return require.resolve(`${name}/sitemaplint${process.platform === "win32" ? ".exe" : ""}`);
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
