package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The C for operations on Numbers. */
final class Arithmetic {
  private final Body out;
  private final Instruction instruction;

  Arithmetic(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  void add() {
    if (instruction.result().type().isOnly(Kinds.NUMBER)) {
      operate("+", "code_rt_check_add");
    } else {
      out.resultOrFailure(
          out.callWithOperands(mayBeSum() ? "code_rt_fast_add_take" : "code_rt_add_take"));
    }
  }

  void checkAdd() {
    out.exitUnless(
        out.callWithOperands(out.isHot() ? "code_rt_fast_check_add" : "code_rt_check_add"));
  }

  private boolean mayBeSum() {
    return out.isHot()
        && instruction.type(0).mayBe(Kinds.NUMBER)
        && instruction.type(1).mayBe(Kinds.NUMBER);
  }

  /** An operator of C, with the runtime's function for it to report a failure. */
  void operate(String operator, String generic) {
    List<String> conditions = numberConditions();
    if (!out.isHot()
        && instruction.hasExit()
        && !conditions.isEmpty()
        && instruction.op() != Op.ADD) {
      out.resultOrFailure(out.callWithOperands(generic));
      return;
    }
    if (instruction.op() == Op.DIVIDE && instruction.type(1).numbers().hasZero()) {
      conditions.add(real(1) + " != 0");
    }
    out.exitUnless(conditions, out.callWithOperands(generic));
    boolean ordering = instruction.op().isOrdering();
    boolean exact =
        ordering || (instruction.op() != Op.DIVIDE && instruction.result().type().isInteger());
    Repr repr = exact && allIntegers() ? Repr.INTEGER : Repr.REAL;
    String left = wide(0, repr);
    String value =
        instruction.op() == Op.NEGATE
            ? "(-" + left + ")"
            : C.binary(left, operator, out.operand(1, repr));
    out.result(ordering ? Repr.BOOLEAN : repr, value);
  }

  /** A small constant alone would make C compute in {@code int}. */
  private String wide(int index, Repr repr) {
    boolean narrow = repr == Repr.INTEGER && instruction.operand(index) instanceof Constant;
    return (narrow ? "(int64_t)" : "") + out.operand(index, repr);
  }

  private List<String> numberConditions() {
    var conditions = new ArrayList<String>();
    for (int i = 0; i < instruction.operands().size(); i++) {
      conditions.addAll(out.conditionsFor(i, Kinds.NUMBER));
    }
    return conditions;
  }

  private boolean allIntegers() {
    return out.hasIntegers(0) && out.hasIntegers(instruction.operands().size() - 1);
  }

  private String real(int index) {
    return out.operand(index, Repr.REAL);
  }

  private String integer(int index) {
    return out.operand(index, Repr.INTEGER);
  }

  void checkedSum(String operator) {
    String sum = out.hold(Repr.INTEGER, C.binary(wide(0, Repr.INTEGER), operator, integer(1)));
    Numbers right = instruction.type(1).numbers();
    Numbers reach =
        instruction.type(0).numbers().add(operator.equals("+") ? right : right.negate());
    if (reach.low() >= -Numbers.MAX_SAFE) {
      out.exitUnless(sum + " <= CODE_RT_MAX_SAFE");
    } else {
      out.exitUnless(C.call("code_rt_is_safe", sum));
    }
    out.result(Repr.INTEGER, sum);
  }

  void checkedProduct() {
    if (!instruction.hasExit()) {
      out.result(Repr.INTEGER, C.binary(wide(0, Repr.INTEGER), "*", integer(1)));
      return;
    }
    String product = out.scratch("int64_t", "integer");
    out.exitUnless(C.call("code_rt_multiply_exactly", integer(0), integer(1), "&" + product));
    keepSign(product, instruction.type(0).numbers().multiply(instruction.type(1).numbers()));
  }

  /** The divisor is a constant other than zero. */
  void checkedQuotient() {
    out.exitUnless(C.binary(integer(0), "%", integer(1)) + " == 0");
    String quotient = out.hold(Repr.INTEGER, C.binary(integer(0), "/", integer(1)));
    keepSign(quotient, instruction.type(0).numbers().multiply(instruction.type(1).numbers()));
  }

  private void keepSign(String result, Numbers product) {
    if (product.negativeZero() && instruction.attribute() == null) {
      out.exitUnless("!" + C.call("code_rt_loses_sign", result, integer(0), integer(1)));
    }
    out.result(Repr.INTEGER, result);
  }

  void select() {
    out.result(
        Repr.INTEGER,
        C.call("code_rt_select", out.operand(0, Repr.BOOLEAN), integer(1), integer(2)));
  }

  void checkedFloor() {
    String floor = out.hold(Repr.INTEGER, C.call("code_rt_int_floor", real(0)));
    out.exitUnless(C.call("code_rt_is_safe", floor));
    out.result(Repr.INTEGER, floor);
  }

  void math() {
    MathFunction function = instruction.attribute(MathFunction.class);
    out.exitUnless(domainConditions(function), null);
    String name = function.name().toLowerCase(Locale.ROOT);
    if (function.isBitwise()) {
      out.result(Repr.INTEGER, bitwise(function));
    } else if (function != MathFunction.SQRT && allIntegers()) {
      out.result(Repr.INTEGER, onIntegers(function, name));
    } else if (function == MathFunction.SQRT && !instruction.type(0).numbers().negativeZero()) {
      out.result(Repr.REAL, C.call("__builtin_sqrt", real(0)));
    } else if (function == MathFunction.FLOOR && instruction.result().type().isInteger()) {
      out.result(Repr.INTEGER, C.call("code_rt_int_floor", real(0)));
    } else {
      String arguments = instruction.operands().size() == 1 ? real(0) : real(0) + ", " + real(1);
      out.result(Repr.REAL, C.call("code_rt_real_" + name, arguments));
    }
  }

  /** Each test is of a double, which also turns away the boxed values that are not Numbers. */
  private List<String> domainConditions(MathFunction function) {
    var conditions = new ArrayList<String>();
    for (int i = 0; i < instruction.operands().size(); i++) {
      Numbers domain = function.domain(i);
      Type type = instruction.type(i);
      if (type.isOnly(Kinds.NUMBER) && type.numbers().isWithin(domain)) {
        continue;
      }
      if (function.isBitwise()) {
        conditions.add(isWhole(out, instruction, i, domain));
      } else {
        conditions.add(
            C.call(
                type.numbers().low() < domain.low() && function == MathFunction.SQRT
                    ? "code_rt_has_root"
                    : "code_rt_is_finite",
                real(i)));
      }
    }
    if (function.divides() && instruction.type(1).numbers().hasZero()) {
      conditions.add((out.hasIntegers(1) ? integer(1) : real(1)) + " != 0");
    }
    if (function == MathFunction.DIV && !allIntegers()) {
      conditions.add(C.call("code_rt_is_finite", C.binary(real(0), "/", real(1))));
    }
    return conditions;
  }

  /** Tests that an operand is a whole Number in a range, which says whether -0 will do. */
  static String isWhole(Body out, Instruction instruction, int index, Numbers range) {
    String low = C.integer(range.low());
    String high = C.integer(range.high());
    if (instruction.type(index).isInteger()) {
      return C.call("code_rt_in_range", out.operand(index, Repr.INTEGER), low, high);
    }
    String test = range.negativeZero() ? "code_rt_is_whole" : "code_rt_is_integer";
    return C.call(test, out.operand(index, Repr.REAL), low, high);
  }

  private String bitwise(MathFunction function) {
    String operator =
        switch (function) {
          case BIT_AND -> "&";
          case BIT_OR -> "|";
          case BIT_XOR -> "^";
          case SHIFT_LEFT -> "<<";
          default -> ">>";
        };
    return unsigned("(uint32_t)", operator);
  }

  private String unsigned(String cast, String operator) {
    return "(int64_t)" + C.binary(cast + integer(0), operator, cast + integer(1));
  }

  private String onIntegers(MathFunction function, String name) {
    if (function.isRounding()) {
      return integer(0);
    }
    if (function == MathFunction.ABS) {
      return C.call("code_rt_int_abs", integer(0));
    }
    Numbers value = instruction.type(0).numbers();
    Numbers by = instruction.type(1).numbers();
    if (function.divides() && value.low() >= 0 && by.low() >= 0) {
      boolean narrow = Math.max(value.high(), by.high()) < 0x1p32;
      return unsigned(
          narrow ? "(uint32_t)" : "(uint64_t)", function == MathFunction.MOD ? "%" : "/");
    }
    if (function.divides()
        && by.isConstant()
        && by.low() > 0
        && Long.bitCount((long) by.low()) == 1) {
      return function == MathFunction.MOD
          ? C.binary(integer(0), "&", C.integer(by.low() - 1))
          : C.binary(wide(0, Repr.INTEGER), ">>", "" + Long.numberOfTrailingZeros((long) by.low()));
    }
    return C.call("code_rt_int_" + name, integer(0), integer(1));
  }
}
