package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Trait;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves work off the paths that do not need it.
 *
 * <ul>
 *   <li>A record, an array or a slice is made where it is used, when that is only in cold code,
 *       after the loop or, for a record, behind a branch. Values have no identity, so each such use
 *       can make its own.
 *   <li>A part stays out of its container between updates that follow one another, as in {@code
 *       p[i].x += dx} and {@code p[i].y += dy}. Only cold code then needs the store in between.
 *   <li>A field of an inline record is read in the branch that needs it.
 * </ul>
 *
 * <pre>
 * %1 = make_record[{x}] x%0           branch ok%2 -> b1, b2
 * branch ok%2 -> b1, b2          =>   b2: cold
 * b2: cold                                %1 = make_record[{x}] x%0
 *     escape %1                           escape %1
 * </pre>
 */
public final class Sink {
  /** Keeping a part open may show that the next update is of that part too. */
  private static final int MOST_REOPENINGS = 8;

  private Sink() {}

  public static void run(FunctionContext context) {
    for (int round = 0; round < MOST_REOPENINGS && OpenParts.keepOpen(context); round++) {
      DeadCode.run(context);
      ValueNumbering.run(context);
    }
    while (sinkOutermost(context)) {
      context.edgesChanged();
      DeadCode.run(context);
    }
    sinkFieldReads(context);
  }

  /** The array must live that long anyway. */
  private static void sinkFieldReads(FunctionContext context) {
    List<Instruction> reads = context.function().instructions(Op.FIELD_AT);
    if (reads.isEmpty()) {
      return;
    }
    Cfg cfg = context.cfg();
    Uses uses = context.uses();
    var liveness = new Liveness(cfg);
    for (Instruction read : reads) {
      Block from = read.result().block();
      for (Edge edge : from.last().op() == Op.BRANCH ? from.edges() : List.<Edge>of()) {
        Block arm = edge.target();
        if (cfg.onlyArrival(arm) != null
            && uses.of(read.result()).stream().allMatch(use -> cfg.dominates(arm, use.block()))
            && (!(read.operand(0) instanceof Register array) || liveness.isLiveIn(arm, array))
            && from.instructions().remove(read)) {
          arm.instructions().add(0, read);
        }
      }
    }
    context.instructionsChanged();
  }

  /** What these were made of may sink in turn. */
  private static boolean sinkOutermost(FunctionContext context) {
    Function function = context.function();
    var innermost = new HashMap<Block, Loop>();
    Cfg cfg = context.cfg();
    for (Loop loop : context.loops()) {
      loop.blocks().forEach(block -> innermost.put(block, loop));
    }
    Uses uses = context.uses();
    var sunk = new ArrayList<Instruction>();
    for (Block block : function.blocks()) {
      Loop loop = innermost.get(block);
      for (Instruction make : block.isCold() ? List.<Instruction>of() : block.instructions()) {
        if (make.op().has(Trait.SINKS)
            && !make.hasExit()
            && (loop != null || function.isHot())
            && uses.of(make.result()).stream()
                .allMatch(
                    use ->
                        isRare(use, loop, innermost)
                            || (make.op() == Op.MAKE_RECORD
                                && Objects.equals(innermost.get(use.block()), loop)
                                && isOptional(use, make, uses, cfg)))) {
          sunk.add(make);
        }
      }
    }
    var detours = new HashMap<Edge, Block>();
    for (Instruction make : sunk) {
      uses.of(make.result()).forEach(use -> remake(function, make, use, detours));
    }
    return !sunk.isEmpty();
  }

  private static boolean isRare(Uses.Use use, @Nullable Loop loop, Map<Block, Loop> innermost) {
    Loop there = innermost.get(use.block());
    boolean isAfter =
        loop != null
            && !loop.contains(use.block())
            && (there == null || there.contains(loop.header()));
    return use.isCold() || isAfter;
  }

  /** Whether a use is behind a branch, and no other that is not cold comes before it. */
  private static boolean isOptional(Uses.Use use, Instruction make, Uses uses, Cfg cfg) {
    return cfg.isBehindBranch(use.block(), make.result().block())
        && uses.of(make.result()).stream()
            .allMatch(
                other ->
                    other.equals(use)
                        || other.isCold()
                        || !cfg.dominates(other.block(), use.block()));
  }

  private static void remake(
      Function function, Instruction make, Uses.Use use, Map<Edge, Block> detours) {
    Register copy = function.newRegister(make.result().name());
    Instruction again =
        new Instruction(make.op(), make.attribute(), make.operands(), List.of(copy))
            .at(make.site());
    Edge edge = use.edge();
    if (edge == null) {
      List<Instruction> instructions = use.block().instructions();
      instructions.add(instructions.indexOf(use.instruction()), again);
      use.instruction().operands().set(use.index(), copy);
    } else {
      Block detour = detours.computeIfAbsent(edge, key -> function.splitEdge(use.block(), key));
      detour.addBeforeLast(again);
      detour.last().next().arguments().set(use.index(), copy);
    }
  }
}
