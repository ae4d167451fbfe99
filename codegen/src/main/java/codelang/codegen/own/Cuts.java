package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Trait;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;

/**
 * Spares slices their copying. One that is the last use of its operand becomes a cut, which may
 * work in place. One that is only looked at is marked as brief.
 */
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
          if (!liveness.isLiveAfter(block, instruction, whole)) {
            instruction.setOp(Op.CUT);
          } else if (instruction.type(0).mayBe(Kinds.TEXT)
              && isBrief(instruction.result(), context.uses())) {
            instruction.setAttribute(Mark.BRIEF);
          }
        }
      }
    }
  }

  private static boolean isBrief(Register slice, Uses uses) {
    return uses.hot(slice).stream()
        .allMatch(use -> use.edge() == null && onlyLooks(use.instruction(), uses));
  }

  private static boolean onlyLooks(Instruction user, Uses uses) {
    return switch (user.op()) {
      case GUARD -> isBrief(user.result(), uses);
      case SLICE, CUT, INDEX, VALUE_AT, EQUALS_SLICE -> true;
      case NATIVE ->
          user.attribute(Native.class).link() < 0
              && user.results().stream().noneMatch(result -> result.type().mayBe(Kinds.COUNTED));
      default -> user.op().has(Trait.INSPECTS);
    };
  }
}
