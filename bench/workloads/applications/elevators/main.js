// A discrete-event simulation of a bank of elevators that serves N riders.
let seed = 20270103;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const FLOORS = 24, CARS = 6, CAPACITY = 8;
const floors = Array.from({ length: FLOORS }, () => ({ waiting: [], calls: 0 }));
const cars = Array.from({ length: CARS }, (_, id) => (
  { id, level: id * 4, state: "idle", heading: null, stops: [], riders: [], travelled: 0, openings: 0 }));
const agenda = [], stats = { served: 0, waited: 0, rode: 0, longest: 0 };
let now = 0, nextRider = 0, ridersLeft = Number(process.env.N ?? 1000);

// Events that are due together keep the order in which they were scheduled.
function schedule(delay, action, car = null) {
  const due = now + delay;
  let at = 0;
  while (at < agenda.length && agenda[at].due <= due) at++;
  agenda.splice(at, 0, { due, action, car });
}

function costOf(car, level, heading) {
  let cost = Math.abs(car.level - level);
  if (car.heading === "up" && level < car.level) cost += 20;
  if (car.heading === "down" && level > car.level) cost += 20;
  if (car.heading !== null && car.heading !== heading) cost += 8;
  return cost + car.stops.length * 3;
}

function addStop(car, level) {
  if (!car.stops.includes(level)) car.stops.push(level);
}

// Sends the cheapest car, other than `except`, to a floor.
function call(level, heading, except = null) {
  let best = null, bestCost = Infinity;
  for (const car of cars) {
    if (car === except) continue;
    const cost = costOf(car, level, heading);
    if (cost < bestCost) {
      best = car;
      bestCost = cost;
    }
  }
  addStop(best, level);
  if (best.state !== "idle") return;
  best.state = "moving";
  schedule(1, decide, best);
}

function riderAppears() {
  const trip = random(10);
  let origin = random(FLOORS - 1) + 1, target = random(FLOORS - 1) + 1;
  if (trip < 3) origin = 0;
  if (trip > 6 || target === origin) target = 0;
  const heading = target < origin ? "down" : "up", kind = trip === 2 ? "visitor" : trip === 5 ? "porter" : "staff";
  floors[origin].waiting.push({ id: nextRider++, kind, target, heading, appeared: now, boarded: 0 });
  floors[origin].calls++;
  call(origin, heading);
  if (--ridersLeft > 0) schedule(random(14) + 1, riderAppears);
}

const doorTime = (rider) => (rider.kind === "visitor" ? 2 : rider.kind === "porter" ? 4 : 1);

function finish(rider, car) {
  const wait = rider.boarded - rider.appeared;
  stats.served++;
  stats.waited += wait;
  stats.rode += now - rider.boarded;
  stats.longest = Math.max(stats.longest, wait);
  mix(rider.id + wait * 7 + car.id);
}

function openDoors(car) {
  const { waiting } = floors[car.level], aboard = [];
  let pause = 3;
  for (const rider of car.riders) {
    if (rider.target !== car.level) aboard.push(rider);
    else {
      finish(rider, car);
      pause += doorTime(rider);
    }
  }
  car.riders = aboard;
  car.stops = car.stops.filter((stop) => stop !== car.level);
  car.state = "open";
  car.openings++;
  while (waiting.length > 0 && aboard.length < CAPACITY) {
    const rider = waiting.shift();
    rider.boarded = now;
    aboard.push(rider);
    addStop(car, rider.target);
    pause += doorTime(rider);
  }
  schedule(pause, decide, car);
  if (waiting.length > 0) call(car.level, waiting[0].heading, car);
}

function steer(car) {
  const above = car.stops.some((stop) => stop > car.level), below = car.stops.some((stop) => stop < car.level);
  if (below && (!above || car.heading === "down")) car.heading = "down";
  else car.heading = above ? "up" : null;
}

function decide(car) {
  if (car.stops.includes(car.level)) {
    schedule(1, openDoors, car);
    return;
  }
  steer(car);
  if (car.heading === null) {
    car.state = "idle";
    return;
  }
  car.state = "moving";
  car.level += car.heading === "down" ? -1 : 1;
  car.travelled++;
  schedule(2, decide, car);
}

schedule(0, riderAppears);
while (agenda.length > 0) {
  const { due, action, car } = agenda.shift();
  now = due;
  action(car);
}
for (const car of cars) mix(car.travelled + car.openings);
for (const floor of floors) mix(floor.calls);
for (const figure of Object.values(stats)) mix(figure);
console.log(String(checksum));
