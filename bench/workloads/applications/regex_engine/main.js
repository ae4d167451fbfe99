// Compiles small patterns to NFAs, and searches N generated log lines with each.
// Every batch of lines gets the fixed patterns and two generated ones.
let seed = 31337;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };
const pick = (from) => from[random(from.length)];

const BATCH_SIZE = 50;
const fixedPatterns = [
  "^(GET|POST) /api/",
  "\\d+\\.\\d+\\.\\d+",
  "[aeiou][aeiou]+[^aeiou ]",
  "(user|order)s?/\\d\\d?\\d? ",
  " [45]0\\d .*ms$",
  "(a|b|c)*(ar|er)+t",
];
const methods = ["GET", "POST", "PUT", "DELETE", "GET"];
const words = ["api", "users", "order", "cart", "search", "queue", "static", "health", "alert", "book"];
const codes = ["200", "200", "201", "302", "404", "500"];

// The parser's place.
let source, position;

function parseSet() {
  const negated = source[position] === "^", members = new Set();
  if (negated) position++;
  for (let ch = source[position++]; ch !== "]"; ch = source[position++]) members.add(ch);
  return { kind: "oneOf", members, negated };
}

function parseAtom() {
  const ch = source[position++];
  switch (ch) {
    case "(": {
      const group = parseChoice();
      position++;
      return group;
    }
    case "[": return parseSet();
    case ".": return { kind: "anything" };
    case "^": return { kind: "lineStart" };
    case "$": return { kind: "lineEnd" };
    case "\\": {
      const char = source[position++];
      return char === "d" ? { kind: "oneOf", members: new Set("0123456789"), negated: false } : { kind: "literal", char };
    }
    default: return { kind: "literal", char: ch };
  }
}

function parseSequence() {
  let sequence = { kind: "empty" };
  while (position < source.length && source[position] !== "|" && source[position] !== ")") {
    let node = parseAtom();
    const how = source[position];
    if (how === "*" || how === "+" || how === "?") {
      node = { kind: "repeat", body: node, how };
      position++;
    }
    sequence = { kind: "both", first: sequence, second: node };
  }
  return sequence;
}

function parseChoice() {
  const first = parseSequence();
  if (source[position] !== "|") return first;
  position++;
  return { kind: "either", first, second: parseChoice() };
}

const newState = ({ kind, char = "", members = null, negated = false }, next, other = null) => (
  { kind, char, members, negated, next, other });

// Builds the states for a node that goes on to `next`, and answers the first of them.
function build(node, next) {
  switch (node.kind) {
    case "empty": return next;
    case "both": return build(node.first, build(node.second, next));
    case "either": return newState({ kind: "fork" }, build(node.first, next), build(node.second, next));
    case "repeat": {
      const fork = newState({ kind: "fork" }, null, next);
      fork.next = build(node.body, node.how === "?" ? next : fork);
      return node.how === "+" ? fork.next : fork;
    }
    default: return newState(node, next);
  }
}

function compile(pattern) {
  source = pattern;
  position = 0;
  return { pattern, start: build(parseChoice(), newState({ kind: "accept" }, null)) };
}

// Empties `todo`, and answers the states it reaches that wait for a character, or null if it reaches the end.
function closure(todo, atStart, atEnd) {
  const seen = [], waiting = [];
  while (todo.length > 0) {
    const state = todo.pop();
    if (seen.includes(state)) continue;
    seen.push(state);
    switch (state.kind) {
      case "accept": return null;
      case "fork": todo.push(state.other, state.next); break;
      case "lineStart": if (atStart) todo.push(state.next); break;
      case "lineEnd": if (atEnd) todo.push(state.next); break;
      default: waiting.push(state);
    }
  }
  return waiting;
}

function fits(state, ch) {
  if (state.kind === "literal") return state.char === ch;
  return state.kind === "anything" || state.members.has(ch) !== state.negated;
}

// Answers where the earliest match ends, or -1.
function search(machine, line) {
  const todo = [];
  for (let at = 0; ; at++) {
    todo.push(machine.start);
    const waiting = closure(todo, at === 0, at === line.length);
    if (waiting === null) return at;
    if (at === line.length) return -1;
    for (const state of waiting) if (fits(state, line[at])) todo.push(state.next);
  }
}

function makeLine() {
  const method = pick(methods), first = pick(words), second = pick(words), code = pick(codes);
  const id = random(2000), extra = random(250);
  return `${method} /${first}/${second}/${id} ${code} ${extra < 80 ? `from 10.0.${extra}.7` : `took ${extra}ms`}`;
}

function makePatterns() {
  const a = pick(words), b = pick(words);
  return [`/(${a}|${b})/.* ${pick(codes)}`, `${a.slice(0, 2)}[^/]*/[${b}]+/`];
}

const hits = new Map();
let machines;
for (let searched = 0, n = Number(process.env.N ?? 200); searched < n; searched++) {
  if (searched % BATCH_SIZE === 0) machines = [...fixedPatterns, ...makePatterns()].map(compile);
  const line = makeLine();
  for (const machine of machines) {
    const end = search(machine, line);
    if (end < 0) continue;
    mix(end);
    hits.set(machine.pattern, (hits.get(machine.pattern) ?? 0) + 1);
  }
}
for (const count of hits.values()) mix(count);
console.log(String(checksum));
