// Mustache-like templates: variables, dotted paths, filters, sections, inverted sections, comments and
// partials. Each of N pages is compiled and rendered afresh.
let seed = 20240611;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };
const pick = (from) => from[random(from.length)];

const words = ["lamp", "desk", "R&D kit", "<b>chair</b>", "shelf", "mug", "cable", "notebook"];
const people = ["Ada", "Grace", "Linus", "Tom & Jerry", "Edsger", "Barbara"];
const cities = ["Oslo", "Lima", "Cairo", "Perth", "Quebec"];
const partialSources = {
  address: "<address>{{name}}, {{address.number}} High St, {{address.city | upper}}</address>",
  line: "<li>{{quantity}} x {{title}} at {{price}} {{currency}}{{#tags}} [{{.}}]{{/tags}}</li>\n",
};
const fragments = [
  "<h1>{{shop | upper}}: page {{page}}</h1>\n",
  "{{! greet the reader }}<p>Dear {{ customer.name }},{{#customer.vip}} our valued guest,{{/customer.vip}}</p>\n",
  "{{#customer}}{{> address}}{{/customer}}\n",
  "{{#orders}}<h2>Order {{id}}</h2><ul>{{#lines}}{{> line}}{{/lines}}</ul>{{/orders}}\n",
  "{{^orders}}<p>No orders yet, {{customer.name}}.</p>{{/orders}}\n",
  "<table>{{#orders}}<tr><td>{{id}}</td><td>{{#paid}}paid{{/paid}}{{^paid}}due{{/paid}}</td></tr>{{/orders}}</table>\n",
  "<footer>{{& footer}} {{customer.phone}} {{missing.field}}</footer>\n",
];
const sigils = new Map([["#", "section"], ["^", "inverted"], ["/", "close"], [">", "partial"], ["!", "comment"], ["&", "raw"]]);

class TemplateError extends Error {}

const newToken = (kind, text, filter = null) => ({ kind, text, filter, path: null, children: null });

function readTag(text) {
  const tag = text.trim(), kind = sigils.get(tag[0]) ?? "variable";
  const [name, filter] = (kind === "variable" ? tag : tag.slice(1)).split("|");
  return newToken(kind, name.trim(), filter?.trim());
}

function tokenise(source) {
  const tokens = [];
  let at = 0;
  for (let open; (open = source.indexOf("{{", at)) >= 0;) {
    const close = source.indexOf("}}", open);
    if (close < 0) throw new TemplateError("unclosed tag");
    if (open > at) tokens.push(newToken("text", source.slice(at, open)));
    const token = readTag(source.slice(open + 2, close));
    if (token.kind !== "comment") tokens.push(token);
    at = close + 2;
  }
  if (at < source.length) tokens.push(newToken("text", source.slice(at)));
  return tokens;
}

function parse(reader, inside) {
  const nodes = [];
  while (reader.at < reader.tokens.length) {
    const token = reader.tokens[reader.at++];
    if (token.kind === "close") {
      if (token.text !== inside) throw new TemplateError(`unexpected /${token.text}`);
      return nodes;
    }
    if (token.kind !== "text" && token.text !== ".") token.path = token.text.split(".");
    if (token.kind === "section" || token.kind === "inverted") token.children = parse(reader, token.text);
    nodes.push(token);
  }
  if (inside !== null) throw new TemplateError(`unclosed #${inside}`);
  return nodes;
}

const compile = (source) => parse({ tokens: tokenise(source), at: 0 }, null);
const partials = new Map(Object.entries(partialSources).map(([name, source]) => [name, compile(source)]));

function lookUp(scope, path) {
  if (path === null) return scope.value;
  let value;
  for (; scope !== null && value === undefined; scope = scope.outer) {
    if (typeof scope.value === "object") value = scope.value[path[0]];
  }
  for (let i = 1; i < path.length; i++) value = value?.[path[i]];
  return value;
}

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function render(nodes, scope) {
  let out = "";
  for (const node of nodes) {
    if (node.kind === "text") {
      out += node.text;
      continue;
    }
    if (node.kind === "partial") {
      out += render(partials.get(node.text), scope);
      continue;
    }
    const value = lookUp(scope, node.path);
    const empty = value === undefined || value === false || (Array.isArray(value) && value.length === 0);
    if (node.kind === "inverted" && empty) out += render(node.children, scope);
    if (empty || node.kind === "inverted") continue;
    if (node.kind === "section") {
      for (const item of Array.isArray(value) ? value : [value]) out += render(node.children, { value: item, outer: scope });
      continue;
    }
    const shown = node.filter === "upper" ? String(value).toUpperCase() : String(value);
    out += node.kind === "variable" ? escape(shown) : shown;
  }
  return out;
}

function makeOrder() {
  const order = { id: `A${random(90000)}`, paid: random(3) > 0, lines: [] };
  for (let left = random(4) + 1; left > 0; left--) {
    const line = { title: pick(words), quantity: random(9) + 1, price: random(500) };
    if (line.price < 150) line.tags = ["sale", "new"];
    order.lines.push(line);
  }
  return order;
}

function makeData(page) {
  const name = pick(people), city = pick(cities), number = random(200);
  const customer = { name, vip: number < 50, address: { number, city } };
  if (number > 120) customer.phone = `555-${number}`;
  const orders = Array.from({ length: random(5) }, makeOrder);
  return { shop: "Bits & Bobs", currency: "EUR", footer: "<hr>Thank you", page, customer, orders };
}

function makeTemplate() {
  let source = "<html>";
  for (let i = 0; i < 6; i++) source += pick(fragments);
  if (random(50) === 0) source += "{{#orders}}";
  return `${source}</html>`;
}

for (let page = 1, n = Number(process.env.N ?? 100); page <= n; page++) {
  const template = makeTemplate(), data = makeData(page);
  try {
    const text = render(compile(template), { value: data, outer: null });
    let sum = 0;
    for (let i = 0; i < text.length; i++) sum += (i + 1) * text.charCodeAt(i);
    mix(sum);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    checksum++;
  }
}
console.log(String(checksum));
