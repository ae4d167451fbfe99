// Finds the compiler. VS Code's own command is `code` too, and `code lsp` would open a window.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

/** @param {string} command @returns {boolean} whether it leads into an installation of ours */
function isCompiler(command) {
  return (
    fs.existsSync(command) &&
    fs.existsSync(path.join(fs.realpathSync(command), "../../lib/compiler.jar"))
  );
}

/** @param {string} searchPath as in PATH @returns {string | undefined} */
function findCompiler(searchPath) {
  return searchPath
    .split(path.delimiter)
    .filter((directory) => path.isAbsolute(directory))
    .flatMap((directory) => ["code", "codec"].map((name) => path.join(directory, name)))
    .find(isCompiler);
}

module.exports = { findCompiler };
