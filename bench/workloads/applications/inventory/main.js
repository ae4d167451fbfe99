// A warehouse that takes N commands. Each is carried out, or refused with a reason.
let seed = 20240611;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const PRODUCTS = 200, MAX_OPEN_ORDERS = 150;
const stock = new Map(), orders = new Map();
let nextId = 1, cash = 0;

function receiveStock({ sku, quantity }) {
  const item = stock.get(sku);
  if (!item) return "unknown product";
  if (item.onHand + quantity > 120) return "shelf full";
  item.onHand += quantity;
  return null;
}

function changePrice({ sku, price }) {
  const item = stock.get(sku);
  if (!item) return "unknown product";
  if (price * 3 < item.price) return "discount too deep";
  item.price = price;
  return null;
}

function placeOrder({ lines, delivery }) {
  if (orders.size >= MAX_OPEN_ORDERS) return "too many open orders";
  const held = [];
  let total = 0;
  for (const { sku, quantity } of lines) {
    const item = stock.get(sku);
    if (!item || item.onHand - item.reserved < quantity) {
      release(held);
      return item ? "out of stock" : "unknown product";
    }
    item.reserved += quantity;
    held.push({ item, quantity });
    total += item.price * quantity;
  }
  const postage = delivery === "express" ? 1295 : total >= 20000 ? 0 : 495;
  orders.set(`order-${nextId++}`, { lines: held, total: total + postage, status: "placed", fee: 0 });
  return null;
}

function release(lines) {
  for (const { item, quantity } of lines) item.reserved -= quantity;
}

function payOrder({ id, method }) {
  const order = orders.get(id);
  if (!order) return "unknown order";
  if (order.status !== "placed") return "already paid";
  order.status = "paid";
  order.fee = method === "card" ? 30 : 0;
  cash += order.total - order.fee;
  return null;
}

function shipOrder({ id }) {
  const order = orders.get(id);
  if (!order) return "unknown order";
  if (order.status !== "paid") return "not paid";
  release(order.lines);
  for (const { item, quantity } of order.lines) {
    item.onHand -= quantity;
    item.sold += quantity;
  }
  orders.delete(id);
  return null;
}

function cancelOrder({ id }) {
  const order = orders.get(id);
  if (!order) return "unknown order";
  if (order.status === "paid") cash -= order.total - order.fee;
  release(order.lines);
  orders.delete(id);
  return null;
}

// Answers the reason for a refusal, or null.
function carryOut(command) {
  switch (command.type) {
    case "receive": return receiveStock(command);
    case "reprice": return changePrice(command);
    case "place": return placeOrder(command);
    case "pay": return payOrder(command);
    case "ship": return shipOrder(command);
    case "cancel": return cancelOrder(command);
    default: return "unknown command";
  }
}

function valuation() {
  let worth = cash;
  for (const item of stock.values()) worth += (item.onHand - item.reserved) * item.price + item.sold;
  for (const order of orders.values()) worth += order.total;
  return worth;
}

// A few of the codes name no product.
const randomSku = () => `SKU-${random(PRODUCTS + 4)}`;

function nextCommand() {
  const roll = random(100);
  if (roll < 20) return { type: "receive", sku: randomSku(), quantity: random(12) + 1 };
  if (roll < 25) return { type: "reprice", sku: randomSku(), price: random(5000) + 100 };
  if (roll < 45) {
    const lines = [];
    for (let left = random(4) + 1; left > 0; left--) lines.push({ sku: randomSku(), quantity: random(6) + 1 });
    return { type: "place", lines, delivery: roll < 29 ? "express" : "standard" };
  }
  // The rest are about the oldest open order, or a recent one.
  const back = random(40), id = back < 16 && orders.size > 0 ? orders.keys().next().value : `order-${nextId - back}`;
  if (roll < 70) return { type: "pay", id, method: roll < 60 ? "card" : "transfer" };
  return { type: roll < 95 ? "ship" : "cancel", id };
}

for (let i = 0; i < PRODUCTS; i++) stock.set(`SKU-${i}`, { onHand: 30, reserved: 0, sold: 0, price: random(5000) + 100 });
const refusals = new Map();
for (let step = 1, n = Number(process.env.N ?? 1000); step <= n; step++) {
  const reason = carryOut(nextCommand());
  if (reason !== null) refusals.set(reason, (refusals.get(reason) ?? 0) + 1);
  if (step % 500 === 0 || step === n) mix(valuation());
}
for (const [reason, times] of refusals) checksum += times * reason.length;
console.log(String(checksum));
