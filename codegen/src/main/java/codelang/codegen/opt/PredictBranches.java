package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks the test in a search for the least or the greatest as one that seldom finds a new one, so
 * that the C compiler moves what then happens out of the loop's way.
 *
 * <pre>
 * %3 = less x%2, best%1              %3 = less x%2, best%1
 * branch %3 -> b2, b3(best%1)   =>   branch[false] %3 -> b2, b3(best%1)
 * b2: jump -> b3(x%2)
 * </pre>
 */
public final class PredictBranches {
  private static final int LONGEST_CHAIN = 3;

  private PredictBranches() {}

  public static void run(FunctionContext context) {
    Cfg cfg = context.cfg();
    for (Block block : cfg.hasCycle() ? context.hotBlocks() : List.<Block>of()) {
      Instruction branch = block.last();
      Instruction test =
          branch.op() == Op.BRANCH && branch.operand(0) instanceof Register truth
              ? truth.definition()
              : null;
      for (int i = 0; i < 2 && test != null && test.op().isOrdering(); i++) {
        if (test.operand(i) instanceof Register best && best.definition() == null) {
          for (Cfg.Arrival latch : cfg.arrivals(best.block())) {
            Block improving =
                cfg.retreats(latch.from(), best.block())
                    ? sourceOf(test.operand(1 - i), latch.argument(best), cfg, 0)
                    : null;
            mark(branch, improving, cfg);
          }
        }
      }
    }
  }

  /** The block from which a merged value is given the candidate, if there is one. */
  private static @Nullable Block sourceOf(Value candidate, Value value, Cfg cfg, int depth) {
    if (value instanceof Register merged && merged.definition() == null && depth < LONGEST_CHAIN) {
      for (Cfg.Arrival arrival : cfg.arrivals(merged.block())) {
        Value given = arrival.argument(merged);
        Block source =
            given == candidate ? arrival.from() : sourceOf(candidate, given, cfg, depth + 1);
        if (source != null) {
          return source;
        }
      }
    }
    return null;
  }

  private static void mark(Instruction branch, @Nullable Block improving, Cfg cfg) {
    for (int i = 0; i < 2 && improving != null; i++) {
      Block arm = branch.edges().get(i).target();
      if (cfg.onlyArrival(arm) != null && cfg.dominates(arm, improving)) {
        branch.setAttribute(i == 1);
      }
    }
  }
}
