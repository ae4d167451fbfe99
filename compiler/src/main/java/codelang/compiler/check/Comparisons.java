package codelang.compiler.check;

/**
 * An allowance of name comparisons. Comparing every doubtful name with every known one is
 * quadratic, so a generated program with thousands of both gets advice on only the first of them.
 */
final class Comparisons {
  private long left = 1_000_000;

  /** Whether {@code count} more may be made. */
  boolean afford(int count) {
    left -= count;
    return left >= 0;
  }
}
