"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findCompiler } = require("../compiler");

test("the editor's own command is passed over", (context) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "code-"));
  context.after(() => fs.rmSync(root, { recursive: true }));
  for (const file of ["editor/code", "home/bin/code", "home/lib/compiler.jar", "bin/other"]) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), "");
  }
  fs.symlinkSync("../home/bin/code", `${root}/bin/codec`);
  assert.equal(findCompiler(`${root}/editor:${root}/bin`), `${root}/bin/codec`);
  assert.equal(findCompiler(`${root}/editor`), undefined);
});
