package codelang.compiler.syntax;

/** The operators with two operands. {@code and} and {@code or} may skip the right one. */
public enum BinaryOperator {
  OR("or"),
  AND("and"),
  EQUAL("="),
  NOT_EQUAL("≠"),
  LESS("<"),
  GREATER(">"),
  LESS_EQUAL("≤"),
  GREATER_EQUAL("≥"),
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/");

  private final String symbol;

  BinaryOperator(String symbol) {
    this.symbol = symbol;
  }

  /** The operator as it is written. */
  public String symbol() {
    return symbol;
  }

  public boolean isLogical() {
    return this == AND || this == OR;
  }

  public boolean isComparison() {
    return switch (this) {
      case EQUAL, NOT_EQUAL, LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> true;
      default -> false;
    };
  }

  /** Whether its result, if it has one, is a Boolean. */
  public boolean givesBoolean() {
    return isLogical() || isComparison();
  }
}
