// The DeltaBlue incremental constraint solver, on N chains and N projections. A smaller strength is stronger.
let seed = 4711;
const random = (below) => ((seed = (seed * 48271) % 2147483647) % below) | 0;
let checksum = 0;
const mix = (value) => { checksum = (checksum * 31 + value) % 1000000007; };

const REQUIRED = 0, PREFERRED = 2, STRONG_DEFAULT = 3, NORMAL = 4, WEAKEST = 6;
let currentMark = 0;

const newVariable = (value) => ({ value, constraints: [], determinedBy: null, mark: 0, walk: WEAKEST, stay: true });

// A constraint is satisfied when it has an output.
function chooseMethod(c, mark) {
  const a = c.first, b = c.second, backward = a.mark !== mark && c.strength < a.walk;
  c.input = c.output = null;
  if (b && b.mark !== mark && c.strength < b.walk && !(backward && a.walk > b.walk)) {
    c.input = a;
    c.output = b;
  } else if (backward) {
    c.input = b;
    c.output = a;
  }
}

function execute(c) {
  if (c.kind === "stay" || c.kind === "edit") return;
  const value = c.input.value;
  if (c.kind === "equal") c.output.value = value;
  else if (c.output === c.second) c.output.value = value * c.scale.value + c.offset.value;
  else c.output.value = (value - c.offset.value) / c.scale.value;
}

function recalculate(c) {
  let stay = c.input ? c.input.stay : c.kind !== "edit";
  if (c.kind === "scale") stay &&= c.scale.stay && c.offset.stay;
  c.output.walk = c.input ? Math.max(c.strength, c.input.walk) : c.strength;
  c.output.stay = stay;
  if (stay) execute(c);
}

function pushConsumers(v, todo) {
  for (const other of v.constraints) if (other !== v.determinedBy && other.output) todo.push(other);
}

function addPropagate(start, mark) {
  const todo = [start];
  while (todo.length > 0) {
    const c = todo.pop();
    if (c.output.mark === mark) throw new Error("cycle");
    recalculate(c);
    pushConsumers(c.output, todo);
  }
}

function satisfy(c, mark) {
  chooseMethod(c, mark);
  const output = c.output;
  if (!output) {
    if (c.strength === REQUIRED) throw new Error("a required constraint is unsatisfied");
    return null;
  }
  if (c.input) c.input.mark = mark;
  if (c.kind === "scale") c.scale.mark = c.offset.mark = mark;
  const overridden = output.determinedBy;
  if (overridden) overridden.output = null;
  output.determinedBy = c;
  addPropagate(c, mark);
  output.mark = mark;
  return overridden;
}

function incrementalAdd(c) {
  currentMark++;
  while (c) c = satisfy(c, currentMark);
}

function addConstraint(kind, strength, first, second = null, scale = null, offset = null) {
  const c = { kind, strength, first, second, scale, offset, input: null, output: null };
  for (const v of [first, second, scale, offset]) v?.constraints.push(c);
  incrementalAdd(c);
  return c;
}

function removePropagate(start) {
  start.determinedBy = null;
  start.walk = WEAKEST;
  start.stay = true;
  const unsatisfied = [], todo = [start];
  while (todo.length > 0) {
    const v = todo.pop();
    for (const c of v.constraints) {
      if (!c.output) unsatisfied.push(c);
      else if (c !== v.determinedBy) {
        recalculate(c);
        todo.push(c.output);
      }
    }
  }
  return unsatisfied;
}

function removeConstraint(c) {
  const output = c.output;
  c.output = null;
  for (const v of [c.first, c.second, c.scale, c.offset]) v?.constraints.splice(v.constraints.indexOf(c), 1);
  if (!output) return;
  const unsatisfied = removePropagate(output);
  for (let strength = REQUIRED; strength <= WEAKEST; strength++) {
    for (const other of unsatisfied) if (other.strength === strength && !other.output) incrementalAdd(other);
  }
}

function makePlan(edit) {
  const mark = ++currentMark, steps = [], todo = edit.output ? [edit] : [];
  while (todo.length > 0) {
    const c = todo.pop(), source = c.input;
    if (c.output.mark === mark) continue;
    if (source && source.mark !== mark && !source.stay && source.determinedBy) continue;
    steps.push(c);
    c.output.mark = mark;
    pushConsumers(c.output, todo);
  }
  return steps;
}

// Gives a variable several values in turn, and notes what `watched` becomes.
function drag(v, watched, times) {
  const edit = addConstraint("edit", PREFERRED, v), plan = makePlan(edit);
  for (let turn = 0; turn < times; turn++) {
    v.value = random(500) + 1;
    for (const step of plan) execute(step);
    mix(Math.floor(Math.abs(watched.value)));
  }
  removeConstraint(edit);
}

function chain(links) {
  const head = newVariable(0);
  let last = head;
  for (let i = 0; i < links; i++) {
    const next = newVariable(0);
    addConstraint("equal", REQUIRED, last, next);
    last = next;
  }
  addConstraint("stay", STRONG_DEFAULT, last);
  drag(head, last, 20);
}

function projection(points) {
  const scale = newVariable(10), offset = newVariable(1000), images = [];
  let source, image;
  for (let i = 0; i < points; i++) {
    source = newVariable(i);
    image = newVariable(i);
    images.push(image);
    addConstraint("stay", NORMAL, source);
    addConstraint("scale", REQUIRED, source, image, scale, offset);
  }
  drag(source, image, 5);
  drag(image, source, 5);
  drag(scale, images[1], 5);
  drag(offset, images[2], 5);
}

for (let round = 0, n = Number(process.env.N ?? 20); round < n; round++) {
  const extra = random(40);
  chain(30 + extra);
  projection(10 + extra);
  mix(currentMark);
}
console.log(String(checksum));
