package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges the cold blocks that do the same and go to the same place. Counting references leaves many
 * such on the ways out of a function.
 *
 * <pre>
 * b1: release %0; jump -> b3
 * b2: release %0; jump -> b3    =>    b1: release %0; jump -> b3
 * </pre>
 */
public final class MergeTails {
  private MergeTails() {}

  public static void run(FunctionContext context) {
    var first = new HashMap<List<Object>, Block>();
    var replacements = new HashMap<Block, Block>();
    List<Block> blocks = context.function().blocks();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      Block block = blocks.get(i);
      for (Edge edge : block.edges()) {
        Block replacement = replacements.get(edge.target());
        if (replacement != null) {
          edge.redirect(replacement);
        }
      }
      List<Object> contents = i > 0 && !followsSuccess(context, block) ? contents(block) : null;
      boolean isEmpty =
          block.instructions().size() == 1
              && contents != null
              && block.last().next().arguments().isEmpty();
      Block same =
          contents == null
              ? null
              : isEmpty ? block.last().next().target() : first.putIfAbsent(contents, block);
      if (same != null) {
        replacements.put(block, same);
      }
    }
    if (!replacements.isEmpty()) {
      context.edgesChanged();
    }
  }

  /** Whether an instruction with an exit goes on here, so that no other edge may. */
  private static boolean followsSuccess(FunctionContext context, Block block) {
    Cfg.Arrival only = context.cfg().onlyArrival(block);
    return only != null && only.from().last().hasExit() && only.from().last().next() == only.edge();
  }

  /** All that a block does, or null unless it is cold, defines nothing and ends in a jump. */
  private static @Nullable List<Object> contents(Block block) {
    if (!block.isCold() || !block.parameters().isEmpty() || block.last().op() != Op.JUMP) {
      return null;
    }
    var contents = new ArrayList<Object>();
    for (Instruction instruction : block.instructions()) {
      if (!instruction.results().isEmpty()
          || instruction.op() == Op.NOTE
          || instruction.op().mayHaveExit()) {
        return null;
      }
      contents.add(instruction.op());
      contents.add(instruction.attribute());
      contents.addAll(instruction.operands());
    }
    contents.add(block.last().next().target());
    contents.addAll(block.last().next().arguments());
    return contents;
  }
}
