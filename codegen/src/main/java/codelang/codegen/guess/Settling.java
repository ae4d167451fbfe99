package codelang.codegen.guess;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Numbers;
import java.util.List;

/** Ends speculation: removes what only served it. */
public final class Settling {
  private Settling() {}

  /** The generic copy then survives only where a guess or a cold path leads to it. */
  public static void dropAnchors(Function function) {
    for (Block block : function.blocks()) {
      if (block.last().op() == Op.ANCHOR) {
        block.replaceLast(Instruction.jump(block.last().next()));
      }
    }
  }

  /**
   * Drops the checks whose failure would make no difference. The results' types are then no longer
   * quite true, so this comes after the last inference.
   */
  public static void dropNeedlessChecks(Function function) {
    var uses = new Uses(function);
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
          && all.stream().allMatch(Settling::ignoresSignOfZero)) {
        last.setAttribute(Op.ANY_ZERO);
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
  }

  /** A guard for an integer may let -0 through as 0, if nothing that uses it can tell. */
  private static void admitNegativeZero(Instruction guard, Uses uses) {
    Numbers range = guard.op() == Op.GUARD ? guard.attribute(Guess.class).range() : null;
    if (range != null && uses.of(guard.result()).stream().allMatch(Settling::ignoresSignOfZero)) {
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
      case INT_MULTIPLY -> Op.ANY_ZERO.equals(user.attribute());
      case IN_BOUNDS, MATH, EQUAL, LESS, GREATER, AT_MOST, AT_LEAST -> true;
      default -> false;
    };
  }
}
