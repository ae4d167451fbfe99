// The grammar, in the tokenizer that VS Code uses.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => require("../code.tmLanguage.json"),
});

/** Each piece of the text that has a scope, with the innermost one. */
async function scopes(text) {
  const grammar = await registry.loadGrammar("source.code");
  const found = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens.filter((t) => t.scopes.length > 1)) {
      found.push(`${line.slice(startIndex, endIndex)} ${scopes.at(-1).replace(/\.code$/, "")}`);
    }
  }
  return found;
}

test("a handler's header", async () => {
  assert.deepEqual(await scopes("Größe { to_do ∈ Array of Ünit } => | why"), [
    "Größe entity.name.function",
    "to_do variable.other",
    "∈ keyword.operator",
    "Array support.type",
    "of keyword.operator.word",
    "Ünit variable.other",
    "=> keyword.operator",
    "| why comment.line",
  ]);
});

test("an emit", async () => {
  assert.deepEqual(await scopes("emit Ping { n = r2.Type[length - 1.5] } to this"), [
    "emit keyword.control",
    "Ping entity.name.type.class",
    "n variable.other",
    "= keyword.operator",
    "r2 variable.other",
    ". punctuation.accessor",
    "Type variable.other.property",
    "length variable.language",
    "- keyword.operator",
    "1.5 constant.numeric",
    "to keyword.control",
    "this variable.language",
  ]);
});

test("a string runs over lines, and has splices and escapes but no comments", async () => {
  assert.deepEqual(await scopes('"$a.b. | \\"\n\\q" if'), [
    '" string.quoted.double',
    "$a.b variable.other.splice",
    ". |  string.quoted.double",
    '\\" constant.character.escape',
    "\\q invalid.illegal",
    '" string.quoted.double',
    "if keyword.control",
  ]);
});

test("type and let are keywords only before a name", async () => {
  assert.deepEqual(await scopes("type T = let\nlet type"), [
    "type storage.type",
    "T entity.name.type",
    "= keyword.operator",
    "let variable.other",
    "let storage.type",
    "type variable.other",
  ]);
});
