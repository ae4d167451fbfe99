// Validates N generated orders against a schema, and tallies the paths of the errors.
let seed = 90210;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const definitions = {
  address: {
    type: "object",
    required: ["street", "city", "zip"],
    closed: true,
    properties: {
      street: { type: "string", minLength: 5, maxLength: 16 },
      city: { type: "string", oneOf: ["Oslo", "Lima", "Quito", "Hanoi", "Accra"] },
      zip: { type: "string", format: "digits", minLength: 5, maxLength: 5 },
    },
  },
  item: {
    type: "object",
    required: ["sku", "quantity", "price"],
    properties: {
      sku: { type: "string", prefix: "SKU-" },
      quantity: { type: "integer", minimum: 1, maximum: 20 },
      price: { type: "number", minimum: 1 },
      parts: { type: "array", maxItems: 2, items: { ref: "item" } },
    },
  },
};
const orderSchema = {
  type: "object",
  required: ["id", "status", "customer", "items"],
  closed: true,
  properties: {
    id: { type: "integer", minimum: 0 },
    status: { type: "string", oneOf: ["new", "paid", "shipped", "returned"] },
    gift: { type: "boolean" },
    note: { anyOf: [{ type: "null" }, { type: "string", maxLength: 12 }] },
    customer: {
      type: "object",
      required: ["email", "address"],
      properties: {
        email: { type: "string", format: "email" },
        address: { ref: "address" },
      },
    },
    items: { type: "array", minItems: 1, items: { ref: "item" } },
  },
};
const cities = ["Oslo", "Lima", "Quito", "Hanoi", "Accra", "Oslo", "Lima", "Atlantis"];
const statuses = ["new", "paid", "shipped", "returned", "new", "paid", "shipped", "lost"];
const words = ["elm", "harbour", "mill", "station", "cathedral", "oak"];

function makeItems(count, depth) {
  const items = [];
  while (items.length < count) {
    const flaw = random(30), code = random(9000), item = { sku: `SKU-${code}`, quantity: random(22) };
    if (flaw !== 0) item.price = code / 4;
    if (flaw === 1) item.sku = `OLD-${code}`;
    if (flaw === 2) item.quantity += 0.5;
    if (flaw === 3) item.price = "free";
    if (flaw > 26 && depth < 3) item.parts = makeItems(flaw - 26, depth + 1);
    items.push(item);
  }
  return items;
}

function makeOrder(id) {
  const flaw = random(24), word = words[random(6)], city = random(8), status = statuses[random(8)];
  const zip = random(99000), count = random(7);
  const address = { street: `${city} ${word} road`, city: cities[city], zip: String(zip) };
  if (flaw === 0) address.zip = `N${zip}`;
  if (flaw === 1) address.planet = "Earth";
  const customer = { email: flaw === 2 ? `${word}.example.org` : `${word}${id}@example.org` };
  if (flaw !== 3) customer.address = address;
  const order = { id, status, customer, items: makeItems(count, 0) };
  if (flaw === 4) order.id = `#${id}`;
  if (flaw === 5) order.gift = "yes";
  if (flaw === 6) order.coupon = 10;
  if (flaw === 7) order.note = null;
  if (flaw > 15) {
    order.gift = true;
    order.note = `by the ${word}`;
  }
  return order;
}

function hasType(value, name) {
  switch (name) {
    case "object": return typeof value === "object" && value !== null && !Array.isArray(value);
    case "array": return Array.isArray(value);
    case "null": return value === null;
    case "integer": return Number.isInteger(value);
    default: return typeof value === name;
  }
}

function hasFormat(text, format) {
  let signs = 0;
  for (const ch of text) {
    if (ch === "@") signs++;
    if (format === "digits" && (ch < "0" || ch > "9")) return false;
  }
  return format !== "email" || signs === 1;
}

function checkString(value, schema, path, errors) {
  if (schema.minLength !== undefined && value.length < schema.minLength) errors.push({ path, rule: "min_length" });
  if (schema.maxLength !== undefined && value.length > schema.maxLength) errors.push({ path, rule: "max_length" });
  if (schema.prefix && !value.startsWith(schema.prefix)) errors.push({ path, rule: "prefix" });
  if (schema.oneOf && !schema.oneOf.includes(value)) errors.push({ path, rule: "one_of" });
  if (schema.format && !hasFormat(value, schema.format)) errors.push({ path, rule: "format" });
}

function checkArray(value, schema, path, errors) {
  if (schema.minItems !== undefined && value.length < schema.minItems) errors.push({ path, rule: "min_items" });
  if (schema.maxItems !== undefined && value.length > schema.maxItems) errors.push({ path, rule: "max_items" });
  value.forEach((element, index) => validate(element, schema.items, `${path}/${index}`, errors));
}

function checkObject(value, schema, path, errors) {
  for (const key of schema.required) if (value[key] === undefined) errors.push({ path: `${path}/${key}`, rule: "required" });
  for (const key in value) {
    const property = schema.properties[key];
    if (property) validate(value[key], property, `${path}/${key}`, errors);
    else if (schema.closed) errors.push({ path: `${path}/${key}`, rule: "closed" });
  }
}

function validate(value, schema, path, errors = []) {
  if (schema.ref) schema = definitions[schema.ref];
  if (schema.anyOf) {
    if (!schema.anyOf.some((option) => validate(value, option, path).length === 0)) errors.push({ path, rule: "any_of" });
  } else if (!hasType(value, schema.type)) errors.push({ path, rule: "type" });
  else if (schema.type === "string") checkString(value, schema, path, errors);
  else if (schema.type === "array") checkArray(value, schema, path, errors);
  else if (schema.type === "object") checkObject(value, schema, path, errors);
  else {
    if (schema.minimum !== undefined && value < schema.minimum) errors.push({ path, rule: "minimum" });
    if (schema.maximum !== undefined && value > schema.maximum) errors.push({ path, rule: "maximum" });
  }
  return errors;
}

const tally = new Map();
let valid = 0;
for (let serial = 0, n = Number(process.env.N ?? 1000); serial < n; serial++) {
  const errors = validate(makeOrder(serial), orderSchema, "");
  if (errors.length === 0) valid++;
  for (const { path, rule } of errors) {
    const label = `${path}: ${rule}`;
    tally.set(label, (tally.get(label) ?? 0) + 1);
  }
}
for (const [label, seen] of tally) {
  for (let i = 0; i < label.length; i++) mix(label.charCodeAt(i));
  mix(seen);
}
mix(valid);
console.log(String(checksum));
