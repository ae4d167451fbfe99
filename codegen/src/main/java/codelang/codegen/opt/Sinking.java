package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Heat;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves the making of a record, an array or a slice to where it is used, when that is only in cold
 * code, after the loop or, for a record, behind a branch. Values have no identity, so each such use
 * can make its own.
 */
public final class Sinking {
  private Sinking() {}

  public static void run(Function function) {
    while (!Heat.hotBlocks(function).isEmpty() && sinkOutermost(function)) {
      Cleanup.run(function);
    }
  }

  /** What these were made of may sink in turn. */
  private static boolean sinkOutermost(Function function) {
    var innermost = new HashMap<Block, Loop>();
    var cfg = new Cfg(function);
    for (Loop loop : Loop.all(cfg)) {
      loop.blocks().forEach(block -> innermost.put(block, loop));
    }
    var uses = new Uses(function);
    var sunk = new ArrayList<Instruction>();
    for (Block block : function.blocks()) {
      Loop loop = innermost.get(block);
      for (Instruction make : block.isCold() ? List.<Instruction>of() : block.instructions()) {
        if (isMovable(make)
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

  private static boolean isMovable(Instruction instruction) {
    return switch (instruction.op()) {
      case MAKE_RECORD, MAKE_ARRAY, SLICE, SET -> !instruction.hasExit();
      default -> false;
    };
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
