package codelang.codegen.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

  /** Whether an access is to a named field, which is surely not the part under a key. */
  public static boolean isOtherField(Instruction access, Value key) {
    return access.text(1) != null && key instanceof Constant && !key.equals(access.operand(1));
  }

  /** The earliest version of a container that surely has the same part under a constant key. */
  public static Value beforeOtherKeys(Value container, Value key) {
    Instruction update = versionBefore(container);
    boolean isOther =
        update != null
            && key instanceof Constant.Text
            && (update.op() == Op.GUARD || isOtherField(update, key));
    return isOther ? beforeOtherKeys(Objects.requireNonNull(update).operand(0), key) : container;
  }

  /** The earliest version of an Array that surely has the same length. */
  public static Value ofSameLength(Value array) {
    Instruction update = versionBefore(array);
    return update == null ? array : ofSameLength(update.operand(0));
  }

  /** The guard, or the update of one part, that gave a container. */
  public static @Nullable Instruction versionBefore(Value container) {
    Instruction definition = container instanceof Register register ? register.definition() : null;
    return definition != null
            && definition.op().has(Trait.KEEPS_LENGTH)
            && definition.result() == container
        ? definition
        : null;
  }
}
