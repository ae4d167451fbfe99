package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends each way into a join straight on, past the tests whose outcomes it knows. An inlined
 * handler with answers of several classes then needs to make none of them, and a row of {@code if}s
 * on one key becomes a chain in which the first match skips the rest.
 *
 * <pre>
 * b1: jump -> b3(make_record[Low{}])
 * b2: jump -> b3(null)                       b1: jump -> b4
 * b3(%1): %2 = is_class[Low] %1         =>   b2: jump -> b5
 *     branch %2 -> b4, b5
 * </pre>
 */
public final class JumpThreading {
  /** The instructions that one way may copy, and the blocks that it may pass. */
  private static final int MOST_COPIED = 8;

  private static final int LONGEST_ROUTE = 128;
  private static final int MOST_ROUNDS = 4;

  /** One way into a join, the code that it is to run instead, and the blocks that this skips. */
  private record Route(Edge arrival, List<Instruction> code, List<Block> skipped) {}

  private JumpThreading() {}

  public static void run(FunctionContext context) {
    int rounds = 0;
    while (rounds < MOST_ROUNDS && threadOnce(context)) {
      Ssa.run(context);
      DeadCode.run(context);
      rounds++;
    }
    if (rounds > 0) {
      ValueNumbering.run(context);
    }
  }

  private static boolean threadOnce(FunctionContext context) {
    Cfg cfg = context.cfg();
    var routes = new ArrayList<Route>();
    for (Block join : context.function().blocks()) {
      if (cfg.arrivals(join).size() > 1 && context.isHot(join) && mayPass(join, cfg)) {
        for (Cfg.Arrival way : cfg.arrivals(join)) {
          Route route = way.from().isCold() ? null : route(way, cfg);
          if (route != null) {
            routes.add(route);
          }
        }
      }
    }
    var skipped = new HashSet<Block>();
    for (Route route : routes) {
      Block copy = context.function().newBlock(false);
      copy.instructions().addAll(route.code());
      route.arrival().redirect(copy);
      skipped.addAll(route.skipped());
    }
    if (!routes.isEmpty()) {
      context.edgesChanged();
      chill(context, skipped);
    }
    return !routes.isEmpty();
  }

  /** A second way into a loop would leave it without a header. */
  private static boolean mayPass(Block block, Cfg cfg) {
    Op last = block.last().op();
    return !block.isCold()
        && (last == Op.JUMP || last == Op.BRANCH || last == Op.DISPATCH)
        && cfg.arrivals(block).stream().noneMatch(way -> cfg.retreats(way.from(), block));
  }

  /** Goes as far as the last test that is decided. The code defines the same registers again. */
  private static @Nullable Route route(Cfg.Arrival way, Cfg cfg) {
    var facts = new PathFacts(cfg, way);
    var code = new ArrayList<Instruction>();
    var skipped = new ArrayList<Block>();
    int copied = 0;
    int decidedCode = 0;
    int decidedBlocks = 0;
    Edge onward = null;
    for (Edge edge = way.edge();
        edge != null && skipped.size() < LONGEST_ROUTE && mayPass(edge.target(), cfg); ) {
      Block block = edge.target();
      facts.follow(edge);
      copied += copyBody(edge, facts, code);
      skipped.add(block);
      edge = copied > MOST_COPIED ? null : facts.departure(block.last());
      if (edge != null && block.last().op() != Op.JUMP) {
        decidedCode = code.size();
        decidedBlocks = skipped.size();
        onward = edge;
      }
    }
    if (onward == null) {
      return null;
    }
    code.subList(decidedCode, code.size()).clear();
    code.add(Instruction.jump(onward.copy()));
    return new Route(way.edge(), code, skipped.subList(0, decidedBlocks));
  }

  /** Adds what an edge's target does before its end, and says how much of that is still work. */
  private static int copyBody(Edge edge, PathFacts facts, List<Instruction> code) {
    Block block = edge.target();
    for (int i = 0; i < edge.arguments().size(); i++) {
      code.add(Instruction.copy(block.parameters().get(i), edge.arguments().get(i)));
    }
    int copied = 0;
    for (int i = 0; i < block.instructions().size() - 1 && copied <= MOST_COPIED; i++) {
      Instruction each = block.instructions().get(i);
      Boolean truth = each.results().size() == 1 ? facts.truthOf(each.result()) : null;
      if (truth != null) {
        code.add(Instruction.copy(each.result(), Constant.of(truth)));
      } else {
        code.add(
            new Instruction(each.op(), each.attribute(), each.operands(), each.results())
                .at(each.site()));
        copied++;
      }
    }
    return copied;
  }

  /** Marks the blocks that only cold code still comes to. */
  private static void chill(FunctionContext context, Set<Block> skipped) {
    for (Block block : context.function().blocks()) {
      if (skipped.contains(block)) {
        block.setCold(context.cfg().arrivals(block).stream().allMatch(way -> way.from().isCold()));
      }
    }
  }
}
