package codelang.codegen.ir;

import codelang.codegen.type.Numbers;

/** The particles of the {@code math} module that are operations of the IR. */
public enum MathFunction {
  FLOOR,
  CEIL,
  TRUNC,
  ROUND,
  ABS,
  MIN,
  MAX,
  DIV,
  MOD,
  SQRT,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT;

  public boolean isBitwise() {
    return compareTo(BIT_AND) >= 0;
  }

  public boolean isRounding() {
    return compareTo(ROUND) <= 0;
  }

  /** The numbers that an operand must be among. A divisor must also not be zero. */
  public Numbers domain(int operand) {
    if (isBitwise()) {
      boolean distance = operand == 1 && (this == SHIFT_LEFT || this == SHIFT_RIGHT);
      return new Numbers(0, distance ? 31 : 0xffffffffL, true, false, true, Numbers.Hint.WHOLE);
    }
    return this == SQRT ? Numbers.between(0, Double.MAX_VALUE) : Numbers.FINITE;
  }

  public boolean divides() {
    return this == DIV || this == MOD;
  }
}
