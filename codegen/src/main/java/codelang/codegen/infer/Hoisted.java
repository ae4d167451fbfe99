package codelang.codegen.infer;

import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;
import java.util.stream.IntStream;

/**
 * Keeps the types of an instruction true when it moves ahead of the tests that narrowed its
 * operands.
 */
public final class Hoisted {
  private Hoisted() {}

  /** The instruction has one result. */
  public static void widenTypes(Instruction it) {
    boolean wasNarrowed =
        IntStream.range(0, it.operands().size())
            .anyMatch(i -> !it.operand(i).type().isWithin(it.type(i)));
    it.setOperandTypes(null);
    if (wasNarrowed) {
      it.result().setType(result(it));
    }
  }

  private static Type result(Instruction it) {
    return switch (it.op()) {
      case GUARD -> it.attribute(Guess.class).narrow(it.type(0));
      case LENGTH, RANGE_SIZE -> Type.of(Numbers.LENGTH);
      case ADD,
          SUBTRACT,
          MULTIPLY,
          DIVIDE,
          NEGATE,
          MATH,
          IN_BOUNDS,
          INT_ADD,
          INT_SUBTRACT,
          INT_MULTIPLY,
          INT_DIVIDE,
          INT_FLOOR ->
          it.type(0).isOnly(Kinds.NUMBER) ? NumberRules.result(it) : Type.ANY;
      default -> Type.ANY;
    };
  }
}
