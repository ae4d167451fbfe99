package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import java.util.List;

/**
 * Keeps a part out of its container between updates that follow one another, as in {@code p[i].x +=
 * dx} and {@code p[i].y += dy}. The store in between is then needed only by cold code, and sinks.
 */
public final class Reopening {
  private Reopening() {}

  /** Says whether it found any. */
  public static boolean run(Function function) {
    boolean found = false;
    var uses = new Uses(function);
    for (Block block : function.blocks()) {
      for (Instruction set : List.copyOf(block.instructions())) {
        if (!block.isCold() && set.op() == Op.SET && set.closes()) {
          List<Uses.Use> hot = uses.of(set.result()).stream().filter(use -> !use.isCold()).toList();
          if (hot.size() == 1 && isSamePart(hot.get(0), set)) {
            bypass(hot.get(0), set);
            found = true;
          }
        }
      }
    }
    return found;
  }

  private static boolean isSamePart(Uses.Use use, Instruction set) {
    return use.is(Op.OPEN, 0) && Aliases.isSameIndex(use.instruction().operand(1), set.operand(1));
  }

  private static void bypass(Uses.Use use, Instruction set) {
    Instruction user = use.instruction();

    List<Instruction> instructions = use.block().instructions();
    instructions.add(
        instructions.indexOf(user), Instruction.copy(user.results().remove(1), set.operand(2)));
    user.becomeCopyOf(set.operand(0));
    use.block().claim();
  }
}
