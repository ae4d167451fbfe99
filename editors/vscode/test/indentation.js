"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { onEnterRules } = require("../language-configuration.json");

const LINES = {
  indent: [
    "Greet { who, times } =>  | says it",
    "loop",
    "  loop i, x over xs[1, length)",
    'if s = "a, b" or p = { x = [1, 2], y = 3 }',
  ],
  outdent: ["    return Done { a = 1, b = 2 }", "    break"],
  same: ["Ping => return Pong", "if a, b = 1", "loop i, x over xs, n += x", "iffy = 1", "| A =>"],
};

for (const [expected, lines] of Object.entries(LINES)) {
  for (const line of lines) {
    test(`${expected} after: ${line}`, () => {
      const rule = onEnterRules.find(({ beforeText }) => new RegExp(beforeText).test(line));
      assert.equal(rule?.action.indent ?? "same", expected);
    });
  }
}
