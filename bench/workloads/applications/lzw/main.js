// An archiver that stores N documents. Each is compressed by LZW, with a table of phrases that starts
// afresh when it is full, packed into bytes as codes of growing width, and then read back and compared.
let seed = 29;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const CLEAR = 128, TABLE_SIZE = 4096;
const alphabet = Array.from({ length: CLEAR }, (_, code) => String.fromCharCode(code));
const newTable = () => new Map(alphabet.map((character, code) => [character, code]));

function compress(text) {
  const codes = [];
  let table = newTable(), next = CLEAR + 1, phrase = "";
  for (let at = 0; at < text.length; at++) {
    const longer = phrase + text[at];
    if (table.has(longer)) {
      phrase = longer;
      continue;
    }
    codes.push(table.get(phrase));
    phrase = text[at];
    table.set(longer, next++);
    if (next < TABLE_SIZE) continue;
    codes.push(CLEAR);
    table = newTable();
    next = CLEAR + 1;
  }
  if (phrase !== "") codes.push(table.get(phrase));
  return codes;
}

function expand(codes) {
  const phrases = [...alphabet, ""];
  let previous = null, text = "";
  for (const code of codes) {
    if (code === CLEAR) {
      phrases.length = CLEAR + 1;
      previous = null;
      continue;
    }
    if (code >= phrases.length && previous === null) return null;
    const phrase = code < phrases.length ? phrases[code] : previous + previous[0];
    text += phrase;
    if (previous !== null) phrases.push(previous + phrase[0]);
    previous = phrase;
  }
  return text;
}

// A code is as wide as the largest that the table could then hold.
class Width {
  bits = 8;
  next = CLEAR + 1;

  widen(code) {
    if (code === CLEAR) {
      this.bits = 8;
      this.next = CLEAR + 1;
    } else if (++this.next > 1 << this.bits) this.bits++;
  }
}

function pack(codes) {
  const bytes = new Uint8Array(2 * codes.length + 1), width = new Width();
  let count = 0, pending = 0, held = 0;
  for (const code of codes) {
    pending |= code << held;
    for (held += width.bits; held >= 8; held -= 8) {
      bytes[count++] = pending;
      pending >>= 8;
    }
    width.widen(code);
  }
  if (held > 0) bytes[count++] = pending;
  return bytes.subarray(0, count);
}

function unpack(bytes) {
  const codes = [], width = new Width();
  let pending = 0, held = 0;
  for (let i = 0; i < bytes.length; i++) {
    pending |= bytes[i] << held;
    if ((held += 8) < width.bits) continue;
    const code = pending & ((1 << width.bits) - 1);
    codes.push(code);
    pending >>= width.bits;
    held -= width.bits;
    width.widen(code);
  }
  return codes;
}

function adler(bytes) {
  let low = 1, high = 0;
  for (let i = 0; i < bytes.length; i++) {
    if ((low += bytes[i]) >= 65521) low -= 65521;
    if ((high += low) >= 65521) high -= 65521;
  }
  return high * 65536 + low;
}

function store(name, text) {
  const bytes = pack(compress(text));
  return { name, size: text.length, sum: adler(bytes), bytes };
}

const extract = ({ bytes, sum }) => (adler(bytes) === sum ? expand(unpack(bytes)) : null);

const words = ["the", "of", "and", "a", "river", "stone", "market", "winter", "quietly", "returned", "between", "lamp"];
const levels = ["INFO", "INFO", "DEBUG", "WARN"], kinds = ["prose", "log", "table"];

function makeDocument(kind, lines) {
  let text = "";
  for (let line = 1; line <= lines; line++) {
    const one = words[random(12)], other = words[random(12)], amount = random(1000), level = levels[random(4)];
    if (kind === "prose") text += `Then ${one} ${other} came to ${one}, and so did ${other}. `;
    if (kind === "log") text += `12:00:${line} ${level} /${one}/${other} took ${amount} ms\n`;
    if (kind === "table") text += `${line},${one},${other},${amount},,,0\n`;
  }
  return text;
}

for (let stored = 1, n = Number(process.env.N ?? 4); stored <= n; stored++) {
  const text = makeDocument(kinds[random(3)], 100 + random(900)), member = store(`document-${stored}`, text);
  if (extract(member) !== text) throw new Error(`${member.name} is corrupt`);
  mix(member.size + member.bytes.length + member.sum);
}
console.log(String(checksum));
