// A small Lisp that runs N programs. Symbols are strings, forms are arrays, lists are chains of pairs
// that end in null, and a scope is a chain of bindings. Tail calls loop inside `evaluate`.
let seed = 20240611;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const prelude = [
  "(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))",
  "(define gcd (lambda (a b) (if (= b 0) a (gcd b (mod a b)))))",
  "(define range (lambda (a b) (if (< a b) (cons a (range (+ a 1) b)) (quote ()))))",
  "(define map (lambda (f xs) (if (null? xs) xs (cons (f (car xs)) (map f (cdr xs))))))",
  "(define fold (lambda (f acc xs) (if (null? xs) acc (fold f (f acc (car xs)) (cdr xs)))))",
  "(define insert (lambda (x xs) (cond ((null? xs) (list x)) ((< x (car xs)) (cons x xs)) (else (cons (car xs) (insert x (cdr xs)))))))",
  "(define sort (lambda (xs) (fold (lambda (acc x) (insert x acc)) (quote ()) xs)))",
  "(define adder (lambda (n) (lambda (x) (+ x n))))",
  "(define compose (lambda (f g) (lambda (x) (f (g x)))))",
  "(define collatz (lambda (n steps) (cond ((= n 1) steps) ((= (mod n 2) 0) (collatz (/ n 2) (+ steps 1))) (else (collatz (+ (* n 3) 1) (+ steps 1))))))",
  "(define total 0)",
];

class LispError extends Error {}
const fail = (reason) => { throw new LispError(reason); };

class Pair {
  constructor(car, cdr) {
    this.car = car;
    this.cdr = cdr;
  }
}

class Closure {
  constructor(params, body, scope) {
    this.params = params;
    this.body = body;
    this.scope = scope;
  }
}

const toList = (items) => items.reduceRight((rest, item) => new Pair(item, rest), null);
const quoted = (form) => (Array.isArray(form) ? toList(form.map(quoted)) : form);
const number = (value) => (typeof value === "number" ? value : fail("not a number"));
const divisor = (value) => number(value) || fail("division by zero");
const pair = (value) => (value instanceof Pair ? value : fail("not a pair"));

const globals = new Map(Object.entries({
  else: true,
  "+": (args) => number(args[0]) + number(args[1]),
  "-": (args) => number(args[0]) - number(args[1]),
  "*": (args) => number(args[0]) * number(args[1]),
  "/": (args) => Math.floor(number(args[0]) / divisor(args[1])),
  mod: (args) => number(args[0]) % divisor(args[1]),
  "<": (args) => number(args[0]) < number(args[1]),
  "=": (args) => number(args[0]) === number(args[1]),
  list: toList,
  "null?": (args) => args[0] === null,
  cons: (args) => (args[1] === null || args[1] instanceof Pair ? new Pair(args[0], args[1]) : fail("not a list")),
  car: (args) => pair(args[0]).car,
  cdr: (args) => pair(args[0]).cdr,
}));

function tokenise(source) {
  const tokens = [];
  let start = 0;
  for (let at = 0; at <= source.length; at++) {
    const c = at < source.length ? source[at] : " ";
    if (c !== " " && c !== "(" && c !== ")") continue;
    if (at > start) tokens.push(source.slice(start, at));
    if (c !== " ") tokens.push(c);
    start = at + 1;
  }
  return tokens;
}

function read(reader) {
  const token = reader.tokens[reader.at++] ?? fail("unexpected end");
  if (token === ")") fail("unexpected )");
  if (token !== "(") return token[0] >= "0" && token[0] <= "9" ? Number(token) : token;
  const items = [];
  while (reader.tokens[reader.at] !== ")") items.push(read(reader));
  reader.at++;
  return items;
}

function lookUp(name, scope) {
  for (; scope !== null; scope = scope.outer) if (scope.name === name) return scope.value;
  const value = globals.get(name);
  return value === undefined ? fail("unbound symbol") : value;
}

function evaluate(form, scope) {
  for (;;) {
    if (typeof form === "string") return lookUp(form, scope);
    if (!Array.isArray(form)) return form;
    if (form.length === 0) return null;
    switch (form[0]) {
      case "quote": return quoted(form[1]);
      case "lambda": return new Closure(form[1], form[2], scope);
      case "define": {
        const value = evaluate(form[2], scope);
        globals.set(form[1], value);
        return value;
      }
      case "if":
        form = evaluate(form[1], scope) === false ? form[3] : form[2];
        continue;
      case "cond": {
        let at = 1;
        while (at < form.length && evaluate(form[at][0], scope) === false) at++;
        form = at < form.length ? form[at][1] : null;
        continue;
      }
      case "let": {
        let inner = scope;
        for (const [name, bound] of form[1]) inner = { name, value: evaluate(bound, scope), outer: inner };
        scope = inner;
        form = form[2];
        continue;
      }
    }
    const callee = evaluate(form[0], scope), args = [];
    for (let i = 1; i < form.length; i++) args.push(evaluate(form[i], scope));
    if (typeof callee === "function") return callee(args);
    if (!(callee instanceof Closure)) fail("not a function");
    if (args.length < callee.params.length) fail("too few arguments");
    scope = callee.scope;
    for (let i = 0; i < callee.params.length; i++) scope = { name: callee.params[i], value: args[i], outer: scope };
    form = callee.body;
  }
}

const interpret = (source) => evaluate(read({ tokens: tokenise(source), at: 0 }), null);

function makeProgram() {
  const kind = random(8), x = random(1000), y = random(1000), n = random(12);
  switch (kind) {
    case 0: return `(fib ${n})`;
    case 1: return `(gcd (* ${x} ${n}) (+ ${y} 12))`;
    case 2: return `(fold + 0 (map (lambda (v) (* v (+ v ${x}))) (range 0 (+ ${n} 8))))`;
    case 3: return `(sort (map (lambda (v) (mod (* v ${x}) 101)) (range 1 (+ ${n} 4))))`;
    case 4: return `(let ((f (compose (adder ${x}) (adder ${y}))) (xs (range 0 ${n}))) (map f xs))`;
    case 5: return `(collatz (+ ${x} 1) 0)`;
    case 6: return `(let ((a ${x}) (b ${y})) (/ (* a b) (car (range (mod a 5) ${n}))))`;
    default: return `(define total (mod (+ total (* ${x} ${y})) 9973))`;
  }
}

prelude.forEach(interpret);
for (let step = 0, n = Number(process.env.N ?? 100); step < n; step++) {
  try {
    const result = interpret(makeProgram());
    if (typeof result === "number") mix(result);
    else for (let rest = result; rest !== null; rest = rest.cdr) mix(rest.car);
  } catch (error) {
    if (!(error instanceof LispError)) throw error;
    mix(error.message.length);
  }
}
console.log(String(checksum));
