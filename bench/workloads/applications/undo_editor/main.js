// The core of a text editor with undo, which takes N keys in bursts of events. Every edit replaces
// some lines of the buffer, and history keeps what it replaced.
let seed = 19;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const words = ["let", "total", "=", "count", "+", "1", "if", "ready", "return", "value", "(", ")"];
const wanted = Number(process.env.N ?? 6000), undo = [], redo = [];
const lines = Array.from({ length: 320 }, () => {
  let line = " ".repeat(random(3) * 4);
  for (let i = 0; i < 6; i++) line += `${words[random(12)]} `;
  return line;
});
let row = 0, column = 0, dirty = false, typing = false, clipboard = null, message = null, keys = 0;

function refuse(why) { message = why; }

function move(toRow, toColumn) {
  row = Math.max(0, Math.min(toRow, lines.length - 1));
  column = Math.max(0, Math.min(toColumn, lines[row].length));
}

// Makes a change, and gives the change that takes it back.
function apply(change) {
  const removed = lines.splice(change.at, change.count, ...change.lines);
  const inverse = { at: change.at, count: change.lines.length, lines: removed, row, column };
  ({ row, column } = change);
  dirty = true;
  return inverse;
}

// A run of typed characters is one step of history.
function edit(change, joined = false) {
  const inverse = apply(change);
  if (!joined) undo.push(inverse);
  if (undo.length > 200) undo.shift();
  if (redo.length > 0) redo.length = 0;
}

function travel(from, to, why) {
  if (from.length > 0) to.push(apply(from.pop()));
  else refuse(why);
}

function insert(text) {
  const line = lines[row];
  edit({ at: row, count: 1, lines: [line.slice(0, column) + text + line.slice(column)], row, column: column + 1 }, typing);
}

function enter() {
  const line = lines[row];
  let indent = 0;
  while (indent < column && line[indent] === " ") indent++;
  const halves = [line.slice(0, column), line.slice(0, indent) + line.slice(column)];
  edit({ at: row, count: 1, lines: halves, row: row + 1, column: indent });
}

function backspace() {
  const line = lines[row];
  if (column > 0) edit({ at: row, count: 1, lines: [line.slice(0, column - 1) + line.slice(column)], row, column: column - 1 });
  else if (row === 0) refuse("at the start");
  else edit({ at: row - 1, count: 2, lines: [lines[row - 1] + line], row: row - 1, column: lines[row - 1].length });
}

function cut() {
  if (row + 3 >= lines.length || lines.length <= 300) return refuse("too few lines");
  clipboard = lines.slice(row, row + 3);
  return edit({ at: row, count: 3, lines: [], row, column: 0 });
}

function paste() {
  if (clipboard) edit({ at: row, count: 0, lines: clipboard, row, column: 0 });
  else refuse("the clipboard is empty");
}

function comment() {
  const toggled = lines.slice(row, row + 4).map((line) => (line.startsWith("// ") ? line.slice(3) : `// ${line}`));
  edit({ at: row, count: toggled.length, lines: toggled, row, column: 0 });
}

function nextWord() {
  const line = lines[row];
  if (column === line.length) return move(row + 1, 0);
  let at = column;
  while (at < line.length && line[at] !== " ") at++;
  while (at < line.length && line[at] === " ") at++;
  return move(row, at);
}

function find(word) {
  for (let at = row + 1; at <= row + 40 && at < lines.length; at++) {
    const found = lines[at].indexOf(word);
    if (found >= 0) return move(at, found);
  }
  return refuse(`no '${word}' nearby`);
}

function save() {
  if (dirty) mix(lines.join("\n").length);
  else refuse("no changes");
  dirty = false;
}

function command(key) {
  if (key.length === 1) return insert(key);
  switch (key) {
    case "left": return move(row, column - 1);
    case "right": return move(row, column + 1);
    case "up": return move(row - 1, column);
    case "down": return move(row + 1, column);
    case "end": return move(row, lines[row].length);
    case "enter": return enter();
    case "backspace": return backspace();
    case "ctrl+right": return nextWord();
    case "ctrl+z": return travel(undo, redo, "nothing to undo");
    case "ctrl+y": return travel(redo, undo, "nothing to redo");
    case "ctrl+x": return cut();
    case "ctrl+v": return paste();
    case "ctrl+/": return comment();
    case "ctrl+s": return save();
  }
  if (key.startsWith("find:")) return find(key.slice(5));
  if (key.startsWith("click:")) return move(Number(key.slice(6)), 8);
  return refuse(`${key} is not bound`);
}

function press(key) {
  message = null;
  command(key);
  typing = key.length === 1;
  const status = `Ln ${row + 1}, Col ${column + 1}${dirty ? " *" : ""}${message ? ` - ${message}` : ""}`;
  mix(status.length + row + column);
}

const movements = ["left", "right", "up", "down", "down", "end", "ctrl+right", "ctrl+right", "backspace", "backspace"];
const commands = ["enter", "enter", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+x", "ctrl+x", "ctrl+v", "ctrl+/", "f1"];

function nextKey() {
  const pick = random(1000), which = random(4620);
  if (pick < 500) return "etaoin shrdlu "[which % 14];
  if (pick < 820) return movements[which % 10];
  if (pick < 960) return commands[which % 11];
  if (pick < 975) return `find:${words[which % 12]}`;
  return pick < 999 ? `click:${which % 330}` : "ctrl+s";
}

function listen() {
  const burst = [];
  for (; keys < wanted && burst.length < 32; keys++) burst.push(nextKey());
  setImmediate(onInput, burst);
}

function onInput(burst) {
  for (const key of burst) press(key);
  if (keys < wanted) return listen();
  for (const line of lines) for (let i = 0; i < line.length; i++) mix(line.charCodeAt(i));
  return console.log(String(checksum));
}

listen();
