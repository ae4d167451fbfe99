package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Packings;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds the guesses to each fast copy. A value is guarded once, where it is defined or where the
 * region is entered. An operation that relies on a guess guards its own operands as well, and the
 * next inference removes those guards that it can prove.
 *
 * <pre>
 *                             %3 = guard[int] i%1 -> b1 else b9
 * %2 = index xs%0, i%1   =>   %4 = in_bounds %3, (length xs%0) -> b2 else b9
 *                             %2 = value_at xs%0, %4
 * </pre>
 */
public final class InsertGuards {
  private static final Guess ANY_INTEGER = Guess.of(Numbers.SAFE);

  private final Function function;
  private final Cfg cfg;
  private final Region region;
  private final Expectations expected;
  private final Packings packings;

  /** Null in the round that leaves Numbers and layouts alone. */
  private final @Nullable Integers integers;

  private final Map<Register, Guess> guesses = new LinkedHashMap<>();
  private final Map<Value, Value> guarded = new HashMap<>();
  private final Map<Edge, Edge> exitsOnEdges = new HashMap<>();
  private final Map<Edge, List<Register>> waitingOnEdges = new HashMap<>();

  private Builder out;
  private @Nullable Edge exit;

  private InsertGuards(Cfg cfg, Region region, Packings packings, boolean onlyShapes) {
    this.packings = packings;
    this.cfg = cfg;
    this.region = region;
    function = cfg.function();
    expected = new Expectations(region, cfg);
    integers = onlyShapes ? null : new Integers(region, expected, packings, cfg);
    out = new Builder(function);
  }

  /**
   * Guesses only at shapes and kinds. Records can then be split first, and each {@code +} become a
   * push, a join or sets.
   */
  public static void onShapes(FunctionContext context) {
    run(context, true);
  }

  public static void onEverything(FunctionContext context) {
    run(context, false);
  }

  private static void run(FunctionContext context, boolean onlyShapes) {
    Packings packings = context.program().ir().packings();
    Cfg cfg = context.cfg();
    List<InsertGuards> regions =
        Region.all(cfg).stream()
            .map(region -> new InsertGuards(cfg, region, packings, onlyShapes))
            .toList();
    regions.forEach(InsertGuards::rewrite);
    if (!onlyShapes || regions.stream().anyMatch(region -> !region.guarded.isEmpty())) {
      context.edgesChanged();
    }
  }

  private void rewrite() {
    var candidates = new LinkedHashSet<>(expected.candidates());
    if (integers != null) {
      candidates.addAll(integers.chosen());
    }
    for (Register candidate : candidates) {
      Guess guess = guessFor(candidate);
      if (guess != null && !guess.holdsFor(candidate.type())) {
        guesses.put(candidate, guess);
      }
    }
    List<Register> outside =
        guesses.keySet().stream().filter(value -> !region.defines(value)).toList();
    Instruction entry = region.entry().last();
    exitsOnEdges.put(entry.next(), entry.exit());
    waitingOnEdges.put(entry.next(), outside);
    region.blocks().forEach(this::rewrite);
  }

  /** Values wait for their guards until there is an exit to take. */
  private void rewrite(Block block) {
    Cfg.Arrival arrival = cfg.onlyArrival(block);
    var waiting = new ArrayList<>(block.parameters());
    exit = arrival == null ? null : exitsOnEdges.get(arrival.edge());
    if (arrival != null) {
      waiting.addAll(waitingOnEdges.getOrDefault(arrival.edge(), List.of()));
    }
    List<Instruction> instructions = List.copyOf(block.instructions());
    block.instructions().clear();
    out = new Builder(function, block);
    for (Instruction instruction : instructions) {
      if (exit != null) {
        waiting.forEach(this::guardDefinition);
        waiting.clear();
      }
      boolean irrevocable = Region.isIrrevocable(instruction);
      List<Edge> edges = List.copyOf(instruction.edges());
      Edge next = instruction.hasExit() || instruction.op() == Op.JUMP ? instruction.next() : null;
      Edge anchor = instruction.op() == Op.ANCHOR ? instruction.exit() : null;
      waiting.addAll(instruction.results());
      place(instruction);
      exit = anchor != null ? anchor : irrevocable ? null : exit;
      if (next != null) {
        waitingOnEdges.put(next, waiting);
      }
      for (Edge edge : exit == null ? List.<Edge>of() : edges) {
        exitsOnEdges.put(edge, exit);
      }
    }
  }

  private void guardDefinition(Register value) {
    Guess guess = guesses.get(value);
    if (guess != null) {
      guarded.put(value, guard(value, guess));
    }
  }

  private @Nullable Guess guessFor(Register value) {
    Instruction definition = value.definition();
    // A parameter's arguments are guarded instead, and an opened container stays as it was.
    if (region.defines(value)
        && (definition == null || Instruction.behind(value, Op.OPEN) != null)) {
      return null;
    }
    int kind = expected.kindOf(value);
    if (integers != null && kind == Kinds.NUMBER && integers.chosen().contains(value)) {
      if (!integers.ingredients(value).isEmpty()) {
        return null;
      }
      return integers.isSeldomNeeded(value) ? Guess.ofKind(kind) : Guess.INTEGER;
    }
    if (kind == 0) {
      return null;
    }
    RecordType record = value.type().likelyRecord();
    if (kind == Kinds.OBJECT && record != null) {
      return Guess.of(record.shape());
    } else if (kind == Kinds.OBJECT && isSeldomException(value.type())) {
      return Guess.NO_EXCEPTION;
    }
    if (integers == null) {
      return kind == Kinds.NUMBER ? null : Guess.ofKind(kind);
    }
    return kind == Kinds.ARRAY ? Guess.of(layoutFor(value)) : Guess.ofKind(kind);
  }

  /**
   * Without the Exception, the records of several shapes may have their fields in the same slots.
   */
  private static boolean isSeldomException(Type type) {
    return !type.isOpaque()
        && type.mayBeException()
        && type.records().stream().anyMatch(record -> !record.isException())
        && type.records().stream()
            .allMatch(
                record ->
                    record.isException()
                        == Shape.EXCEPTION_CLASS.equals(record.shape().className()));
  }

  /** It is {@code NONE} where nothing is to be gained, or known. */
  private Layout layoutFor(Register array) {
    Layout layout =
        packings.areSurelyBoxed(array.type()) ? Layout.NONE : packings.expectedFor(array.type());
    return layout == Layout.NONE
            && packings.mayInclude(array.type())
            && expected.hasNoRecords(array)
        ? Layout.UNPACKED
        : layout;
  }

  private Value guard(Value value, Guess guess) {
    return guess.holdsFor(value.type()) ? value : attempt(Op.GUARD, guess, value);
  }

  private Register attempt(Op op, @Nullable Object attribute, Value... operands) {
    return out.add(op, attribute, List.of(operands), 1, Objects.requireNonNull(exit).copy()).get(0);
  }

  /** Appends an instruction, or what takes its place. */
  private void place(Instruction instruction) {
    Op op = instruction.op();
    Plan plan = integers == null || exit == null ? null : plan(instruction, integers);
    instruction.replaceUses(value -> guarded.getOrDefault(value, value));
    if (plan != null) {
      plan.carryOut();
    }
    out.current().add(instruction);
    if (plan != null
        && instruction.hasExit()
        && op != Op.PUSH
        && (instruction.op() != op || op == Op.SET)) {
      out.current().dropExit();
    }
  }

  /** A rewrite that was decided on before the instruction's operands were renamed. */
  private interface Plan {
    void carryOut();
  }

  private @Nullable Plan plan(Instruction instruction, Integers whole) {
    return switch (instruction.op()) {
      case ADD ->
          Instruction.behind(instruction.operand(1), Op.MAKE_OBJECT) != null
              ? merge(instruction)
              : arithmetic(instruction, whole, Op.INT_ADD);
      case SUBTRACT -> arithmetic(instruction, whole, Op.INT_SUBTRACT);
      case MULTIPLY, NEGATE -> arithmetic(instruction, whole, Op.INT_MULTIPLY);
      case DIVIDE -> arithmetic(instruction, whole, Op.INT_DIVIDE);
      case MATH ->
          instruction.attribute() == MathFunction.FLOOR
              ? floor(instruction, whole)
              : onIntegers(instruction, whole);
      case INDEX, REACH, CHECK_SET, SET, OPEN, FORGET -> access(instruction, whole);
      case PUSH -> push(instruction);
      case MAKE_ARRAY -> literal(instruction);
      case SPLICE_ELEMENT -> replacement(instruction, whole);
      default -> null;
    };
  }

  private @Nullable Plan arithmetic(Instruction instruction, Integers whole, Op checked) {
    if (!whole.chosen().contains(instruction.result())
        || whole.ingredients(instruction.result()).isEmpty()) {
      return null;
    }
    return () -> {
      Value left = guard(instruction.operand(0), ANY_INTEGER);
      Value right =
          instruction.op() == Op.NEGATE
              ? Constant.of(-1)
              : guard(instruction.operand(1), ANY_INTEGER);
      instruction.becomeCopyOf(attempt(checked, null, left, right));
    };
  }

  /** What has computed keys is more often merged into a table than appended to an Array. */
  private @Nullable Plan merge(Instruction add) {
    Type left = add.type(0);
    int kinds = left.likely() == 0 ? left.kinds() : left.likely();
    if ((kinds & Kinds.OBJECT) == 0) {
      return null;
    }
    return () -> add.operands().set(0, guard(add.operand(0), Guess.ofKind(Kinds.OBJECT)));
  }

  private Plan onIntegers(Instruction math, Integers whole) {
    List<Boolean> chosen = math.operands().stream().map(whole::includes).toList();
    return () -> {
      for (int i = 0; i < chosen.size(); i++) {
        if (chosen.get(i)) {
          math.operands().set(i, guard(math.operand(i), ANY_INTEGER));
        }
      }
    };
  }

  private @Nullable Plan floor(Instruction math, Integers whole) {
    if (!whole.chosen().contains(math.result())) {
      return null;
    }
    return () ->
        math.becomeCopyOf(
            attempt(Op.INT_FLOOR, null, guard(math.operand(0), Guess.ofKind(Kinds.NUMBER))));
  }

  /** Guesses that an index is in range, unless the program is prepared for its not being so. */
  private @Nullable Plan access(Instruction access, Integers whole) {
    int kind = expected.kindOf(access, 0);
    Op op = access.op();
    if (!whole.includes(access.operand(1))
        || (kind != Kinds.ARRAY && (kind != Kinds.STRING || op != Op.INDEX))) {
      return null;
    }
    if (op == Op.INDEX
        && (expected.isTested(access.result())
            || !expected.candidates().contains(access.result()))) {
      return null;
    }
    Layout layout = packings.expectedFor(access.type(0));
    return () -> {
      access.operands().set(1, guard(access.operand(1), ANY_INTEGER));

      if (!op.isUpdate() || access.hasExit()) {
        Value indexed = guard(access.operand(0), Guess.ofKind(kind));
        Value index =
            attempt(Op.IN_BOUNDS, null, access.operand(1), out.certain(Op.LENGTH, indexed));
        if (op == Op.CHECK_SET) {
          access.become(Op.COPY, null, List.of(index));
          access.results().add(function.newRegister());
        } else if (op != Op.SET) {
          access.become(Op.VALUE_AT, null, List.of(indexed, index));
        }
      }
      if (op == Op.SET) {
        fitElement(access, layout);
      }
    };
  }

  /** Guesses that a splice of one element for another is within the Array, and so sets it. */
  private @Nullable Plan replacement(Instruction splice, Integers whole) {
    if (splice.attribute() != Mark.ONE_FOR_ONE || !whole.includes(splice.operand(1))) {
      return null;
    }
    Layout layout = packings.expectedFor(splice.type(0));
    return () -> {
      Value array = guard(splice.operand(0), Guess.ofKind(Kinds.ARRAY));
      Value index = guard(splice.operand(1), ANY_INTEGER);
      attempt(Op.IN_BOUNDS, null, index, out.certain(Op.LENGTH, array));
      splice.become(Op.SET, null, List.of(array, index, splice.operand(3)));
      fitElement(splice, layout);
    };
  }

  private Plan push(Instruction push) {
    Layout layout = packings.expectedFor(push.type(0));
    return () -> fitElement(push, layout);
  }

  /** A pair of coordinates, say, is then made inline. */
  private @Nullable Plan literal(Instruction make) {
    if (!(make.attribute() instanceof Layout.Plain layout)
        || make.operands().stream()
            .anyMatch(element -> element instanceof Constant && !layout.holds(element.type()))) {
      return null;
    }
    return () -> make.operands().replaceAll(element -> fit(element, layout));
  }

  /** Guesses that what is stored fits the layout, which then stays known. */
  private void fitElement(Instruction store, Layout layout) {
    int last = store.operands().size() - 1;
    if (!(layout instanceof Packing packing)) {
      store.operands().set(last, fit(store.operand(last), (Layout.Plain) layout));
      return;
    }
    var operands = new ArrayList<>(store.operands().subList(0, last));
    operands.set(0, guard(store.operand(0), Guess.of(packing)));
    Value record = guard(store.operand(last), Guess.of(packing.shape()));
    for (Packing.Field field : packing.eachField()) {
      operands.add(fit(out.certain(Op.FIELD, record, Constant.of(field.key())), field.layout()));
    }
    store.become(store.op() == Op.SET ? Op.SET_FIELDS : Op.PUSH_FIELDS, packing, operands);
  }

  private Value fit(Value value, Layout.Plain layout) {
    Guess guess = Guess.fitting(layout);
    return guess == null ? value : guard(value, guess);
  }
}
