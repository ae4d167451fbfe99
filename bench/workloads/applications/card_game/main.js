// N rounds of a trick-taking game with bids and trumps, for four players drawn from a club.
let seed = 1789;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const suits = ["clubs", "diamonds", "hearts", "spades"], contracts = [...suits, "none"];
const ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king", "ace"];
const club = [
  { name: "Ada", style: "bold" }, { name: "Bruno", style: "careful" }, { name: "Chen", style: "careful" },
  { name: "Dara", style: "wild" }, { name: "Emil", style: "bold" }, { name: "Farah", style: "careful" },
  { name: "Gus", style: "wild" },
];
const power = new Map(ranks.map((rank, place) => [rank, place + 2]));
const deck = ranks.flatMap((rank) => suits.map((suit) => ({ suit, rank })));
const scores = new Map(), winningCards = new Map();
let seats, trump, broken;

// Takes `count` things out of `from`, at random.
function draw(from, count) {
  const drawn = [];
  while (drawn.length < count) drawn.push(from.splice(random(from.length), 1)[0]);
  return drawn;
}

function bid(hand, style) {
  let points = 0;
  for (const card of hand) {
    if (card.rank === "ace") points += 4;
    else if (card.rank === "king") points += 3;
    else if (card.rank === "queen") points += 2;
    else if (card.rank === "jack") points++;
    if (card.suit === trump) points++;
  }
  if (style === "bold") points += 2;
  if (style === "careful" && points > 0) points--;
  return Math.floor(points / 4);
}

function deal() {
  const stock = [...deck];
  seats = draw([...club], 4).map(({ name, style }) => {
    const hand = draw(stock, 13);
    return { name, style, hand, bid: bid(hand, style), tricks: 0, penalty: 0 };
  });
}

function beats(card, best) {
  if (best === null) return true;
  return card.suit === best.suit ? power.get(card.rank) > power.get(best.rank) : card.suit === trump;
}

// The places in the hand of the cards that may be played.
function legal(hand, led) {
  const allowed = [];
  for (let at = 0; at < hand.length; at++) {
    if (led === null ? broken || hand[at].suit !== trump : hand[at].suit === led) allowed.push(at);
  }
  return allowed.length > 0 ? allowed : hand.map((_, at) => at);
}

function choose(seat, led, best) {
  const places = legal(seat.hand, led);
  if (seat.style === "wild") return places[random(places.length)];
  const wantsTrick = seat.tricks < seat.bid;
  let chosen = -1, top = -Infinity;
  for (const at of places) {
    const card = seat.hand[at], wins = beats(card, best);
    const height = power.get(card.rank) + (card.suit === trump ? 13 : 0);
    let merit = -height;
    if (wantsTrick && wins) merit = seat.style === "bold" || led === null ? 100 + height : 100 - height;
    if (!wantsTrick && !wins) merit = 100 + height;
    if (merit > top) {
      top = merit;
      chosen = at;
    }
  }
  return chosen;
}

function playTrick(leader) {
  let led = null, best = null, winner = leader, penalty = 0;
  for (let offset = 0; offset < 4; offset++) {
    const turn = (leader + offset) % 4, seat = seats[turn];
    const [card] = seat.hand.splice(choose(seat, led, best), 1);
    led ??= card.suit;
    if (card.suit === trump) broken = true;
    if (card.suit === "spades" && card.rank === "queen") penalty += 5;
    if (card.suit === "hearts" && trump === "none") penalty++;
    if (beats(card, best)) {
      best = card;
      winner = turn;
    }
  }
  seats[winner].tricks++;
  seats[winner].penalty += penalty;
  const title = `${best.rank} of ${best.suit}`;
  winningCards.set(title, (winningCards.get(title) ?? 0) + 1);
  return winner;
}

function score(seat) {
  let row = scores.get(seat.name), gain;
  if (!row) scores.set(seat.name, (row = { points: 0, made: 0, overBid: 0, short: 0 }));
  if (seat.tricks > seat.bid) {
    gain = seat.bid * 10 - (seat.tricks - seat.bid) * 2;
    row.overBid++;
  } else if (seat.tricks < seat.bid) {
    gain = (seat.tricks - seat.bid) * 10;
    row.short++;
  } else {
    gain = 20 + seat.bid * 10;
    row.made++;
  }
  row.points += gain - seat.penalty;
  mix(gain + 1000);
}

for (let played = 0, n = Number(process.env.N ?? 100); played < n; played++) {
  trump = contracts[random(5)];
  broken = false;
  deal();
  let leader = 0;
  while (seats[0].hand.length > 0) leader = playTrick(leader);
  seats.forEach(score);
}
for (const row of scores.values()) for (const figure of Object.values(row)) mix(Math.abs(figure));
for (const times of winningCards.values()) mix(times);
console.log(String(checksum));
