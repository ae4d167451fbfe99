package codelang.codegen.guess;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;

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
   * A sum that is only an index needs no check of its own: past 2^53 it is out of range anyway. Its
   * type is then no longer quite true, so this comes after the last inference.
   */
  public static void dropIndexChecks(Function function) {
    var uses = new Uses(function);
    for (Block block : function.blocks()) {
      Instruction sum = block.last();
      if (sum.hasExit()
          && (sum.op() == Op.INT_ADD || sum.op() == Op.INT_SUBTRACT)
          && uses.of(sum.result()).stream()
              .allMatch(use -> use.is(Op.IN_BOUNDS, 0) && use.instruction().hasExit())) {
        block.dropExit();
      }
    }
  }
}
