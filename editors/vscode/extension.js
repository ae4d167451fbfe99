// Starts `code lsp`, and starts it again when the setting that names the compiler changes.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findCompiler } = require("./compiler");

const SETTING = "codelang.compiler";

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.FileSystemWatcher} watcher */
async function start(watcher) {
  const command =
    vscode.workspace.getConfiguration().get(SETTING) || findCompiler(process.env.PATH ?? "");
  if (!command) {
    vscode.window.showErrorMessage(
      `The Code compiler is not on the PATH. Give its path in the setting ${SETTING}.`,
    );
    return;
  }
  client = new LanguageClient(
    "codelang",
    "Code language",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "code" })),
      synchronize: { fileEvents: watcher },
    },
  );
  await client.start();
}

async function deactivate() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.stop();
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{code,so,a}");
  context.subscriptions.push(
    watcher,
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SETTING)) {
        await deactivate();
        await start(watcher);
      }
    }),
  );
  await start(watcher);
}

module.exports = { activate, deactivate };
