// A task board for the terminal that takes N keys. Each key arrives as an event, changes the state, and
// rebuilds the screen as rows of styled spans. Rows that differ from the last screen are encoded.
let seed = 5;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const laneWidth = 26, laneHeight = 16, wanted = Number(process.env.N ?? 600);
const verbs = ["fix", "write", "review", "measure", "ship", "plan"];
const nouns = ["the parser", "release notes", "login page", "slow query", "backup job", "icons", "the onboarding guide"];
const owners = ["ana", "bo", "cyril", "dee"];
const BLACK = 0, RED = 1, GREEN = 2, BLUE = 4, WHITE = 7, GREY = 8;

let lane = 0, cursor = 0, scroll = 0, mode = "browse", draft = "", filter = null, notice = null;
let nextId = 1, shown = [], keys = 0;

const newTask = (title) => ({ id: nextId++, title, urgent: false, owner: null });
const lanes = ["To do", "Doing", "Done"].map((name) => (
  { name, tasks: Array.from({ length: 25 }, () => newTask(`${verbs[random(6)]} ${nouns[random(7)]}`)) }));
const visible = ({ tasks }) => tasks.filter((task) => filter === null || task.title.includes(filter));

function clamp() {
  cursor = Math.max(0, Math.min(cursor, visible(lanes[lane]).length - 1));
  if (cursor < scroll) scroll = cursor;
  if (cursor >= scroll + laneHeight) scroll = cursor - laneHeight + 1;
}

function addTask({ name, tasks }, task) {
  if (tasks.length === 40) {
    notice = `${name} is full`;
    return false;
  }
  tasks.unshift(task);
  return true;
}

function command(key) {
  const { tasks } = lanes[lane], task = visible(lanes[lane])[cursor];
  if (!task) {
    notice = "nothing selected";
    return;
  }
  if (key === "!") task.urgent = !task.urgent;
  if (key === "a") task.owner = owners[keys % 4];
  if (key === "x") notice = `deleted #${task.id}`;
  if (key === "x" || (key === "enter" && lane < 2 && addTask(lanes[lane + 1], task))) tasks.splice(tasks.indexOf(task), 1);
}

function browse(key) {
  switch (key) {
    case "down": cursor++; break;
    case "up": cursor--; break;
    case "pagedown": cursor += 10; break;
    case "home": cursor = 0; break;
    case "left": lane = Math.max(0, lane - 1); break;
    case "right": lane = Math.min(2, lane + 1); break;
    case "escape": filter = null; break;
    case "n": mode = "new"; break;
    case "/": mode = "filter"; break;
    case "!": case "a": case "x": case "enter": command(key);
  }
}

function prompt(key) {
  if (key === "backspace") draft = draft.slice(0, -1);
  if (key.length === 1) draft += key;
  if (key !== "enter" && key !== "escape") return;
  if (key === "enter" && mode === "filter") filter = draft;
  if (key === "enter" && mode === "new" && draft !== "") addTask(lanes[lane], newTask(draft));
  mode = "browse";
  draft = "";
}

const span = (text, colour = WHITE, background = BLACK, bold = false) => ({ text, colour, background, bold });
const fit = (text, width) => (text.length > width ? `${text.slice(0, width - 1)}~` : text.padEnd(width));

function card(row, { id, title, urgent, owner }, selected) {
  const background = selected ? BLUE : BLACK;
  row.push(
    span(fit(`#${id}`, 6), GREY, background),
    span(fit(title, laneWidth - 10), urgent ? RED : WHITE, background, urgent),
    span(fit(owner ? `@${owner.slice(0, 2)}` : "", 4), GREEN, background));
}

function statusSpan() {
  if (mode !== "browse") return span(`${mode}> ${draft}`, WHITE, BLACK, true);
  if (notice !== null) return span(notice, RED);
  return span(filter !== null ? `filter: ${filter}` : "n new  / filter  enter advance", GREY);
}

function draw() {
  const columns = lanes.map(visible), gap = span(fit("", laneWidth));
  const rows = [lanes.map(({ name }, at) => span(fit(`${name} (${columns[at].length})`, laneWidth), WHITE, BLACK, at === lane))];
  for (let line = 0; line < laneHeight; line++) {
    const row = [];
    for (let at = 0; at < columns.length; at++) {
      const place = at === lane ? line + scroll : line;
      if (place >= columns[at].length) row.push(gap);
      else card(row, columns[at][place], at === lane && place === cursor);
    }
    rows.push(row);
  }
  rows.push([statusSpan()]);
  return rows;
}

const sameSpan = (a, b) => a.colour === b.colour && a.background === b.background && a.bold === b.bold && a.text === b.text;
const sameRow = (row, other) => row.length === other?.length && row.every((each, x) => sameSpan(each, other[x]));

function present(rows) {
  let out = "";
  rows.forEach((row, y) => {
    if (sameRow(row, shown[y])) return;
    out += `^[${y + 1}H`;
    for (const { text, colour, background, bold } of row) out += `^[${30 + colour};${40 + background}${bold ? ";1" : ""}m${text}`;
  });
  shown = rows;
  mix(out.length);
  if (keys % 64 === 0) for (let i = 0; i < out.length; i++) mix(out.charCodeAt(i));
}

const browsing = ["down", "down", "down", "down", "up", "up", "pagedown", "home", "left", "left", "right", "escape", "escape",
  "n", "n", "n", "/", "!", "a", "x", "enter", "enter"];
const typing = ["e", "t", "a", "i", "r", "s", " ", "e", "o", "backspace", "enter", "enter", "escape"];

function listen() {
  const choices = mode === "browse" ? browsing : typing;
  setImmediate(onKey, choices[random(choices.length)]);
}

function onKey(key) {
  keys++;
  notice = null;
  if (mode === "browse") browse(key);
  else prompt(key);
  clamp();
  present(draw());
  if (keys < wanted) listen();
  else console.log(String(checksum));
}

listen();
