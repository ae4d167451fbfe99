// A chat server that takes N lines from its clients, in batches of events. Users sign in, join and leave
// rooms, talk and quit. What each is sent waits in its outbox, which is flushed after the batch.
let seed = 37;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const users = new Map(), nicks = new Map(), rooms = new Map(), wanted = Number(process.env.N ?? 6000);
let waiting = [], received = 0, flushes = 0;

function send(user, line) {
  if (user.outbox === "") waiting.push(user.peer);
  user.outbox += `${line}\n`;
}

const reply = (user, code, text) => send(user, `:server ${code} ${user.nick ?? "*"} ${text}`);

function broadcast(room, line, except = null) {
  for (const member of room.members) if (member !== except) send(member, line);
}

function flush() {
  flushes++;
  for (const peer of waiting) {
    const user = users.get(peer);
    if (!user) continue;
    mix(user.outbox.length);
    if (flushes % 64 === 0) for (let i = 0; i < user.outbox.length; i++) mix(user.outbox.charCodeAt(i));
    user.outbox = "";
  }
  waiting = [];
}

function nick(user, target) {
  if (nicks.has(target)) return reply(user, 433, `${target} :Nickname is in use`);
  const old = user.nick;
  nicks.delete(old);
  for (const name of user.rooms) broadcast(rooms.get(name), `:${old} NICK ${target}`);
  nicks.set((user.nick = target), user);
  if (old === null) reply(user, 100, ":Welcome");
}

function names(user, target) {
  const listed = rooms.get(target)?.members.map((member) => member.nick) ?? [];
  reply(user, 353, `${target} :${listed.sort().join(" ")}`);
}

function enter(user, target) {
  if (target[0] !== "#") return reply(user, 403, `${target} :No such room`);
  if (user.rooms.length === 4) return reply(user, 405, `${target} :Too many rooms`);
  if (user.rooms.includes(target)) return;
  let room = rooms.get(target);
  if (!room) rooms.set(target, (room = { members: [], history: [], topic: null }));
  room.members.push(user);
  user.rooms.push(target);
  broadcast(room, `:${user.nick} JOIN ${target}`);
  if (room.topic !== null) reply(user, 332, `${target} :${room.topic}`);
  for (const line of room.history) send(user, line);
  names(user, target);
}

function leave(user, target, text) {
  const place = user.rooms.indexOf(target);
  if (place < 0) return reply(user, 442, `${target} :You are not in that room`);
  const room = rooms.get(target);
  broadcast(room, `:${user.nick} PART ${target} :${text}`);
  user.rooms.splice(place, 1);
  room.members.splice(room.members.indexOf(user), 1);
  if (room.members.length === 0) rooms.delete(target);
}

function say(user, target, text) {
  const line = `:${user.nick} PRIVMSG ${target} :${text}`;
  if (target[0] !== "#") {
    const other = nicks.get(target);
    if (!other) return reply(user, 401, `${target} :No such nick`);
    send(other, line);
    if (other.away !== null) reply(user, 301, `${target} :${other.away}`);
    return;
  }
  if (!user.rooms.includes(target)) return reply(user, 404, `${target} :Cannot send to room`);
  const room = rooms.get(target);
  if (room.history.push(line) > 5) room.history.shift();
  broadcast(room, line, user);
}

function topic(user, target, text) {
  const room = rooms.get(target);
  if (!room) return reply(user, 403, `${target} :No such room`);
  room.topic = text;
  broadcast(room, `:${user.nick} TOPIC ${target} :${text}`);
}

function away(user, text) { user.away = text || null; }

function quit(user) {
  while (user.rooms.length > 0) leave(user, user.rooms[0], "quit");
  nicks.delete(user.nick);
  users.delete(user.peer);
}

// A line is a verb, perhaps a target, and perhaps a text after a colon.
function interpret(user, line) {
  const colon = line.indexOf(" :"), text = colon < 0 ? "" : line.slice(colon + 2);
  const [word, target] = (colon < 0 ? line : line.slice(0, colon)).split(" "), verb = word.toUpperCase();
  if (verb === "PING") return send(user, `PONG :${text}`);
  if (verb === "NICK") return nick(user, target);
  if (user.nick === null) return reply(user, 451, ":You have not registered");
  switch (verb) {
    case "JOIN": return enter(user, target);
    case "PART": return leave(user, target, text);
    case "PRIVMSG": return say(user, target, text);
    case "TOPIC": return topic(user, target, text);
    case "NAMES": return names(user, target);
    case "AWAY": return away(user, text);
    case "QUIT": return quit(user);
    default: return reply(user, 421, `${verb} :Unknown command`);
  }
}

const remarks = ["hello everyone", "did the build pass?", "lunch in ten minutes", "see the notes from yesterday's meeting", "ok"];

function compose(pick, room, remark, other) {
  if (pick === 0) return "QUIT";
  if (pick === 1) return `AWAY :${remark}`;
  if (pick === 2) return "AWAY";
  if (pick === 3) return `TOPIC ${room} :${remark}`;
  if (pick === 4) return "DANCE";
  if (pick === 5) return "JOIN lobby";
  if (pick < 8) return `NAMES ${room}`;
  if (pick < 11) return `PING :${other}`;
  if (pick < 17) return `NICK guest${other}`;
  if (pick < 22) return `PART ${room} :bye`;
  if (pick < 40) return `JOIN ${room}`;
  if (pick < 50) return `privmsg guest${other} :${remark}`;
  return `PRIVMSG ${room} :${remark}`;
}

function listen() {
  const batch = [];
  for (; received < wanted && batch.length < 16; received++) {
    const who = random(300), pick = random(100), which = random(5), other = random(600);
    const line = compose(pick, `#room${(who + 7 * which) % 90}`, remarks[which], other);
    batch.push({ peer: `10.0.0.1:${40000 + who}`, line });
  }
  setImmediate(onLines, batch);
}

function onLines(batch) {
  for (const { peer, line } of batch) {
    let user = users.get(peer);
    if (!user) users.set(peer, (user = { peer, nick: null, away: null, rooms: [], outbox: "" }));
    interpret(user, line);
  }
  flush();
  if (received < wanted) listen();
  else console.log(String(checksum));
}

listen();
