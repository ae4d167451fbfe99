package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A natural loop: its header, and the blocks from which that is reached again without leaving. */
public record Loop(Block header, Set<Block> blocks, List<Block> latches) {
  /** A function's loops, each before those inside it. */
  public static List<Loop> all(Cfg cfg) {
    var loops = new ArrayList<Loop>();
    for (Block header : cfg.hasCycle() ? cfg.function().blocks() : List.<Block>of()) {
      Loop loop = at(header, cfg);
      if (loop != null) {
        loops.add(loop);
      }
    }
    return loops;
  }

  /** How many edges go back to the start of a loop that is not cold. It takes linear time. */
  public static int count(Cfg cfg) {
    int loops = 0;
    for (Block block : cfg.function().blocks()) {
      for (Edge edge : block.edges()) {
        loops += !block.isCold() && cfg.retreats(block, edge.target()) ? 1 : 0;
      }
    }
    return loops;
  }

  /** The loop that a block is the header of, if any. */
  public static @Nullable Loop at(Block header, Cfg cfg) {
    var latches = new ArrayList<Block>(0);
    for (Cfg.Arrival arrival : cfg.arrivals(header)) {
      if (cfg.retreats(arrival.from(), header) && cfg.dominates(header, arrival.from())) {
        latches.add(arrival.from());
      }
    }
    return latches.isEmpty() ? null : new Loop(header, body(cfg, header, latches), latches);
  }

  /** The blocks that are in any of a function's loops. */
  public static Set<Block> blocksInLoops(Cfg cfg) {
    var blocks = new HashSet<Block>();
    for (Block header : cfg.function().blocks()) {
      Loop outermost = blocks.contains(header) ? null : at(header, cfg);
      if (outermost != null) {
        blocks.addAll(outermost.blocks);
      }
    }
    return blocks;
  }

  private static Set<Block> body(Cfg cfg, Block header, List<Block> latches) {
    var blocks = new LinkedHashSet<>(List.of(header));
    var pending = new ArrayDeque<>(latches);
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (blocks.add(block)) {
        cfg.arrivals(block).forEach(arrival -> pending.push(arrival.from()));
      }
    }
    return blocks;
  }

  public boolean contains(Block block) {
    return blocks.contains(block);
  }

  /** The block that jumps into it, if it has no other way in. */
  public @Nullable Block preheader(Cfg cfg) {
    List<Cfg.Arrival> entries =
        cfg.arrivals(header).stream().filter(arrival -> !contains(arrival.from())).toList();
    return entries.size() == 1 && entries.get(0).from().last().op() == Op.JUMP
        ? entries.get(0).from()
        : null;
  }

  /** Whether a block runs in every iteration that goes round again. */
  public boolean alwaysRuns(Block block, Cfg cfg) {
    return latches.stream().allMatch(latch -> cfg.dominates(block, latch));
  }
}
