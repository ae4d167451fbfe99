// Version control for one file, over N commits. Each is compared with the last by Myers' algorithm,
// written as a unified diff, parsed again, and applied to the old text, which must give the new.
let seed = 31;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const CONTEXT = 3;
const removes = (previous, d, i) => i > 0 && (i === d || previous[i - 1] >= previous[i]);

// Row d of the trace holds the furthest x on each diagonal -d, -d + 2, … d after d edits.
function search(before, after) {
  const trace = [];
  for (let d = 0, previous = [0]; ; d++) {
    const row = [];
    for (let i = 0; i <= d; i++) {
      let x = removes(previous, d, i) ? previous[i - 1] + 1 : previous[i], y = x - (2 * i - d);
      while (x < before.length && y < after.length && before[x] === after[y]) {
        x++;
        y++;
      }
      if (x >= before.length && y >= after.length) return trace;
      row.push(x);
    }
    trace.push((previous = row));
  }
}

function compare(before, after) {
  const trace = search(before, after), steps = [];
  let x = before.length, y = after.length;
  for (let d = trace.length, i = (x - y + d) / 2; ; d--) {
    const previous = d > 0 ? trace[d - 1] : [0], removed = removes(previous, d, i);
    for (const start = removed ? previous[i - 1] + 1 : previous[i]; x > start;) {
      steps.push({ mark: " ", text: before[--x], x, y: --y });
    }
    if (d === 0) return steps.reverse();
    steps.push(removed ? { mark: "-", text: before[--x], x, y } : { mark: "+", text: after[--y], x, y });
    if (removed) i--;
  }
}

// Changes that are close together share a hunk.
function group(steps) {
  const hunks = [];
  let first = -1, last = -1;
  const close = () => hunks.push(steps.slice(Math.max(0, first - CONTEXT), last + CONTEXT + 1));
  for (let at = 0; at < steps.length; at++) {
    if (steps[at].mark === " ") continue;
    if (last >= 0 && at - last > 2 * CONTEXT + 1) {
      close();
      first = -1;
    }
    if (first < 0) first = at;
    last = at;
  }
  if (first >= 0) close();
  return hunks;
}

function format(name, hunks) {
  let patch = `--- a/${name}\n+++ b/${name}\n`;
  for (const hunk of hunks) {
    let before = 0, after = 0, body = "";
    for (const { mark, text } of hunk) {
      if (mark !== "+") before++;
      if (mark !== "-") after++;
      body += `${mark}${text}\n`;
    }
    patch += `@@ -${hunk[0].x + 1},${before} +${hunk[0].y + 1},${after} @@\n${body}`;
  }
  return patch;
}

function parsePatch(text) {
  const hunks = [];
  for (const line of text.split("\n").slice(2, -1)) {
    if (line.startsWith("@@ -")) {
      hunks.push({ start: parseInt(line.slice(4), 10) - 1, before: [], after: [] });
      continue;
    }
    const hunk = hunks[hunks.length - 1], rest = line.slice(1);
    if (line[0] !== "+") hunk.before.push(rest);
    if (line[0] !== "-") hunk.after.push(rest);
  }
  return hunks;
}

function applyPatch(lines, hunks) {
  const patched = [];
  let done = 0;
  for (const { start, before, after } of hunks) {
    if (!before.every((line, i) => line === lines[start + i])) return null;
    patched.push(...lines.slice(done, start), ...after);
    done = start + before.length;
  }
  return patched.concat(lines.slice(done));
}

const names = ["count", "total", "index", "buffer", "result", "limit", "offset", "node"];

function newLine() {
  const pick = random(10), name = names[random(8)], amount = random(100);
  switch (pick) {
    case 0: return "";
    case 1: return "}";
    case 2: return `    return ${name};`;
    case 3: return `    if (${name} > ${amount}) {`;
    case 4: return `int update_${name}(int step${amount}) {`;
    default: return `    ${name} = ${name} + ${amount};`;
  }
}

function revise(lines) {
  for (let edits = random(24); edits >= 0; edits--) {
    const size = lines.length, at = random(size - 4), dropped = random(4) + (size > 400 ? 1 : 0), written = [];
    for (let added = random(4) + (size < 400 ? 1 : 0); added > 0; added--) written.push(newLine());
    lines.splice(at, dropped, ...written);
  }
}

function commit(oldText, newText, number) {
  const before = oldText.split("\n"), after = newText.split("\n");
  const patch = format("main.c", group(compare(before, after))), patched = applyPatch(before, parsePatch(patch));
  if (patched?.length !== after.length || !patched.every((line, i) => line === after[i])) throw new Error("broken patch");
  mix(patch.length);
  if (number % 16 === 0) for (let i = 0; i < patch.length; i++) mix(patch.charCodeAt(i));
}

const working = Array.from({ length: 400 }, newLine);
let head = working.join("\n");
for (let commits = 1, n = Number(process.env.N ?? 40); commits <= n; commits++) {
  revise(working);
  const saved = working.join("\n");
  commit(head, saved, commits);
  head = saved;
}
console.log(String(checksum));
