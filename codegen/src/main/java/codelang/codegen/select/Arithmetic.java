package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Selects the operators on Numbers. */
final class Arithmetic {
  private Arithmetic() {}

  static void add(Selection out) {
    if (out.instruction().result().type().isOnly(Kinds.NUMBER)) {
      operate(out, "+", "code_rt_check_add");
    } else {
      boolean mayBeSum =
          out.isHot() && out.type(0).mayBe(Kinds.NUMBER) && out.type(1).mayBe(Kinds.NUMBER);
      out.resultOrFailure(
          out.callWithOperands(mayBeSum ? "code_rt_fast_add_take" : "code_rt_add_take"));
    }
  }

  /** An operator of C, with the runtime's function for it to report a failure. */
  static void operate(Selection out, String operator, String generic) {
    Instruction instruction = out.instruction();
    Op op = instruction.op();
    var conditions = new ArrayList<Expr>();
    for (int i = 0; i < instruction.operands().size(); i++) {
      conditions.addAll(out.conditionsFor(i, Kinds.NUMBER));
    }
    if (!out.isHot() && instruction.hasExit() && !conditions.isEmpty() && op != Op.ADD) {
      out.resultOrFailure(out.callWithOperands(generic));
      return;
    }
    if (op == Op.DIVIDE && out.type(1).numbers().hasZero()) {
      conditions.add(out.operand(1, Repr.REAL).op("!=", integer(0)));
    }
    if (instruction.hasExit()) {
      out.exitUnless(conditions, out.callWithOperands(generic));
    }
    boolean exact = op.isOrdering() || (op != Op.DIVIDE && instruction.result().type().isInteger());
    Repr repr = exact && allIntegers(out) ? Repr.INTEGER : Repr.REAL;
    Expr left = repr == Repr.INTEGER ? wide(out) : out.operand(0, repr);
    if (repr == Repr.REAL && out.isHottest() && isRunningSum(out)) {
      left = call("code_rt_running_sum", left);
    }
    out.result(
        op.isOrdering() ? Repr.BOOLEAN : repr,
        op == Op.NEGATE ? new Expr.Prefix("-", left) : left.op(operator, out.operand(1, repr)));
  }

  /**
   * The first operand as an integer. A small constant alone would make C compute in {@code int}.
   */
  static Expr wide(Selection out) {
    return out.instruction().operand(0) instanceof Constant
        ? out.whole(0).as("int64_t")
        : out.whole(0);
  }

  /** Whether it may be adding to a sum from a loop's last iteration. */
  private static boolean isRunningSum(Selection out) {
    return out.instruction().op() == Op.ADD
        && out.instruction().operand(0) instanceof Register sum
        && sum.definition() == null;
  }

  static boolean allIntegers(Selection out) {
    return out.hasIntegers(0) && out.hasIntegers(out.instruction().operands().size() - 1);
  }

  static void select(Selection out) {
    Expr truth = out.operand(0, Repr.BOOLEAN);
    if (out.type(1).isInteger()) {
      out.result(Repr.INTEGER, call("code_rt_select", truth, out.whole(1), out.whole(2)));
    } else {
      out.result(Repr.BOXED, Expr.choice(truth, out.boxed(1), out.boxed(2)));
    }
  }

  static void checkedSum(Selection out, String operator) {
    Expr sum = integerResult(out, wide(out).op(operator, out.whole(1)));
    Numbers right = out.type(1).numbers();
    Numbers reach = out.type(0).numbers().add(operator.equals("+") ? right : right.negate());
    out.exitUnless(
        reach.low() >= -Numbers.MAX_SAFE
            ? sum.op("<=", name("CODE_RT_MAX_SAFE"))
            : call("code_rt_is_safe", sum));
  }

  /**
   * Gives the result a value that is yet to be checked, and returns a way to read all of its bits.
   */
  private static Expr integerResult(Selection out, Expr value) {
    boolean isInteger = out.instruction().result().type().isInteger();
    Expr held = isInteger ? value : out.hold(Repr.INTEGER, value);
    Expr kept = out.keptResult(Repr.INTEGER, held);
    return isInteger ? kept : held;
  }

  static void checkedProduct(Selection out) {
    if (!out.instruction().hasExit()) {
      out.result(Repr.INTEGER, wide(out).op("*", out.whole(1)));
      return;
    }
    Expr product = out.body().locals().scratch("int64_t", "product");
    out.exitUnless(call("code_rt_multiply_exactly", out.whole(0), out.whole(1), product.address()));
    keepSign(out, product);
  }

  /** The divisor is a constant other than zero. */
  static void checkedQuotient(Selection out) {
    out.exitUnless(out.whole(0).op("%", out.whole(1)).op("==", integer(0)));
    keepSign(out, out.hold(Repr.INTEGER, out.whole(0).op("/", out.whole(1))));
  }

  private static void keepSign(Selection out, Expr result) {
    if (out.type(0).numbers().multiply(out.type(1).numbers()).negativeZero()
        && out.instruction().attribute() != Mark.ANY_ZERO) {
      out.exitUnless(not(call("code_rt_loses_sign", result, out.whole(0), out.whole(1))));
    }
    out.result(Repr.INTEGER, result);
  }

  static void checkedFloor(Selection out) {
    out.exitUnless(
        call(
            "code_rt_is_safe",
            integerResult(out, call("code_rt_int_floor", out.operand(0, Repr.REAL)))));
  }

  static void rangeSize(Selection out) {
    Expr size = out.whole(1).as("int64_t").op("-", out.whole(0));
    out.exitUnless(
        List.of(
            out.isWhole(0, Numbers.ANY_INTEGER),
            out.isWhole(1, Numbers.ANY_INTEGER),
            size.op("<=", integer((long) Numbers.LENGTH.high()))),
        null);
    out.result(Repr.INTEGER, call("code_rt_int_max", size, integer(0)));
  }
}
