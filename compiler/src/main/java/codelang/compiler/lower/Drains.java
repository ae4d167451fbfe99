package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Service;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The points of the top level at which pushes are delivered. There are none until something has
 * happened that could lead to a push. Up to then no handler can interrupt, so the variables that
 * are introduced there are known to be assigned, and loops need not look for pushes.
 */
final class Drains {
  private static final Service DRAIN = new Service("code_rt_drain", -1, true);

  /** The functions that may themselves set pushes going. */
  private final Set<Function> starters = new HashSet<>();

  /** Those that the top level has called so far, directly or not. */
  private final Set<Function> called = new HashSet<>();

  private boolean mayHaveStarted;

  /** Adds a point. A handler has none. */
  static void add(Frame frame) {
    if (!frame.isHandler()) {
      frame.out().add(Op.SERVICE, DRAIN, List.of(), 0, null);
    }
  }

  /** Adds one to a loop. Delivering is a cold path there, which leaves the loop free of calls. */
  static void addToLoop(Frame frame) {
    if (frame.isHandler() || !frame.program().isOptimised()) {
      add(frame);
      return;
    }
    Builder out = frame.out();
    Block waiting = out.newColdBlock();
    Block after = out.newBlock();
    out.branch(out.value(Op.HAS_PUSHES), waiting, after);
    out.continueIn(waiting);
    add(frame);
    out.jump(after);
    out.continueIn(after);
  }

  /** Notes that what is being lowered may make a module push, then or later. */
  void noteStart(Frame frame) {
    starters.add(frame.out().function());
    mayHaveStarted |= !frame.isHandler();
  }

  /** Takes the points out of a statement's blocks, unless pushes may come by its end. */
  void prune(List<Block> blocks) {
    follow(blocks);
    if (!mayHaveStarted) {
      blocks.forEach(Drains::remove);
    }
  }

  private static void remove(Block block) {
    List<Instruction> instructions = block.instructions();
    instructions.removeIf(each -> each.attribute() == DRAIN);
    if (instructions.removeIf(each -> each.op() == Op.HAS_PUSHES)) {
      block.replaceLast(Instruction.jump(block.last().edges().get(1)));
    }
  }

  private void follow(List<Block> blocks) {
    for (int i = 0; i < blocks.size() && !mayHaveStarted; i++) {
      for (Instruction call : blocks.get(i).instructions()) {
        if (call.attribute() instanceof Function callee) {
          noteCall(callee);
        }
      }
    }
  }

  /** Notes a function that may run from here on. */
  void noteCall(Function callee) {
    if (called.add(callee)) {
      mayHaveStarted |= starters.contains(callee);
      follow(callee.blocks());
    }
  }
}
