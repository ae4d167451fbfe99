// A web service that answers N requests. Each is parsed from its text into a path, a query and headers,
// matched against routes with parameters, checked for a session and a quota, and answered as text.
let seed = 23;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const routes = [], sessions = new Map(), products = new Map();
let served = 0;
const reasons = {
  200: "OK", 201: "Created", 304: "Not Modified", 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden",
  404: "Not Found", 405: "Method Not Allowed", 429: "Too Many Requests",
};

function parsePairs(text, separator) {
  const pairs = new Map();
  for (const part of text.split(separator)) {
    const at = part.indexOf("=");
    if (at > 0) pairs.set(part.slice(0, at), part.slice(at + 1));
  }
  return pairs;
}

function parseRequest(text) {
  const gap = text.indexOf("\n\n"), lines = text.slice(0, gap).split("\n");
  const [method, target, version] = lines[0].split(" ");
  if (version !== "HTTP/1.1") return null;
  const mark = target.indexOf("?"), headers = new Map();
  const path = mark < 0 ? target : target.slice(0, mark);
  const query = mark < 0 ? new Map() : parsePairs(target.slice(mark + 1), "&");
  for (let i = 1; i < lines.length; i++) {
    const colon = lines[i].indexOf(":");
    headers.set(lines[i].slice(0, colon).toLowerCase(), lines[i].slice(colon + 1).trim());
  }
  return { method, path, query, headers, body: text.slice(gap + 2), params: null, session: null };
}

function addRoute(method, pattern, isPrivate, action) {
  routes.push({ method, segments: pattern.slice(1).split("/"), action, isPrivate, hits: 0 });
}

function matchPath(pattern, segments) {
  const params = {};
  for (let i = 0; i < pattern.length; i++) {
    const wanted = pattern[i];
    if (i === segments.length) return null;
    if (wanted === "*") {
      params.rest = segments.slice(i).join("/");
      return params;
    }
    if (wanted[0] === ":") params[wanted.slice(1)] = segments[i];
    else if (wanted !== segments[i]) return null;
  }
  return segments.length === pattern.length ? params : null;
}

const refuse = (status, body) => ({ status, headers: { "Content-Type": "text/plain" }, body });
const json = (status, body) => ({ status, headers: { "Content-Type": "application/json" }, body });

// Gives the refusal, or null once the request has its session.
function authenticate(request) {
  const cookie = request.headers.get("cookie"), bearer = request.headers.get("authorization");
  let token = cookie && parsePairs(cookie, "; ").get("session");
  if (bearer?.startsWith("Bearer ")) token = bearer.slice(7);
  request.session = sessions.get(token);
  if (!request.session) return refuse(401, "sign in first");
  if (++request.session.used <= 40) return null;
  request.session.used = 0;
  return refuse(429, "slow down");
}

function dispatch(request) {
  const segments = request.path.slice(1).split("/");
  let known = false;
  for (const route of routes) {
    request.params = matchPath(route.segments, segments);
    if (!request.params) continue;
    known = true;
    if (route.method !== request.method) continue;
    route.hits++;
    return (route.isPrivate && authenticate(request)) || route.action(request);
  }
  return known ? refuse(405, `${request.method} is not allowed`) : refuse(404, `nothing at ${request.path}`);
}

function serve(text) {
  served++;
  const request = parseRequest(text);
  const { status, headers, body } = request ? dispatch(request) : refuse(400, "unreadable request");
  headers["Content-Length"] = `${body.length}`;
  headers["X-Request-Id"] = `r${served}`;
  const origin = request?.headers.get("origin");
  if (origin) headers["Access-Control-Allow-Origin"] = origin;
  let out = `HTTP/1.1 ${status} ${reasons[status]}\n`;
  for (const name in headers) out += `${name}: ${headers[name]}\n`;
  return `${out}\n${body}`;
}

const describe = ({ name, price }) => `{"name":"${name}","price":${price}}`;

addRoute("GET", "/health", false, () => json(200, `{"served":${served}}`));

addRoute("GET", "/static/*", false, ({ params: { rest } }) => {
  const type = rest.endsWith(".css") ? "text/css" : rest.endsWith(".js") ? "text/javascript" : "application/octet-stream";
  return { status: 200, headers: { "Content-Type": type, "Cache-Control": "max-age=3600" }, body: `/* ${rest} */` };
});

addRoute("GET", "/api/products", false, ({ query }) => {
  const from = Number(query.get("from") ?? 0), limit = Number(query.get("limit") ?? 3), items = [];
  if (Number.isNaN(from) || Number.isNaN(limit)) return refuse(400, "not a number");
  for (let at = from; at < from + limit; at++) {
    const product = products.get(`p${at}`);
    if (!product) break;
    items.push(describe(product));
  }
  return json(200, `[${items.join(",")}]`);
});

addRoute("GET", "/api/products/:id", false, ({ params, headers }) => {
  const product = products.get(params.id);
  if (!product) return refuse(404, "no such product");
  const tag = `v${product.version}`;
  if (headers.get("if-none-match") === tag) return { status: 304, headers: { ETag: tag }, body: "" };
  const response = json(200, describe(product));
  response.headers.ETag = tag;
  return response;
});

addRoute("PUT", "/api/products/:id", true, ({ params, body }) => {
  const product = products.get(params.id);
  if (!product) return refuse(404, "no such product");
  const price = Number(parsePairs(body, "&").get("price"));
  if (Number.isNaN(price)) return refuse(400, "not a number");
  product.price = price;
  product.version = (product.version % 3) + 1;
  return json(200, `{"version":${product.version}}`);
});

addRoute("POST", "/api/users/:user/cart/:id", true, ({ params, session }) => {
  if (params.user !== session.user) return refuse(403, "not your cart");
  if (!products.has(params.id)) return refuse(404, "no such product");
  const count = (session.cart.get(params.id) ?? 0) + 1;
  session.cart.set(params.id, count);
  return json(201, `{"count":${count}}`);
});

addRoute("POST", "/api/users/:user/orders", true, ({ params, session }) => {
  if (params.user !== session.user) return refuse(403, "not your cart");
  let total = 0;
  for (const [id, count] of session.cart) total += products.get(id).price * count;
  session.cart.clear();
  return json(200, `{"user":"${session.user}","total":${total}}`);
});

function startLine(pick, who, item) {
  if (pick === 0) return "GET /health";
  if (pick === 1) return `DELETE /api/products/p${item}`;
  if (pick === 2) return "GET /api/products?limit=all";
  if (pick === 3) return `POST /api/users/user${item}/orders`;
  if (pick === 4) return "GET /favicon.ico";
  if (pick === 5) return "GET /two words";
  if (pick < 11) return `PUT /api/products/p${item}`;
  if (pick < 16) return `POST /api/users/user${who}/orders`;
  if (pick < 22) return `GET /static/app${item}.js`;
  if (pick < 28) return `GET /static/themes/t${who}/site.css`;
  if (pick < 40) return `GET /api/products?from=${item}&limit=4&sort=name`;
  if (pick < 60) return `POST /api/users/user${who}/cart/p${item}`;
  return `GET /api/products/p${item}`;
}

function compose() {
  const pick = random(100), who = random(210), item = random(520);
  let text = `${startLine(pick, who, item)} HTTP/1.1\nHost: shop.example\nUser-Agent: client/${who}\nAccept: */*\n`;
  text += who < 120 ? `Cookie: theme=dark; session=s${who}; lang=en\n` : `Authorization: Bearer s${who}\n`;
  if (who < 50) text += "Origin: https://app.example\n";
  if (pick >= 80) text += "If-None-Match: v1\n";
  return `${text}\n${pick < 11 ? `currency=EUR&price=${who + 5}` : ""}`;
}

for (let i = 0; i < 500; i++) {
  products.set(`p${i}`, { name: `Product ${i}`, price: 10 + i, version: 1 });
  if (i < 200) sessions.set(`s${i}`, { user: `user${i}`, used: 0, cart: new Map() });
}
for (const n = Number(process.env.N ?? 2000); served < n;) {
  const sent = serve(compose());
  mix(sent.length);
  if (served % 64 === 0) for (let i = 0; i < sent.length; i++) mix(sent.charCodeAt(i));
}
for (const { hits } of routes) if (hits > 0) mix(hits);
console.log(String(checksum));
