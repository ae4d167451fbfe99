package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.List;

/** Turns each slice that is the last use of its operand into a cut, which may work in place. */
final class Cuts {
  private Cuts() {}

  static void run(FunctionContext context) {
    Function function = context.function();
    Cfg cfg = context.cfg();
    Liveness liveness = null;
    for (Block block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        if (instruction.op() == Op.SLICE
            && Aliases.unguarded(instruction.operand(0)) instanceof Register whole) {
          liveness =
              liveness == null
                  ? new Liveness(
                      cfg, (user, used) -> Aliases.unguarded(used) instanceof Register r ? r : null)
                  : liveness;
          if (!isUsedAfter(instruction, whole, block, liveness)) {
            instruction.setOp(Op.CUT);
          }
        }
      }
    }
  }

  private static boolean isUsedAfter(
      Instruction slice, Register whole, Block block, Liveness liveness) {
    var later = new ArrayList<Value>();
    List<Instruction> instructions = block.instructions();
    for (Instruction next :
        instructions.subList(instructions.indexOf(slice) + 1, instructions.size())) {
      next.forEachUse(used -> later.add(Aliases.unguarded(used)));
    }
    for (Edge edge : slice.hasExit() ? List.of(slice.next()) : block.edges()) {
      later.addAll(liveness.in(edge.target()));
    }
    return later.contains(whole);
  }
}
