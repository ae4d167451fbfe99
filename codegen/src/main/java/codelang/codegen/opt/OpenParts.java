package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import java.util.List;

/** Skips closing a container that hot code opens again at once, at the same part. */
final class OpenParts {
  private OpenParts() {}

  /** Says whether it found any. */
  static boolean keepOpen(FunctionContext context) {
    boolean found = false;
    for (Block block : context.function().blocks()) {
      for (Instruction set : List.copyOf(block.instructions())) {
        if (!block.isCold() && set.op() == Op.SET && set.closes()) {
          List<Uses.Use> hot = context.uses().hot(set.result());
          if (hot.size() == 1 && isSamePart(hot.get(0), set)) {
            bypass(hot.get(0), set);
            found = true;
          }
        }
      }
    }
    if (found) {
      context.instructionsChanged();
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
