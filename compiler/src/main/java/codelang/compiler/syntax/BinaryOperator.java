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
}
