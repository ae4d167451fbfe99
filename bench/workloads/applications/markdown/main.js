// A site generator that turns N pages of Markdown into HTML. Lines are gathered into blocks, the text of
// a block is parsed into a tree of spans, and the headings make a table of contents.
let seed = 41;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

function classify(line) {
  if (line === "") return { kind: "blank", text: "", level: 0 };
  if (line.startsWith("```")) return { kind: "fence", text: line.slice(3), level: 0 };
  if (line === "---") return { kind: "rule", text: "", level: 0 };
  if (line.startsWith("> ")) return { kind: "quote", text: line.slice(2), level: 0 };
  if (line.startsWith("- ")) return { kind: "list", text: line.slice(2), level: 0 };
  let level = 0;
  while (line[level] === "#") level++;
  if (level > 0 && line[level] === " ") return { kind: "heading", text: line.slice(level + 1), level };
  return { kind: "paragraph", text: line, level: 0 };
}

function parseBlocks(source) {
  const blocks = [];
  let open = null;
  for (const raw of source.split("\n")) {
    if (open?.kind === "fence") {
      if (raw === "```") open = null;
      else open.lines.push(raw);
      continue;
    }
    const { kind, text, level } = classify(raw);
    if (open?.kind === kind) {
      open.lines.push(text);
      continue;
    }
    open = null;
    if (kind === "blank") continue;
    const block = { kind, level, lines: kind === "fence" ? [] : [text], language: kind === "fence" ? text : null };
    blocks.push(block);
    if (kind !== "heading" && kind !== "rule") open = block;
  }
  return blocks;
}

function parseSpan(text, at) {
  const mark = text.startsWith("**", at) ? "**" : text[at], closing = mark === "[" ? "](" : mark;
  const end = text.indexOf(closing, at + mark.length);
  if (end < 0) return null;
  const inside = text.slice(at + mark.length, end), after = end + closing.length;
  if (mark === "`") return { node: { kind: "literal", text: inside, nodes: null }, after };
  const nodes = parseSpans(inside);
  if (mark !== "[") return { node: { kind: "styled", text: mark === "*" ? "em" : "strong", nodes }, after };
  const close = text.indexOf(")", after);
  return close < 0 ? null : { node: { kind: "anchor", text: text.slice(after, close), nodes }, after: close + 1 };
}

function parseSpans(text) {
  const nodes = [];
  let start = 0, at = 0;
  while (at < text.length) {
    const character = text[at];
    const span = character === "*" || character === "`" || character === "[" ? parseSpan(text, at) : null;
    if (!span) {
      at++;
      continue;
    }
    if (at > start) nodes.push({ kind: "plain", text: text.slice(start, at), nodes: null });
    nodes.push(span.node);
    start = at = span.after;
  }
  if (at > start) nodes.push({ kind: "plain", text: text.slice(start), nodes: null });
  return nodes;
}

const entities = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
const escape = (text) => text.replace(/[&<"]/g, (character) => entities[character]);
const literal = (text) => `<code>${escape(text)}</code>`;
const address = (href) => (!href.startsWith("https://") && href.endsWith(".md") ? `${href.slice(0, -3)}.html` : href);

function render(spans) {
  let html = "";
  for (const { kind, text, nodes } of spans) {
    if (kind === "plain") html += escape(text);
    else if (kind === "literal") html += literal(text);
    else if (kind === "styled") html += `<${text}>${render(nodes)}</${text}>`;
    else html += `<a href="${escape(address(text))}">${render(nodes)}</a>`;
  }
  return html;
}

const inline = (text) => render(parseSpans(text));

function renderPage(text) {
  const slugs = new Map();
  let body = "", contents = "";
  for (const { kind, lines, level, language } of parseBlocks(text)) {
    switch (kind) {
      case "rule": body += "<hr>\n"; break;
      case "fence": body += `<pre class="${language}">${literal(lines.join("\n"))}</pre>\n`; break;
      case "list": body += `<ul>\n${lines.map((item) => `<li>${inline(item)}</li>\n`).join("")}</ul>\n`; break;
      case "paragraph": body += `<p>${inline(lines.join(" "))}</p>\n`; break;
      case "quote": body += `<blockquote>${inline(lines.join(" "))}</blockquote>\n`; break;
      case "heading": {
        const html = inline(lines[0]), name = lines[0].toLowerCase().replaceAll(" ", "-"), uses = slugs.get(name) ?? 0;
        const slug = uses > 0 ? `${name}-${uses}` : name;
        slugs.set(name, uses + 1);
        body += `<h${level} id="${slug}">${html}</h${level}>\n`;
        contents += `<a href="#${slug}">${html}</a>\n`;
      }
    }
  }
  return `<nav>\n${contents}</nav>\n<main>\n${body}</main>\n`;
}

const titles = ["Getting Started", "Options", "Known Limits", "Examples", "How It Works"];
const phrases = [
  "the program reads its input",
  "and then writes a report",
  "which is **never *quite* empty** at first",
  "see [the `build` guide](guide/build.md)",
  "call `open(path) < 0` to check",
  "*most* users need nothing else",
  'as Smith & Jones call it, "the easy way"',
  "or visit [our site](https://example.org/?a=1&b=2)",
  "each of the remaining steps is optional",
  "when the list [1] is long",
];

function writePage() {
  let text = "";
  for (let left = random(30); left >= -10; left--) {
    const pick = random(10), count = random(5), prefix = pick === 3 ? "> " : pick < 6 ? "- " : "";
    if (pick < 2) text += `${"#".repeat(pick + 2)} ${titles[count]}\n`;
    if (pick === 2) text += "---\n";
    if (pick < 3) continue;
    if (pick === 6) text += "```sh\n";
    for (let line = 0; line <= count; line++) text += `${prefix}${phrases[random(10)]}, ${phrases[random(10)]}.\n`;
    text += pick === 6 ? "```\n\n" : "\n";
  }
  return text;
}

for (let pages = 1, n = Number(process.env.N ?? 32); pages <= n; pages++) {
  const html = renderPage(writePage());
  mix(html.length);
  if (pages % 32 === 0) for (let i = 0; i < html.length; i++) mix(html.charCodeAt(i));
}
console.log(String(checksum));
