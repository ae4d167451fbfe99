package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.List;

/**
 * Turns {@code if test, count += 1} into an addition of 1 or 0. Such a test is often unpredictable,
 * and a C compiler cannot remove the branch itself when the sum has a check.
 *
 * <pre>
 * branch %1 -> b1, b2(n%0)                 %3 = select %1, 1, 0
 * b1: %2 = add n%0, 1; jump -> b2(%2)  =>  %2 = add n%0, %3; jump -> b2(%2)
 * </pre>
 */
public final class IfConvert {
  private IfConvert() {}

  public static void run(FunctionContext context) {
    Cfg cfg = context.cfg();
    boolean changed = false;
    for (Block block : context.hotBlocks()) {
      changed |=
          block.last().op() == Op.BRANCH
              && (convert(cfg, block, true) || convert(cfg, block, false));
    }
    if (changed) {
      context.edgesChanged();
      DeadCode.run(context);
    }
  }

  private static boolean convert(Cfg cfg, Block block, boolean addsIfTrue) {
    Instruction branch = block.last();
    Block arm = branch.edges().get(addsIfTrue ? 0 : 1).target();
    if (cfg.onlyArrival(arm) != null) {
      repeatSum(cfg.function(), arm, pastEmptyBlock(branch.edges().get(addsIfTrue ? 1 : 0)));
    }
    Instruction sum = arm.instructions().get(0);
    if (cfg.onlyArrival(arm) == null || !isStep(sum)) {
      return false;
    }
    Block rest = sum.hasExit() ? sum.next().target() : arm;
    if (rest.last().op() != Op.JUMP || rest.instructions().size() != (rest == arm ? 2 : 1)) {
      return false;
    }
    Edge added = rest.last().next();
    Edge skipped = pastEmptyBlock(branch.edges().get(addsIfTrue ? 1 : 0));
    List<Value> unchanged =
        added.arguments().stream()
            .map(value -> value == sum.result() ? sum.operand(0) : value)
            .toList();
    if (added.target() != skipped.target() || !unchanged.equals(skipped.arguments())) {
      return false;
    }
    Register step = cfg.function().newRegister();
    Constant zero = Constant.of(0);
    Value amount = sum.operand(1);
    block.addBeforeLast(
        Instruction.defining(
            step,
            Op.SELECT,
            null,
            branch.operand(0),
            addsIfTrue ? amount : zero,
            addsIfTrue ? zero : amount));
    block.replaceLast(Instruction.jump(new Edge(arm)));
    sum.operands().set(1, step);
    sum.setOperandTypes(null);
    sum.result().setType(sum.result().type().join(sum.operand(0).type()));
    return true;
  }

  /** Gives an empty arm its own copy of a sum that the test needed too. */
  private static void repeatSum(Function function, Block arm, Edge skipped) {
    if (arm.instructions().size() > 1
        || arm.last().op() != Op.JUMP
        || arm.last().next().target() != skipped.target()) {
      return;
    }
    List<Value> arguments = arm.last().next().arguments();
    for (int i = 0; i < arguments.size(); i++) {
      Instruction sum = Instruction.behind(arguments.get(i), Op.ADD);
      if (sum != null && isStep(sum) && sum.operand(0) == skipped.arguments().get(i)) {
        Register again = function.newRegister(sum.result().name());
        again.setType(sum.result().type());
        arm.addBeforeLast(new Instruction(Op.ADD, null, sum.operands(), List.of(again)));
        arm.claim();
        arguments.set(i, again);
        return;
      }
    }
  }

  /** Going by the operand's own type, since the branch's facts are about to go. */
  private static boolean isStep(Instruction sum) {
    return (sum.op() == Op.INT_ADD || sum.op() == Op.ADD)
        && sum.result().type().isInteger()
        && sum.operand(0).type().isInteger()
        && sum.operand(1) instanceof Constant
        && sum.operand(1).type().isInteger();
  }

  private static Edge pastEmptyBlock(Edge edge) {
    Block target = edge.target();
    return target.instructions().size() == 1
            && target.last().op() == Op.JUMP
            && target.parameters().isEmpty()
        ? target.last().next()
        : edge;
  }
}
