package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the code that may run many times, which alone is worth making bigger. */
public final class Heat {
  /** A function with more instructions or loops than these would take both compilers too long. */
  private static final int LARGEST_HOT_FUNCTION = 4000;

  private static final int MOST_LOOPS = 200;

  private Heat() {}

  /** Marks the entries, the recursive functions, and whatever those or any loop call. */
  public static void mark(Program program) {
    var graph = new CallGraph(program);
    for (Function function : program.functions()) {
      function.setHot(function.role() == Function.Role.ENTRY);
    }
    List<Function> order = graph.calleesFirst();
    for (int i = order.size() - 1; i >= 0; i--) {
      Function function = order.get(i);
      function.setHot(function.isHot() || graph.isRecursive(function));
      for (Block block : repeatedBlocks(new Cfg(function))) {
        for (Instruction instruction : block.instructions()) {
          graph.callees(instruction).forEach(callee -> callee.setHot(true));
        }
      }
    }
  }

  /** The blocks of a hot function, or else those in loops; never a cold one. */
  public static Set<Block> hotBlocks(Function function) {
    return hotBlocks(new Cfg(function));
  }

  public static Set<Block> hotBlocks(Cfg cfg) {
    boolean isTooLarge =
        Loop.count(cfg) > MOST_LOOPS || cfg.function().size() > LARGEST_HOT_FUNCTION;
    return isTooLarge ? Set.of() : repeatedBlocks(cfg);
  }

  public static boolean hasHotCode(Function function) {
    return function.isHot() || !repeatedBlocks(new Cfg(function)).isEmpty();
  }

  /** As many functions as fit a number of instructions, those with the most loops first. */
  public static List<Function> hottest(List<Function> functions, int budget) {
    var weights = new HashMap<Function, Integer>();
    for (Function function : functions) {
      int loops = hotBlocks(function).isEmpty() ? 0 : Loop.all(new Cfg(function)).size();
      weights.put(function, Math.min(3, loops) + (function.isHot() ? 1 : 0));
    }
    var ranked = new ArrayList<>(functions);
    ranked.sort(Comparator.comparing(function -> -weights.getOrDefault(function, 0)));
    var chosen = new ArrayList<Function>();
    int spent = 0;
    for (Function function : ranked) {
      spent += hotBlocks(function).stream().mapToInt(block -> block.instructions().size()).sum();
      if (spent <= budget) {
        chosen.add(function);
      }
    }
    return chosen;
  }

  private static Set<Block> repeatedBlocks(Cfg cfg) {
    Function function = cfg.function();
    Set<Block> blocks =
        function.isHot() ? new HashSet<>(function.blocks()) : Loop.blocksInLoops(cfg);
    blocks.removeIf(Block::isCold);
    return blocks;
  }
}
