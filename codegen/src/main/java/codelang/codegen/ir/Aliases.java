package codelang.codegen.ir;

/** Sees through the checks that give their operand back under a new name. */
public final class Aliases {
  private Aliases() {}

  /** The value that a guard's result is just another name for. */
  public static Value unguarded(Value value) {
    Instruction guard = Instruction.behind(value, Op.GUARD);
    return guard == null ? value : unguarded(guard.operand(0));
  }

  /** An index as it was before any check of its bounds. */
  public static Value unchecked(Value index) {
    Instruction check = Instruction.behind(index, Op.IN_BOUNDS);
    return check == null ? index : unchecked(check.operand(0));
  }

  /** Whether two values are one index, whatever checks either has passed. */
  public static boolean isSameIndex(Value a, Value b) {
    return unchecked(a).equals(unchecked(b));
  }
}
