package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.infer.Exits;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Drops the exits that plainly cannot be taken: by the types that constants and operations have
 * without inference, or because the same check has already passed. It is all the pruning that an
 * unoptimised build gets.
 *
 * <pre>
 *   expect[RANGE_START] 0 -> b1 else b9
 *   %1 = field doc%0, "x" -> b2 else b9        %1 = field doc%0, "x" -> b2 else b9
 *   %2 = field doc%0, "y" -> b3 else b9   =>   %2 = field doc%0, "y"
 * </pre>
 */
public final class DropExits implements Cfg.Visitor {
  private final Cfg cfg;

  /** For a value and what is demanded of it, the block from which that last held. */
  private final Map<List<Object>, Block> passed = new HashMap<>();

  private final List<Block> certain = new ArrayList<>();

  private DropExits(Cfg cfg) {
    this.cfg = cfg;
  }

  public static void run(FunctionContext context) {
    var pass = new DropExits(context.cfg());
    context.cfg().walk(pass);
    for (Block block : pass.certain) {
      Instruction check = block.last();
      block.dropExit();
      if (check.op() == Op.EXPECT) {
        block.instructions().remove(check);
      }
    }
    if (!pass.certain.isEmpty()) {
      context.edgesChanged();
      DeadCode.run(context);
    }
  }

  @Override
  public void enter(Block block) {
    Instruction last = block.last();
    if (last.hasExit() && last.op().fails() && (isEvident(last) || isRepeated(last, block))) {
      certain.add(block);
    }
  }

  /** Without inference, no type shows that a variable may not have been assigned. */
  private static boolean isEvident(Instruction check) {
    return !(check.attribute() instanceof Check demand && demand.kinds() == Kinds.ANY)
        && !Exits.mayExit(check);
  }

  private boolean isRepeated(Instruction check, Block block) {
    Object demand =
        switch (check.op()) {
          case FIELD, INDEX, LENGTH, SLICE -> check.op();
          case EXPECT -> check.attribute(Check.class);
          default -> null;
        };
    if (demand == null) {
      return false;
    }
    List<Object> key = List.of(check.operand(0), demand);
    Block earlier = passed.get(key);
    if (earlier != null && cfg.dominates(earlier, block)) {
      return true;
    }
    passed.put(key, check.next().target());
    return false;
  }
}
