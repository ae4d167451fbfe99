// Parses N web-log lines, cuts each visitor's hits into sessions, and ranks pages, visitors, journeys and browsers.
let seed = 20240611;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const SESSION_GAP = 1800;
const pages = ["/", "/about", "/search", "/cart", "/checkout", "/static/app.js", "/static/logo.png", "/api/stock"];
const agents = [
  "Mozilla/5.0 (X11; Linux) Firefox/121.0",
  "Mozilla/5.0 (Windows NT 10.0) Chrome/120.0 Safari/537.36",
  "Mozilla/5.0 (iPhone) Safari/604.1",
  "Searchbot/2.1",
  "curl/8.5.0",
];
let clock = 0;

const two = (part) => String(part).padStart(2, "0");

function stamp(time) {
  const minutes = Math.floor(time / 60), hours = Math.floor(minutes / 60), days = Math.floor(hours / 24);
  return `${two(days + 1)}/Mar/2024:${two(hours % 24)}:${two(minutes % 60)}:${two(time % 60)}`;
}

function makeLine() {
  clock += random(3);
  const visitor = random(random(2000) + 1), choice = random(14), item = random(300), roll = random(200), bytes = random(20000);
  let path = pages[choice] ?? `/products/${item}`;
  if (path === "/search") path += `?q=item${item}`;
  const method = path === "/checkout" ? "POST" : "GET", status = roll < 3 ? 500 : roll < 12 ? 404 : roll < 30 ? 304 : 200;
  const ip = `10.0.${Math.floor(visitor / 250)}.${visitor % 250}`;
  const line = `${ip} - - [${stamp(clock)} +0000] "${method} ${path} HTTP/1.1" ${status} ${bytes} "${agents[visitor % 5]}"`;
  return roll === 199 ? line.slice(0, 40) : line;
}

const units = [{ at: 0, per: 1 }, { at: 12, per: 24 }, { at: 15, per: 60 }, { at: 18, per: 60 }];

function parseTime(text) {
  let time = 0;
  for (const { at, per } of units) time = time * per + Number(text.slice(at, at + 2));
  return time - 86400;
}

function parseLine(text) {
  const quoted = text.split('"');
  if (quoted.length < 5) return null;
  const origin = quoted[0].split(" "), [method, target] = quoted[1].split(" "), reply = quoted[2].split(" ");
  const time = parseTime(origin[3].slice(1)), status = Number(reply[1]), bytes = Number(reply[2]);
  if (Number.isNaN(time) || Number.isNaN(status) || Number.isNaN(bytes)) return null;
  const query = target.indexOf("?"), path = query < 0 ? target : target.slice(0, query);
  return { ip: origin[0], time, method, path, status, bytes, agent: quoted[3] };
}

const families = ["bot", "Firefox", "Chrome", "Safari"];
const byPage = new Map(), byVisitor = new Map(), byBrowser = new Map(), byJourney = new Map(), openSessions = new Map();
const totals = { malformed: 0, errors: 0, bounces: 0, purchases: 0 };

function tally(table, key, amount) {
  let row = table.get(key);
  if (!row) table.set(key, (row = { key, count: 0, total: 0 }));
  row.count++;
  row.total += amount;
}

function finish(session) {
  if (session.views === 1) totals.bounces++;
  if (session.bought) totals.purchases++;
  tally(byJourney, `${session.entry} > ${session.exit}`, session.last - session.first);
}

function visit(hit) {
  const name = hit.path.startsWith("/products/") ? "/products" : hit.path;
  let session = openSessions.get(hit.ip);
  if (!session || hit.time - session.last > SESSION_GAP) {
    if (session) finish(session);
    session = { first: hit.time, last: hit.time, entry: name, exit: name, views: 0, bought: false };
    openSessions.set(hit.ip, session);
  }
  session.last = hit.time;
  session.exit = name;
  session.views++;
  if (hit.method === "POST" && hit.status === 200) session.bought = true;
}

function record(hit) {
  const browser = families.find((name) => hit.agent.includes(name)) ?? "other";
  tally(byBrowser, browser, hit.bytes);
  tally(byVisitor, hit.ip, hit.bytes);
  if (hit.status >= 400) totals.errors++;
  else if (browser !== "bot" && !hit.path.startsWith("/static/") && !hit.path.startsWith("/api/")) {
    tally(byPage, hit.path, hit.bytes);
    visit(hit);
  }
}

const top = (table, by) => [...table.values()].sort((a, b) => b[by] - a[by]).slice(0, 20);

const lines = Array.from({ length: Number(process.env.N ?? 1000) }, makeLine);
for (const text of lines) {
  const hit = parseLine(text);
  if (hit) record(hit);
  else totals.malformed++;
}
for (const session of openSessions.values()) finish(session);

for (const figure of Object.values(totals)) mix(figure);
for (const row of [top(byPage, "count"), top(byVisitor, "total"), top(byJourney, "count"), top(byBrowser, "total")].flat()) {
  for (let i = 0; i < row.key.length; i++) mix(row.key.charCodeAt(i));
  mix(row.count);
  mix(row.total);
}
console.log(String(checksum));
