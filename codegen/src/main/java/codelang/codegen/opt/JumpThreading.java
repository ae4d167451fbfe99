package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends each way into a join straight on to where a test of its value leads, when the value was
 * just made. An inlined handler with answers of several classes then needs to make none of them.
 *
 * <pre>
 * b1: jump -> b3(make_record[Low{}])
 * b2: jump -> b3(null)                       b1: jump -> b4
 * b3(%1): %2 = is_class[Low] %1         =>   b2: jump -> b5
 *     branch %2 -> b4, b5
 * </pre>
 */
public final class JumpThreading {
  private static final int LARGEST_JOIN = 8;
  private static final int MOST_ROUNDS = 8;
  private static final int LONGEST_CHAIN = 4;

  /** What stands for the class of a value that has none. A Boolean stands for itself. */
  private static final Constant NULL = Constant.NULL;

  private static final Constant PLAIN = Constant.Simple.ABSENT;

  private final Cfg cfg;

  private JumpThreading(Cfg cfg) {
    this.cfg = cfg;
  }

  public static void run(FunctionContext context) {
    int rounds = 0;
    while (rounds < MOST_ROUNDS && threadOnce(context)) {
      context.edgesChanged();
      Ssa.run(context);
      DeadCode.run(context);
      rounds++;
    }
    if (rounds > 0) {
      ValueNumbering.run(context);
    }
  }

  /** One way into a join, and the edge that it leaves by. */
  private record Route(Edge arrival, Edge departure) {}

  private static boolean threadOnce(FunctionContext context) {
    var pass = new JumpThreading(context.cfg());
    var plans = new LinkedHashMap<Block, List<Route>>();
    for (Block join : context.function().blocks()) {
      if (!join.parameters().isEmpty()
          && context.isHot(join)
          && pass.isSmallJoin(join)
          && pass.cfg.arrivals(join).stream().noneMatch(way -> plans.containsKey(way.from()))) {
        join.parameters().stream()
            .map(pass::routesFor)
            .filter(routes -> !routes.isEmpty())
            .findFirst()
            .ifPresent(routes -> plans.put(join, routes));
      }
    }
    plans.forEach(pass::copyForEach);
    return !plans.isEmpty();
  }

  private boolean isSmallJoin(Block block) {
    return block.instructions().size() <= LARGEST_JOIN
        && !block.last().hasExit()
        && cfg.arrivals(block).stream().noneMatch(way -> cfg.retreats(way.from(), block));
  }

  /**
   * None unless the class decides something, and the ways in differ: in their classes, or in that
   * some are cold.
   */
  private List<Route> routesFor(Register parameter) {
    Block join = parameter.block();
    var routes = new ArrayList<Route>();
    var classes = new HashSet<@Nullable Constant>();
    for (Cfg.Arrival way : cfg.arrivals(join)) {
      if (!way.from().isCold()) {
        Constant known = classOf(way.argument(parameter), 0);
        Edge departure = known == null ? null : departure(join, parameter, known, 0);
        classes.add(known);
        if (departure != null) {
          routes.add(new Route(way.edge(), departure));
        }
      } else {
        classes.add(null);
      }
    }
    return classes.size() > 1 ? routes : List.of();
  }

  private @Nullable Constant classOf(Value value, int depth) {
    if (value == Constant.NULL || value == Constant.MISSING) {
      return NULL;
    }
    if (value == Constant.TRUE || value == Constant.FALSE) {
      return (Constant) value;
    }
    Instruction test = Instruction.behind(value, Op.IS_CLASS);
    if (test != null) {
      Constant tested = classOf(test.operand(0), depth);
      return tested == null
          ? null
          : Constant.of(tested.equals(Constant.of(test.attribute(String.class))));
    }
    Instruction make = Instruction.behind(value, Op.MAKE_RECORD);
    if (make != null) {
      String name = make.attribute(Shape.class).className();
      return name == null ? PLAIN : Constant.of(name);
    }
    if (!(value instanceof Register merged)
        || merged.definition() != null
        || depth == LONGEST_CHAIN) {
      return null;
    }
    var classes = new HashSet<@Nullable Constant>();
    cfg.arguments(merged).forEach(argument -> classes.add(classOf(argument, depth + 1)));
    return classes.size() == 1 ? classes.iterator().next() : null;
  }

  /** The edge that a block takes for a value of this class, if it, or the next, tests for that. */
  private @Nullable Edge departure(Block block, Register value, Constant known, int depth) {
    Instruction last = block.last();
    if (last.op() == Op.JUMP) {
      int index = last.next().arguments().indexOf(value);
      Block next = last.next().target();
      return index >= 0
              && depth < LONGEST_CHAIN
              && isSmallJoin(next)
              && departure(next, next.parameters().get(index), known, depth + 1) != null
          ? last.next()
          : null;
    }
    if (last.op() == Op.DISPATCH && last.operand(0) == value) {
      List<String> classes = last.attribute(Cases.class).classes();
      int index = (known instanceof Constant.Text name) ? classes.indexOf(name.value()) : -1;
      return index < 0 ? null : last.edges().get(index);
    }
    Boolean truth = last.op() == Op.BRANCH ? truthOf(last.operand(0), value, known) : null;
    return truth == null ? null : last.edges().get(truth ? 0 : 1);
  }

  private static @Nullable Boolean truthOf(Value condition, Register value, Constant known) {
    if (condition == value) {
      return known.type().isOnly(Kinds.BOOLEAN) ? Boolean.valueOf(known == Constant.TRUE) : null;
    }
    Instruction test = condition instanceof Register register ? register.definition() : null;
    if (test != null && test.op() == Op.NOT) {
      Boolean opposite = truthOf(test.operand(0), value, known);
      return opposite == null ? null : !opposite;
    }
    if (test == null || test.operands().indexOf(value) != 0) {
      return null;
    }
    if (test.op() == Op.IS_SHAPE) {
      String wanted = test.attribute(Shape.class).className();
      return (wanted == null || known.equals(Constant.of(wanted))) ? null : Boolean.FALSE;
    }
    if (test.op() == Op.IS_CLASS) {
      return known instanceof Constant.Text name && name.value().equals(test.attribute());
    }
    boolean asksForNull = test.op() == Op.EQUAL && test.operand(1) == Constant.NULL;
    return asksForNull ? known.equals(NULL) : null;
  }

  /** The copies define the same registers again. */
  private void copyForEach(Block join, List<Route> routes) {
    for (Route route : routes) {
      Block copy = cfg.function().newBlock(false);
      copy.parameters().addAll(join.parameters());
      for (Instruction each : join.instructions().subList(0, join.instructions().size() - 1)) {
        copy.add(
            new Instruction(each.op(), each.attribute(), each.operands(), each.results())
                .at(each.site()));
      }
      copy.add(Instruction.jump(route.departure().copy()));
      List<Value> arguments = List.copyOf(route.arrival().arguments());
      route.arrival().redirect(copy);
      route.arrival().arguments().addAll(arguments);
    }
    join.setCold(
        cfg.arrivals(join).stream()
            .allMatch(way -> way.from().isCold() || way.edge().target() != join));
  }
}
