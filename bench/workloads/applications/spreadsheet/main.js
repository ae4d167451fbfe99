// A spreadsheet that takes N edits. A formula is tokenised and parsed into a tree, and each edit
// recalculates the cells that depend on it, inputs first. An error is a text that starts with "#".
let seed = 11;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const letters = "ABCDEFGH", width = 8, height = 120;
const cells = Array.from({ length: width * height }, () => (
  { value: null, formula: null, inputs: [], readers: [], waiting: 0, seen: 0 }));
let edits = 0;

const isDigit = (code) => code >= 48 && code <= 57;
const isLetter = (code) => code >= 65 && code <= 90;

function tokenise(text) {
  const tokens = [];
  let at = 0;
  const digits = () => {
    let value = 0;
    while (at < text.length && isDigit(text.charCodeAt(at))) value = value * 10 + text.charCodeAt(at++) - 48;
    return value;
  };
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32) at++;
    else if (isDigit(code)) tokens.push({ kind: "number", value: digits() });
    else if (!isLetter(code)) tokens.push({ kind: "symbol", value: text[at++] });
    else {
      const start = at;
      while (at < text.length && isLetter(text.charCodeAt(at))) at++;
      const name = text.slice(start, at), row = digits();
      const isCell = name.length === 1 && code - 65 < width && row >= 1 && row <= height;
      tokens.push(isCell ? { kind: "cell", value: (row - 1) * width + code - 65 } : { kind: "name", value: name });
    }
  }
  tokens.push({ kind: "end", value: null });
  return tokens;
}

const precedence = new Map([["<", 1], [">", 1], ["+", 2], ["-", 2], ["*", 3], ["/", 3]]);

// Each method gives a node, or null for a malformed formula.
class Parser {
  constructor(tokens) {
    this.tokens = tokens;
    this.at = 0;
  }

  get next() { return this.tokens[this.at]; }

  accept(symbol) {
    if (this.next.value !== symbol) return false;
    this.at++;
    return true;
  }

  expression(above) {
    let left = this.operand();
    while (left && this.next.kind === "symbol") {
      const operator = this.next.value, level = precedence.get(operator) ?? 0;
      if (level <= above) break;
      this.at++;
      const right = this.expression(level);
      left = right && { kind: "binary", operator, left, right };
    }
    return left;
  }

  operand() {
    if (this.accept("(")) {
      const inner = this.expression(0);
      return inner && this.accept(")") ? inner : null;
    }
    const { kind, value } = this.tokens[this.at++];
    if (kind === "number") return { kind: "constant", value };
    if (kind === "cell" && this.accept(":")) {
      return this.next.kind === "cell" ? { kind: "span", first: value, last: this.tokens[this.at++].value } : null;
    }
    if (kind === "cell") return { kind: "reference", cell: value };
    if (kind !== "name" || !this.accept("(")) return null;
    const args = [];
    do {
      const argument = this.expression(0);
      if (!argument) return null;
      args.push(argument);
    } while (this.accept(","));
    return this.accept(")") ? { kind: "call", name: value, args } : null;
  }
}

function findInputs(node, found) {
  switch (node?.kind) {
    case "reference": found.push(node.cell); break;
    case "span": for (let cell = node.first; cell <= node.last; cell += width) found.push(cell); break;
    case "binary": findInputs(node.right, findInputs(node.left, found)); break;
    case "call": for (const argument of node.args) findInputs(argument, found);
  }
  return found;
}

function binary({ operator, left, right }) {
  const a = evaluate(left);
  if (typeof a === "string") return a;
  const b = evaluate(right);
  if (typeof b === "string") return b;
  switch (operator) {
    case "+": return a + b;
    case "-": return a - b;
    case "*": return a * b;
    case "/": return b === 0 ? "#DIV/0!" : a / b;
    case "<": return a < b ? 1 : 0;
    default: return a > b ? 1 : 0;
  }
}

function call({ name, args }) {
  if (name === "IF") {
    if (args.length < 3) return "#N/A";
    const test = evaluate(args[0]);
    return typeof test === "string" ? test : evaluate(args[test !== 0 ? 1 : 2]);
  }
  const numbers = [];
  for (const argument of args) {
    if (argument.kind === "span") {
      for (let cell = argument.first; cell <= argument.last; cell += width) {
        if (typeof cells[cell].value === "number") numbers.push(cells[cell].value);
      }
      continue;
    }
    const single = evaluate(argument);
    if (typeof single === "string") return single;
    numbers.push(single);
  }
  const sum = numbers.reduce((a, b) => a + b, 0);
  if (name === "SUM") return sum;
  if (name === "COUNT") return numbers.length;
  if (numbers.length === 0) return "#N/A";
  if (name === "AVERAGE") return sum / numbers.length;
  return name === "MAX" ? Math.max(...numbers) : "#NAME?";
}

function evaluate(node) {
  switch (node.kind) {
    case "constant": return node.value;
    case "reference": {
      const value = cells[node.cell].value ?? 0;
      return typeof value === "string" && value[0] !== "#" ? "#VALUE!" : value;
    }
    case "binary": return binary(node);
    case "call": return call(node);
    default: return "#VALUE!";
  }
}

function show(value) {
  if (typeof value === "number") mix(((Math.floor(value * 100) % 1000003) + 1000003) % 1000003);
  if (typeof value === "string") mix(value.length);
}

function recalculate(start) {
  const stale = [start];
  start.seen = ++edits;
  for (const cell of stale) {
    for (const reader of cell.readers) {
      reader.waiting++;
      if (reader.seen === edits) continue;
      reader.seen = edits;
      stale.push(reader);
    }
  }
  const ready = start.waiting === 0 ? [start] : [];
  while (ready.length > 0) {
    const cell = ready.pop();
    if (cell.formula) cell.value = evaluate(cell.formula);
    for (const reader of cell.readers) if (--reader.waiting === 0) ready.push(reader);
  }
  for (const cell of stale) {
    if (cell.waiting > 0) {
      cell.value = "#CYCLE!";
      cell.waiting = 0;
    }
    show(cell.value);
  }
}

function interpret(text) {
  if (text === "") return { value: null, formula: null };
  if (text[0] !== "=") {
    const number = Number(text);
    return { value: Number.isNaN(number) ? text : number, formula: null };
  }
  const parser = new Parser(tokenise(text.slice(1))), formula = parser.expression(0);
  return formula && parser.next.kind === "end" ? { value: null, formula } : { value: "#ERROR!", formula: null };
}

function enter(cell, text) {
  for (const input of cell.inputs) cells[input].readers.splice(cells[input].readers.indexOf(cell), 1);
  const { value, formula } = interpret(text);
  cell.value = value;
  cell.formula = formula;
  cell.inputs = findInputs(formula, []);
  for (const input of cell.inputs) cells[input].readers.push(cell);
  recalculate(cell);
}

function nearby(column, row, rows) {
  const letter = letters[random(column)], top = Math.max(1, row + 1 - random(5));
  return rows === 1 ? letter + top : `${letter}${top}:${letter}${Math.min(height, top + rows - 1)}`;
}

function type(column, row) {
  const pick = random(100), amount = random(500);
  if (pick === 0) return "";
  if (pick === 1) return `item ${amount}`;
  if (column < 2) return pick < 30 ? `${amount}.25` : `${amount}`;
  const a = nearby(column, row, 1), b = nearby(column, row, 1), span = nearby(column, row, 4);
  if (pick === 2) return `=(${a} + ${b}`;
  if (pick === 3) return `=${a} + ${letters[column]}${row + 1}`;
  if (pick < 25) return `=${a} + ${b} * 2 - ${amount}`;
  if (pick < 40) return `=(${a} - ${b}) / (${amount} + 1)`;
  if (pick < 45) return `=100 * ${a} / ${b}`;
  if (pick < 60) return `=SUM(${span})`;
  if (pick < 70) return `=AVERAGE(${span}, ${a})`;
  if (pick < 80) return `=MAX(${span}) - COUNT(${span})`;
  return `=IF(${a} > ${amount}, ${b} / 4, SUM(${span}) + 1)`;
}

for (const n = Number(process.env.N ?? 3000); edits < n;) {
  const column = random(width), row = random(height);
  enter(cells[row * width + column], type(column, row));
}
console.log(String(checksum));
