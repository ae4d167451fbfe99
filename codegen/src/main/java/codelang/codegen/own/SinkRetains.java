package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cancels a retain against a later release, where nothing between could free the value or look at
 * its count. The retain goes instead onto each edge that branches off before the release.
 *
 * <pre>
 *   retain %1
 *   %2 = guard[int] %1 -> b1 else b9         %2 = guard[int] %1 -> b1 else b8
 *   b1: release %1                     =>    b8: retain %1; jump -> b9
 * </pre>
 */
public final class SinkRetains {
  /** In blocks. Each that is passed may cost a copy of the retain. */
  private static final int LONGEST_PATH = 8;

  private final Cfg cfg;

  /** What each edge is to retain, and the block that it leaves. */
  private final Map<Cfg.Arrival, List<Instruction>> sunk = new LinkedHashMap<>();

  private SinkRetains(Cfg cfg) {
    this.cfg = cfg;
  }

  public static void run(FunctionContext context) {
    var pass = new SinkRetains(context.cfg());
    boolean changed = false;
    for (Block block : context.hotBlocks()) {
      // From the end, since a pair that has gone may have stood in the way of an outer one.
      for (int i = block.instructions().size() - 1; i >= 0; i--) {
        Instruction retain = block.instructions().get(i);
        if (retain.op() == Op.RETAIN
            && !Owners.isFleeting(
                Aliases.unguarded(retain.operand(0)), context.program().ir().packings())
            && pass.cancel(retain, block, i + 1, LONGEST_PATH)) {
          block.instructions().remove(i);
          changed = true;
        }
      }
    }
    pass.sunk.forEach(
        (way, retains) ->
            context.function().splitEdge(way.from(), way.edge()).instructions().addAll(0, retains));
    if (changed) {
      context.edgesChanged();
    }
  }

  /** Says whether a release was found from this position on. If so, every path has been seen to. */
  private boolean cancel(Instruction retain, Block block, int start, int reach) {
    List<Instruction> instructions = block.instructions();
    for (int i = start; i < instructions.size(); i++) {
      Instruction next = instructions.get(i);
      if (next.op() == Op.RELEASE
          && Aliases.unguarded(next.operand(0)) == Aliases.unguarded(retain.operand(0))) {
        instructions.remove(i);
        return true;
      } else if (!isHarmless(next)) {
        return false;
      }
    }
    var others = new ArrayList<Edge>();
    for (Edge edge : block.edges()) {
      Block target = edge.target();
      if (reach == 0
          || target.isCold()
          || cfg.onlyArrival(target) == null
          || !cancel(retain, target, 0, reach - 1)) {
        others.add(edge);
      }
    }
    if (others.size() == block.edges().size()) {
      return false;
    }
    for (Edge edge : others) {
      Instruction again = Instruction.of(Op.RETAIN, null, retain.operand(0));
      if (cfg.onlyArrival(edge.target()) != null
          && edge.arguments().isEmpty()
          && !edge.target().isCold()) {
        edge.target().instructions().add(0, again);
      } else {
        sunk.computeIfAbsent(new Cfg.Arrival(block, edge), key -> new ArrayList<>()).add(again);
      }
    }
    return true;
  }

  /** Whether it gives up no reference, and updates nothing. */
  private static boolean isHarmless(Instruction instruction) {
    Op op = instruction.op();
    for (int i = 0; i < instruction.operands().size(); i++) {
      if (Consumption.consumes(instruction, i)) {
        return false;
      }
    }
    return op == Op.RETAIN || op.isControl() || !op.hasEffect();
  }
}
