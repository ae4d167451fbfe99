package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cloner;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.opt.DeadCode;
import codelang.codegen.opt.Ssa;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives hot code a fast copy, in regions: each outermost loop and, in a hot function, each stretch
 * between them. The original stays as the generic copy.
 *
 * <p>The fast copy has no cold paths: it leaves for the generic copy to take one. It also has an
 * anchor after every join and every effect, whose exit leads to the same point there. Whatever lies
 * between an anchor and the next can safely be done again, so a wrong guess just takes the last
 * anchor's exit. The generic copy of a loop tries the fast one again with each iteration.
 *
 * <pre>
 * b1: body; jump -> b1    =>    b1: anchor[entry] -> b2 else b3
 *                               b2: anchor -> b4 else b3
 *                               b4: body; jump -> b2
 *                               b3: cold; body; jump -> b1
 * </pre>
 */
public final class Version {
  /**
   * Each anchor hands over every live value, which would be quadratic in a function that has many.
   */
  private static final int MOST_HANDED_OVER = 50_000;

  private final Function function;
  private final Set<Block> resumePoints = new HashSet<>();

  /** The start has no instruction but a jump to the rest. */
  private record Part(Block start, Set<Block> blocks) {}

  private Version(Function function) {
    this.function = function;
  }

  public static void run(FunctionContext context) {
    Function function = context.function();
    Cfg cfg = context.cfg();
    Set<Block> hot = new HashSet<>(context.hotBlocks());
    if (hot.isEmpty()) {
      return;
    }
    var pass = new Version(function);
    List<Part> parts = partition(cfg, context.loops(), hot);
    var unanchored = new HashSet<Block>();
    for (Block block : function.blocks()) {
      Cfg.Arrival arrival = cfg.onlyArrival(block);
      if (arrival == null || Region.isIrrevocable(arrival.from().last())) {
        unanchored.add(block);
      }
    }
    parts.forEach(part -> pass.prepare(part, unanchored));
    context.edgesChanged();
    var liveness = new Liveness(context.cfg());
    if (pass.resumePoints.stream().mapToLong(point -> liveness.in(point).size()).sum()
        <= MOST_HANDED_OVER) {
      parts.forEach(part -> pass.copy(part, liveness));
      context.edgesChanged();
      Ssa.run(context);
    }
    DeadCode.run(context);
  }

  /**
   * Ends speculation. The generic copy then survives only where a guess or a cold path leads to it.
   */
  public static void dropAnchors(FunctionContext context) {
    for (Block block : context.function().blocks()) {
      if (block.last().op() == Op.ANCHOR) {
        block.replaceLast(Instruction.jump(block.last().next()));
      }
    }
    context.edgesChanged();
    DeadCode.run(context);
  }

  private static List<Part> partition(Cfg cfg, List<Loop> loops, Set<Block> hot) {
    var outermost = new HashMap<Block, Loop>();

    for (Loop loop : loops) {
      if (!isThin(loop, loops)) {
        loop.blocks().forEach(block -> outermost.putIfAbsent(block, loop));
      }
    }
    var parts = new ArrayList<Part>();
    var homes = new HashMap<Block, Part>();
    for (Block block : cfg.function().blocks()) {
      Loop loop = outermost.get(block);
      var sources = new HashSet<Block>();
      Part home = null;
      for (Cfg.Arrival arrival : cfg.arrivals(block)) {
        Part from = homes.get(arrival.from());
        if (cfg.retreats(arrival.from(), block)) {
          sources.add(block);
        }
        if (from != null) {
          sources.add(from.start());
          Loop around = outermost.get(from.start());
          home = (loop == null ? around == null : from.start() == loop.header()) ? from : null;
        }
      }
      boolean mayStart = loop == null || loop.header() == block;
      if (hot.contains(block) && mayStart && (home == null || sources.size() > 1)) {
        home = new Part(block, new LinkedHashSet<>());
        parts.add(home);
      }
      if (hot.contains(block) && home != null) {
        home.blocks().add(block);
        homes.put(block, home);
      }
    }
    return parts;
  }

  /**
   * Whether a loop does little but run other loops. Those then get fast copies of their own, so
   * that a wrong guess costs one of their iterations and not one of this loop's.
   */
  private static boolean isThin(Loop loop, List<Loop> all) {
    var own = new HashSet<>(loop.blocks());
    for (Loop other : all) {
      if (other.header() != loop.header() && loop.contains(other.header())) {
        own.removeAll(other.blocks());
      }
    }
    return own.size() < loop.blocks().size()
        && own.stream()
            .filter(block -> !block.isCold())
            .flatMap(block -> block.instructions().stream())
            .noneMatch(
                instruction ->
                    instruction.op() == Op.INDEX
                        || (instruction.op().isUpdate() && instruction.op() != Op.ADD));
  }

  /** Splits blocks so that every point to resume at starts one that has no parameters. */
  private void prepare(Part part, Set<Block> unanchored) {
    for (Block original : List.copyOf(part.blocks())) {
      boolean resumes = original == part.start() || unanchored.contains(original);
      Block block = resumes ? splitAt(part, original, 0) : original;
      for (int i = 0; i < block.instructions().size() - 1; i++) {
        if (Region.isIrrevocable(block.instructions().get(i))) {
          block = splitAt(part, block, i + 1);
          i = -1;
        }
      }
      Instruction last = block.last();
      if (last.hasExit() && !part.blocks().contains(last.next().target())) {
        part.blocks().add(function.splitEdge(block, last.next()));
      }
    }
  }

  private Block splitAt(Part part, Block block, int index) {
    Block rest = function.split(block, index);
    block.add(Instruction.jump(new Edge(rest)));
    part.blocks().add(rest);
    resumePoints.add(rest);
    return rest;
  }

  private void copy(Part part, Liveness liveness) {
    var fast = new Cloner(part.blocks(), function);
    var copies = new HashSet<>(fast.copies());
    for (Block original : part.blocks()) {
      Block copy = fast.copyOf(original);
      for (Edge edge : copy.edges()) {
        if (!copies.contains(edge.target())) {
          edge.redirect(handOver(edge, copy.isCold() || edge.target().isCold(), fast, liveness));
        }
      }
      Instruction last = original.last();
      if (last.op() == Op.JUMP && resumePoints.contains(last.next().target())) {
        anchor(copy, false, copy.last().next(), handOver(last.next(), true, fast, liveness));
      }
    }
    Block start = part.start();
    Block entering = function.newBlock(false);
    entering.add(Instruction.jump(new Edge(fast.copyOf(start), start.parameters())));
    anchor(start, true, new Edge(entering), start.last().next().target());
    part.blocks().forEach(block -> block.setCold(block != start));
  }

  private static void anchor(Block block, boolean isEntry, Edge next, Block generic) {
    Instruction anchor = Instruction.of(Op.ANCHOR, isEntry ? Mark.ENTRY : null);
    anchor.edges().add(next);
    anchor.edges().add(new Edge(generic));
    block.replaceLast(anchor);
  }

  /** A block that gives the generic copy's registers their values, and follows an edge there. */
  private Block handOver(Edge edge, boolean cold, Cloner fast, Liveness liveness) {
    Block block = function.newBlock(cold);
    for (Register live : liveness.in(edge.target())) {
      if (fast.copyOf(live) != live) {
        block.add(Instruction.copy(live, fast.copyOf(live)));
      }
    }
    block.add(Instruction.jump(edge.copy()));
    return block;
  }
}
