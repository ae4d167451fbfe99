package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One instruction being selected: its operands as C, and where its results and its exit go. */
final class Selection {
  private static final Expr FAILED = name("CODE_RT_FAILED");
  private static final int[] KINDS = {
    Kinds.NUMBER, Kinds.BOOLEAN, Kinds.NULL, Kinds.STRING, Kinds.ARRAY, Kinds.OBJECT
  };

  private final Body body;
  private final FailurePaths failures;
  private final Instruction instruction;
  private final Tier tier;
  private final boolean isTestedNext;

  /**
   * Starts on an instruction.
   *
   * @param tier its function's, or {@code COLD} in a block that seldom runs
   * @param isTestedNext whether its result's only use is a test by the next instruction
   */
  Selection(
      Body body, FailurePaths failures, Instruction instruction, Tier tier, boolean isTestedNext) {
    this.body = body;
    this.failures = failures;
    this.instruction = instruction;
    this.tier = tier;
    this.isTestedNext = isTestedNext;
  }

  Body body() {
    return body;
  }

  Unit unit() {
    return body.unit();
  }

  Instruction instruction() {
    return instruction;
  }

  Type type(int operand) {
    return instruction.type(operand);
  }

  /** Whether a few instructions inline are better than a call of the runtime. */
  boolean isHot() {
    return tier != Tier.COLD;
  }

  /** Whether long inline code is worth its size and the C compiler's time. */
  boolean isHottest() {
    return tier == Tier.SPECULATED;
  }

  void run(Expr expression) {
    body.run(expression);
  }

  void assign(Expr target, Expr value) {
    body.assign(target, value);
  }

  /** Evaluates an expression once, into scratch. */
  Expr hold(Repr repr, Expr value) {
    Expr scratch = body.locals().scratch(repr.type(), repr.name().toLowerCase(Locale.ROOT));
    assign(scratch, value);
    return scratch;
  }

  Expr operand(int index, Repr repr) {
    return body.value(instruction.operand(index), repr);
  }

  Expr boxed(int index) {
    return operand(index, Repr.BOXED);
  }

  Expr whole(int index) {
    return operand(index, Repr.INTEGER);
  }

  /** The operands from {@code first} on. */
  List<Expr> operandsFrom(int first, Repr repr) {
    var operands = new ArrayList<Expr>();
    for (int i = first; i < instruction.operands().size(); i++) {
      operands.add(operand(i, repr));
    }
    return operands;
  }

  /** A call with all the operands, boxed. */
  Expr callWithOperands(String function) {
    return call(function, operandsFrom(0, Repr.BOXED));
  }

  /** A pointer to a temporary array of the operands from {@code first} on, boxed. */
  Expr arrayFrom(int first) {
    return arrayOf(operandsFrom(first, Repr.BOXED));
  }

  static Expr arrayOf(List<Expr> items) {
    return items.isEmpty() ? Expr.NULL : new Expr.Braces(items).as("const CodeRtValue[]");
  }

  void result(int index, Repr repr, Expr value) {
    Register result = instruction.results().get(index);
    Locals locals = body.locals();
    if (isTestedNext && repr == Repr.BOOLEAN && locals.repr(result) == Repr.BOOLEAN) {
      body.leaveUnstored(result, value);
    } else if (locals.holder(result) == result) {
      assign(locals.of(result), repr.convert(value, locals.repr(result)));
    }
  }

  void result(Repr repr, Expr value) {
    result(0, repr, value);
  }

  /** Gives the first result a value, and returns a way to read that again. */
  Expr keptResult(Repr repr, Expr value) {
    result(repr, value);
    return body.value(instruction.result(), repr);
  }

  /** Takes the result from an expression that is {@code CODE_RT_FAILED} when it fails. */
  void resultOrFailure(Expr value) {
    if (!instruction.hasExit()) {
      result(Repr.BOXED, value);
    } else if (body.locals().repr(instruction.result()) == Repr.BOXED) {
      exitUnless(keptResult(Repr.BOXED, value).op("!=", FAILED));
    } else {
      Expr held = hold(Repr.BOXED, value);
      exitUnless(held.op("!=", FAILED));
      result(Repr.BOXED, held);
    }
  }

  /** Makes a call that gives false when it fails. */
  void attempt(Expr call) {
    if (instruction.hasExit()) {
      exitUnless(call);
    } else {
      run(call);
    }
  }

  void exitUnless(Expr condition) {
    exitUnless(List.of(condition), null);
  }

  /**
   * Takes the instruction's exit, if it has one, unless all the conditions hold.
   *
   * @param report a call that then makes the failure pending, if testing has not
   */
  void exitUnless(List<Expr> conditions, @Nullable Expr report) {
    if (!instruction.hasExit() || conditions.isEmpty()) {
      return;
    }
    Expr goesWrong = not(Expr.chain("&&", conditions, Expr.TRUE));
    // A failure calls a cold function, which tells the C compiler as much as a hint would.
    body.when(
        isHot() && !instruction.op().fails() ? call("CODE_RT_UNLIKELY", goesWrong) : goesWrong,
        () -> {
          if (report != null) {
            run(report);
          }
          if (instruction.op().fails()) {
            failures.fail(instruction);
          } else {
            body.follow(instruction.exit());
          }
        });
  }

  /** The conditions, none or one, under which an operand is of these kinds. */
  List<Expr> conditionsFor(int index, int kinds) {
    return type(index).isOnly(kinds) ? List.of() : List.of(isKind(index, kinds));
  }

  /** A test of an operand's kind, with no more comparisons than its type calls for. */
  Expr isKind(int index, int kinds) {
    Type type = type(index);
    int others = type.kinds() & ~kinds;
    // Without inference every register is typed as any value, even one that holds none yet.
    if (others == Kinds.ABSENT || kinds == Kinds.ANY) {
      return boxed(index).op("!=", name("CODE_RT_ABSENT"));
    } else if (others == 0) {
      return Expr.TRUE;
    } else if (kinds == Kinds.TRUE && type.isOnly(Kinds.BOOLEAN)) {
      return operand(index, Repr.BOOLEAN);
    }
    var tests = new ArrayList<Expr>();
    for (int kind : KINDS) {
      if (type.mayBe(kinds & kind)) {
        tests.add(kindTest(kinds & kind, type, boxed(index)));
      }
    }
    return Expr.chain("||", tests, Expr.FALSE);
  }

  /** Tests a value of some type for one kind, or for being counted. */
  static Expr kindTest(int kind, Type type, Expr boxed) {
    String test = type.mayBe(Kinds.NUMBER) ? "code_rt_is_" : "code_rt_tag_is_";
    return switch (kind) {
      case Kinds.NUMBER -> call("code_rt_is_number", boxed);
      case Kinds.BOOLEAN -> call("code_rt_is_boolean", boxed);
      case Kinds.TRUE -> boxed.op("==", name("CODE_RT_TRUE"));
      case Kinds.NULL -> boxed.op("==", name("CODE_RT_NULL"));
      case Kinds.STRING -> call(test + "string", boxed);
      case Kinds.ARRAY -> call(test + "array", boxed);
      case Kinds.COUNTED -> call(test + "counted", boxed);
      default -> call(test + "object", boxed);
    };
  }

  /** Whether an operand, if it is a Number, is an integer. */
  boolean hasIntegers(int index) {
    return type(index).only(Kinds.NUMBER).isInteger();
  }

  /** Tests that an operand is a whole Number in a range, which says whether -0 will do. */
  Expr isWhole(int index, Numbers range) {
    Expr low = integer((long) range.low());
    Expr high = integer((long) range.high());
    Type type = type(index);
    if (type.isInteger()) {
      return call("code_rt_in_range", whole(index), low, high);
    }
    Expr real = operand(index, Repr.REAL);
    // Whatever is not a finite Number truncates to something out of any range.
    if (type.mayBe(Kinds.NUMBER)
        && type.numbers().whole()
        && (range.negativeZero() || !type.numbers().negativeZero())) {
      return call("code_rt_in_range", call("code_rt_truncate", real), low, high);
    }
    return call(range.negativeZero() ? "code_rt_is_whole" : "code_rt_is_integer", real, low, high);
  }

  /** An operand that is a Number, as a bound of a range. */
  Expr bound(int index, Expr low, Expr high) {
    return hasIntegers(index)
        ? call("code_rt_clamp", whole(index), low, high)
        : call("code_rt_clamp_real", operand(index, Repr.REAL), low, high);
  }

  /** An operand as a position, which is out of range unless it is a whole Number. */
  Expr position(int index) {
    Type type = type(index);
    if (type.isInteger()) {
      return whole(index);
    }
    return call(
        type.mayBe(Kinds.NUMBER) && type.numbers().whole()
            ? "code_rt_truncate"
            : "code_rt_position",
        operand(index, Repr.REAL));
  }

  /** Gives up a reference to a value that is held as {@code repr}. */
  void release(Type type, Repr repr, Expr value) {
    if (isHottest()) {
      unit().destructors().release(type, repr, value).forEach(body::add);
    } else {
      run(call("code_rt_drop", repr.convert(value, Repr.BOXED)));
    }
  }
}
