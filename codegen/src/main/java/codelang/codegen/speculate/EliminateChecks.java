package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Numbers;
import java.util.List;
import java.util.Objects;

/**
 * Drops the checks of guesses whose failure would make no difference: of a sum that is only used as
 * an index, and of the sign of a zero that nothing can see. It must follow the last inference,
 * which would not know that the sums are small.
 *
 * <pre>
 * %2 = int_add i%0, 1 -> b1 else b9           %2 = int_add i%0, 1
 * %3 = in_bounds %2, n%1 -> b2 else b9   =>   %3 = in_bounds %2, n%1 -> b2 else b9
 * </pre>
 */
public final class EliminateChecks {
  private EliminateChecks() {}

  public static void run(FunctionContext context) {
    Function function = context.function();
    Uses uses = context.uses();
    function.blocks().forEach(block -> narrowToIndex(block, context.cfg(), uses));
    for (Block block : function.blocks()) {
      Instruction last = block.last();
      List<Uses.Use> all =
          last.hasExit() && last.op().isGuess() && last.isScalar() ? uses.of(last.result()) : null;
      // Past 2^53 an index is out of range anyway.
      if (all != null
          && (last.op() == Op.INT_ADD || last.op() == Op.INT_SUBTRACT)
          && !all.isEmpty()
          && all.stream().allMatch(use -> use.is(Op.IN_BOUNDS, 0) && use.instruction().hasExit())) {
        block.dropExit();
      } else if (all != null
          && last.op() == Op.INT_MULTIPLY
          && all.stream().allMatch(EliminateChecks::ignoresSignOfZero)) {
        last.setAttribute(Mark.ANY_ZERO);
        if (last.type(0)
            .numbers()
            .multiply(last.type(1).numbers())
            .withoutNegativeZero()
            .isInteger()) {
          block.dropExit();
        }
      }
    }

    function.blocks().forEach(block -> admitNegativeZero(block.last(), uses));
    context.edgesChanged();
  }

  /**
   * A guard for an integer that must next be an index may as well test for that, which is cheaper.
   */
  private static void narrowToIndex(Block block, Cfg cfg, Uses uses) {
    Instruction guard = block.last();
    if (guard.op() == Op.GUARD
        && guard.attribute(Guess.class).range() != null
        && Numbers.LENGTH.isWithin(Objects.requireNonNull(guard.attribute(Guess.class).range()))
        && uses.of(guard.result()).stream()
            .anyMatch(use -> use.is(Op.IN_BOUNDS, 0) && cfg.leadsTo(block, use.block()))) {
      guard.setAttribute(Guess.of(Numbers.LENGTH));
    }
  }

  /** A guard for an integer may let -0 through as 0, if nothing that uses it can tell. */
  private static void admitNegativeZero(Instruction guard, Uses uses) {
    Numbers range = guard.op() == Op.GUARD ? guard.attribute(Guess.class).range() : null;
    if (range != null
        && uses.of(guard.result()).stream().allMatch(EliminateChecks::ignoresSignOfZero)) {
      guard.setAttribute(Guess.of(range.withNegativeZero()));
    }
  }

  private static boolean ignoresSignOfZero(Uses.Use use) {
    Instruction user = use.instruction();
    if (use.edge() != null) {
      return false;
    }
    // A sum is -0 only if both terms are, so its first term stays checked if the second may not be.
    return switch (user.op()) {
      case INT_ADD ->
          use.index() == 1
              || (Instruction.behind(user.operand(1), Op.INT_MULTIPLY) == null
                  && Instruction.behind(user.operand(1), Op.GUARD) == null);
      case INT_SUBTRACT -> use.index() == 1;
      case INT_MULTIPLY -> user.attribute() == Mark.ANY_ZERO;
      case IN_BOUNDS, MATH, EQUAL, LESS, GREATER, AT_MOST, AT_LEAST -> true;
      default -> false;
    };
  }
}
