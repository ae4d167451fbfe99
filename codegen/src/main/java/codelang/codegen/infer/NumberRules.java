package codelang.codegen.infer;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;

/** The types of the results of operations on Numbers. */
final class NumberRules {
  private NumberRules() {}

  /** The Numbers that an instruction gives when it succeeds. */
  static Type result(Instruction instruction) {
    if (!takesNumbers(instruction)) {
      return Type.NOTHING;
    }
    if (instruction.op() == Op.MATH) {
      return math(instruction);
    }
    Type result = Type.of(unchecked(instruction));
    if (instruction.attribute() == Mark.POSITION) {
      return result.within(Numbers.LENGTH);
    }
    return instruction.op().isGuess() ? result.within(Numbers.SAFE) : result;
  }

  private static boolean takesNumbers(Instruction instruction) {
    return instruction.type(0).mayBe(Kinds.NUMBER) && last(instruction).mayBe(Kinds.NUMBER);
  }

  private static Type last(Instruction instruction) {
    return instruction.type(instruction.operands().size() - 1);
  }

  /** The result in doubles, before any check of a guess. */
  static Numbers unchecked(Instruction instruction) {
    Numbers a = instruction.type(0).numbers();
    Numbers b = last(instruction).numbers();
    return switch (instruction.op()) {
      case ADD, INT_ADD -> a.add(b);
      case SUBTRACT, INT_SUBTRACT -> a.add(b.negate());
      case MULTIPLY, INT_MULTIPLY ->
          instruction.operand(0) == instruction.operand(1) ? a.square() : a.multiply(b);
      case DIVIDE, INT_DIVIDE -> a.divide(b);
      case NEGATE -> a.negate();
      case INT_FLOOR ->
          new Numbers(
              Math.floor(a.low()), Math.floor(a.high()), true, a.nan(), false, Numbers.Hint.WHOLE);
      case IN_BOUNDS -> {
        double high = Math.max(0, Math.min(a.high(), b.high() - 1));
        yield Numbers.integers(Math.min(high, Math.max(a.low(), 0)), high);
      }
      default -> throw new IllegalArgumentException(instruction.op().name());
    };
  }

  static Type ordering(Instruction instruction) {
    if (!takesNumbers(instruction)) {
      return Type.NOTHING;
    }
    Op op = instruction.op();
    boolean swapped = op == Op.GREATER || op == Op.AT_LEAST;
    Numbers a = instruction.type(swapped ? 1 : 0).numbers();
    Numbers b = instruction.type(swapped ? 0 : 1).numbers();
    boolean strictly = op == Op.LESS || op == Op.GREATER;
    boolean mayHold = strictly ? a.low() < b.high() : a.low() <= b.high();
    boolean mayNot = a.nan() || b.nan() || (strictly ? a.high() >= b.low() : a.high() > b.low());
    return Type.of((mayHold ? Kinds.TRUE : 0) | (mayNot ? Kinds.FALSE : 0));
  }

  private static Type math(Instruction instruction) {
    MathFunction function = instruction.attribute(MathFunction.class);
    Numbers a = instruction.type(0).numbers().meet(function.domain(0));
    Numbers b =
        last(instruction).numbers().meet(function.domain(instruction.operands().size() - 1));
    return a == null || b == null ? Type.NOTHING : Type.of(math(function, a, b));
  }

  private static Numbers math(MathFunction function, Numbers a, Numbers b) {
    boolean whole = a.whole() && b.whole();
    Numbers.Hint hint = a.hint().or(b.hint());
    return switch (function) {
      case FLOOR -> Numbers.integers(Math.floor(a.low()), Math.floor(a.high()));
      case CEIL, TRUNC, ROUND -> Numbers.integers(Math.floor(a.low()), Math.ceil(a.high()));
      case ABS -> finite(0, magnitude(a), whole, hint);
      case MIN -> finite(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()), whole, hint);
      case MAX -> finite(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()), whole, hint);
      case SQRT -> finite(Math.sqrt(a.low()), Math.sqrt(a.high()), false, Numbers.Hint.FRACTION);
      case DIV -> {
        double most = b.whole() ? Math.ceil(magnitude(a)) : Double.MAX_VALUE;
        yield finite(
            a.low() >= 0 && b.low() >= 0 ? 0 : -most,
            most,
            true,
            a.hint().isWhole() ? a.hint() : Numbers.Hint.WHOLE);
      }
      case MOD -> {
        double most = whole ? Math.max(0, magnitude(b) - 1) : magnitude(b);
        double high = a.low() >= 0 ? Math.min(most, a.high()) : most;
        yield finite(
            b.low() >= 0 ? 0 : -most,
            high,
            whole,
            a.hint() == Numbers.Hint.FRACTION ? hint : b.hint());
      }
      case BIT_AND -> Numbers.integers(0, Math.min(a.high(), b.high()));
      case BIT_OR, BIT_XOR ->
          Numbers.integers(
              0, Math.max(1, 2.0 * Long.highestOneBit((long) Math.max(a.high(), b.high())) - 1));
      case SHIFT_LEFT ->
          Numbers.integers(0, Math.min(0xffffffffL, Math.scalb(a.high(), (int) b.high())));
      case SHIFT_RIGHT -> Numbers.integers(0, Math.floor(Math.scalb(a.high(), (int) -b.low())));
    };
  }

  private static double magnitude(Numbers numbers) {
    return Math.max(-numbers.low(), numbers.high());
  }

  private static Numbers finite(double low, double high, boolean whole, Numbers.Hint hint) {
    return new Numbers(low, high, whole, false, false, hint);
  }
}
