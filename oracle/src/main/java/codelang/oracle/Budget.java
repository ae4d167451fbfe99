package codelang.oracle;

/** A limit on the work of one run, so that a program which explodes is given up quickly. */
final class Budget {
  private long remaining;

  Budget(long work) {
    remaining = work;
  }

  void spend(long work) {
    remaining -= work;
    if (remaining < 0) {
      throw new NoVerdict("the program does too much work");
    }
  }

  /** Charges for a value just made, in proportion to what printing it would cost. */
  Value made(Value value) {
    spend(value.weight());
    return value;
  }
}
