// A file manager over a made-up disk. Each of N keys rebuilds the whole screen as rows of spans, and
// the rows that changed are "painted" into a checksum.
let seed = 20240611;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const HEIGHT = 20;
const stems = ["notes", "main", "report", "photo", "index", ".cache", "draft", "setup"];
const endings = [".txt", ".c", ".png", ".md"];
const colours = { plain: 1, title: 2, folder: 3, source: 4, image: 5, dim: 6, marked: 7, warning: 8 };
const orders = { name: (a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0), size: (a, b) => a.size - b.size };

const disk = new Map(), trail = [];
let path = "/", listing = [], cursor = 0, top = 0, shown = [];
let mode = "browse", input = "", filter = null, order = "name", showHidden = false, message = null;

const newEntry = (name, kind, size) => ({ name, kind, size, marked: false });

function readFolder(depth) {
  return Array.from({ length: random(40) + 10 }, (_, i) => {
    const name = stems[random(8)] + i, ending = endings[random(4)], size = random(50000);
    return i >= 4 || depth >= 3 ? newEntry(name + ending, "file", size) : newEntry(name, "folder", 0);
  });
}

function refresh() {
  if (!disk.has(path)) disk.set(path, readFolder(trail.length));
  listing = disk.get(path)
    .filter(({ name }) => (showHidden || name[0] !== ".") && (filter === null || name.includes(filter)))
    .sort(orders[order]);
}

function goTo(folder, line) {
  path = folder;
  cursor = line;
  filter = null;
  refresh();
}

function browseKey(key) {
  const entry = listing[cursor], onFile = entry?.kind === "file";
  switch (key) {
    case "down": case "j": cursor++; break;
    case "up": case "k": cursor--; break;
    case "pagedown": cursor += HEIGHT; break;
    case "home": cursor = 0; break;
    case "/": mode = "filter"; break;
    case "n": mode = "create"; break;
    case "r": if (onFile) mode = "rename"; break;
    case "d": if (onFile) mode = "delete"; break;
    case "s": order = order === "name" ? "size" : "name"; refresh(); break;
    case ".": showHidden = !showHidden; refresh(); break;
    case "escape": filter = null; refresh(); break;
    case "backspace": {
      const parent = trail.pop();
      if (parent) goTo(parent.path, parent.cursor);
      break;
    }
    case "enter":
      if (onFile) message = `Cannot open ${entry.name}`;
      else if (entry) {
        trail.push({ path, cursor });
        goTo(`${path}${entry.name}/`, 0);
      }
      break;
    case "space":
      if (!onFile) break;
      entry.marked = !entry.marked;
      refresh();
      cursor++;
  }
}

function promptKey(key) {
  if (key === "backspace") input = input.slice(0, -1);
  if (key.length === 1 && key !== "/" && input.length < 12) input += key;
  if (key !== "enter" && key !== "escape" && key !== "down") return;
  if (key !== "escape" && input !== "") {
    const entries = disk.get(path);
    if (mode === "filter") filter = input.slice(0, 2);
    if (mode === "create" && entries.length < 60) entries.push(newEntry(`${input}.txt`, "file", 0));
    if (mode === "rename") listing[cursor].name = `${input}.md`;
    refresh();
  }
  mode = "browse";
  input = "";
}

function confirmKey(key) {
  mode = "browse";
  if (key === "escape" || key === "n") return;
  const entry = listing[cursor], entries = disk.get(path);
  entries.splice(entries.indexOf(entry), 1);
  message = `Deleted ${entry.name}`;
  refresh();
}

const span = (text, style, inverse = false) => ({ text, style, inverse });

function styleOf({ name, kind }) {
  if (kind === "folder") return "folder";
  if (name[0] === ".") return "dim";
  if (name.endsWith(".png")) return "image";
  return name.endsWith(".c") ? "source" : "plain";
}

function entryRow(entry, selected) {
  const kilobytes = Math.floor(entry.size / 1024);
  const amount = entry.kind === "folder" ? "<dir>" : kilobytes > 0 ? `${kilobytes} KB` : `${entry.size} B`;
  const mark = entry.marked ? span("* ", "marked") : span("  ", "plain");
  return [mark, span(entry.name.padEnd(24), styleOf(entry), selected), span(amount.padStart(8), "dim")];
}

function status() {
  if (mode === "delete") return span(`Delete ${listing[cursor].name}?`, "plain", true);
  if (mode !== "browse") return span(`${mode}: ${input}`, "plain", true);
  if (message !== null) return span(message, "warning");
  return span(`${listing.length} items, ${listing.filter((entry) => entry.marked).length} marked`, "dim");
}

function draw() {
  const header = [span(` ${path}`, "title"), span(` by ${order}`, "dim")], rows = [header];
  if (filter !== null) header.push(span(` /${filter}`, "warning"));
  for (let line = top; line < top + HEIGHT; line++) {
    rows.push(line < listing.length ? entryRow(listing[line], line === cursor) : [span("~", "dim")]);
  }
  rows.push([status()]);
  return rows;
}

const sameSpan = (a, b) => a.text === b.text && a.style === b.style && a.inverse === b.inverse;
const sameRow = (a, b) => a.length === b.length && a.every((one, i) => sameSpan(one, b[i]));

function paint(rows) {
  rows.forEach((spans, y) => {
    if (y < shown.length && sameRow(shown[y], spans)) return;
    let sum = y;
    for (const { text, style, inverse } of spans) {
      const colour = colours[style] + (inverse ? 10 : 0);
      for (let x = 0; x < text.length; x++) sum += text.charCodeAt(x) * (colour + x);
    }
    mix(sum);
  });
  shown = rows;
}

function onKey(key) {
  message = null;
  if (mode === "browse") browseKey(key);
  else if (mode === "delete") confirmKey(key);
  else promptKey(key);
  cursor = Math.max(0, Math.min(cursor, listing.length - 1));
  if (cursor < top) top = cursor;
  if (cursor >= top + HEIGHT) top = cursor - HEIGHT + 1;
  paint(draw());
}

const keyboard = [
  "down", "down", "down", "down", "down", "j", "j", "j", "j", "up", "up", "k",
  "pagedown", "home", "home", "enter", "enter", "enter", "enter", "backspace", "space", "space",
  "escape", "escape", "s", ".", "/", "n", "n", "r", "d", "t",
];

refresh();
for (let pressed = 0, n = Number(process.env.N ?? 1000); pressed < n; pressed++) onKey(keyboard[random(32)]);
console.log(String(checksum));
