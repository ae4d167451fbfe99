package codelang.codegen.ir;

/** How much of the compilers' time a function is worth. */
public enum Tier {
  /**
   * It runs once or seldom. Its operations are calls of the runtime, and its C is not optimised.
   */
  COLD,
  /** It may run often. It has one copy, with inline code where types are proved. */
  TYPED,
  /** It is among the hottest. It also has a fast copy that guesses what cannot be proved. */
  SPECULATED;

  public boolean isAtLeast(Tier other) {
    return compareTo(other) >= 0;
  }
}
