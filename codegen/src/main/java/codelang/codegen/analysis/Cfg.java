package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function's control-flow graph and dominator tree, valid until its edges change. The blocks must
 * be in reverse postorder. Dominators are found when they are first asked for.
 */
public final class Cfg {
  /** An edge, with the block that it leaves. */
  public record Arrival(Block from, Edge edge) {
    /** The value that it gives to a parameter of the block that it enters. */
    public Value argument(Register parameter) {
      return edge.arguments().get(parameter.block().parameters().indexOf(parameter));
    }
  }

  /** A walk down the dominator tree, in which a block comes after all that precede it. */
  public interface Visitor {
    void enter(Block block);

    default void leave(Block block) {}
  }

  private static final class Node {
    final Block block;
    final List<Arrival> arrivals = new ArrayList<>(2);
    @Nullable Node firstChild;
    @Nullable Node nextSibling;
    Node dominator = this;
    final int order;
    int entered;
    int left;

    Node(Block block, int order) {
      this.block = block;
      this.order = order;
    }
  }

  private final Function function;
  private final Node[] nodes;
  private final Block[] order;
  private boolean hasCycle;
  private int clock;

  public Cfg(Function function) {
    this.function = function;
    nodes = new Node[function.blockCount()];
    order = function.blocks().toArray(new Block[0]);
    for (int i = 0; i < order.length; i++) {
      nodes[order[i].id()] = new Node(order[i], i);
    }
    for (Block block : order) {
      List<Edge> edges = block.edges();
      for (int i = 0; i < edges.size(); i++) {
        node(edges.get(i).target()).arrivals.add(new Arrival(block, edges.get(i)));
        hasCycle |= retreats(block, edges.get(i).target());
      }
    }
  }

  /** A block's node, with its place in the dominator tree. */
  private Node inTree(Block block) {
    if (clock == 0) {
      findDominators();
    }
    return node(block);
  }

  /** The iterative algorithm of Cooper, Harvey and Kennedy. */
  private void findDominators() {
    boolean first = true;
    for (boolean changed = true; changed && (first || hasCycle); first = false) {
      changed = false;
      for (int position = 1; position < order.length; position++) {
        Node node = node(order[position]);
        Node common = null;
        // From the latest arrival back, so that a long chain of exits is climbed only once.
        for (int i = node.arrivals.size() - 1; i >= 0; i--) {
          Node from = node(node.arrivals.get(i).from());
          if (!first || from.order < node.order) {
            common = common == null ? from : commonDominator(common, from);
          }
        }
        changed |= node.dominator != common;
        node.dominator = Objects.requireNonNull(common);
      }
    }
    for (int position = order.length - 1; position > 0; position--) {
      Node node = node(order[position]);
      node.nextSibling = node.dominator.firstChild;
      node.dominator.firstChild = node;
    }
    number(node(order[0]));
  }

  private static Node commonDominator(Node a, Node b) {
    while (a != b) {
      if (a.order > b.order) {
        a = a.dominator;
      } else {
        b = b.dominator;
      }
    }
    return a;
  }

  private void number(Node node) {
    node.entered = clock++;
    for (Node child = node.firstChild; child != null; child = child.nextSibling) {
      number(child);
    }
    node.left = clock;
  }

  private Node node(Block block) {
    return nodes[block.id()];
  }

  public Function function() {
    return function;
  }

  public boolean hasCycle() {
    return hasCycle;
  }

  /** Whether it still describes the function. */
  public boolean isCurrent() {
    int edges = 0;
    for (Block block : order) {
      edges += block.edges().size() - arrivals(block).size();
      for (Arrival arrival : arrivals(block)) {
        if (arrival.edge().target() != block || !arrival.from().edges().contains(arrival.edge())) {
          return false;
        }
      }
    }
    return edges == 0 && function.blocks().equals(Arrays.asList(order));
  }

  public List<Arrival> arrivals(Block block) {
    return node(block).arrivals;
  }

  /** The values that a block's parameter is given. */
  public List<Value> arguments(Register parameter) {
    int index = parameter.block().parameters().indexOf(parameter);
    var arguments = new ArrayList<Value>();
    for (Arrival arrival : arrivals(parameter.block())) {
      arguments.add(arrival.edge().arguments().get(index));
    }
    return arguments;
  }

  /** The one way into a block, if it has no other. */
  public @Nullable Arrival onlyArrival(Block block) {
    List<Arrival> arrivals = arrivals(block);
    return arrivals.size() == 1 ? arrivals.get(0) : null;
  }

  /** The immediate dominator; the entry is its own. */
  public Block dominator(Block block) {
    return inTree(block).dominator.block;
  }

  public Block commonDominator(Block a, Block b) {
    return commonDominator(inTree(a), node(b)).block;
  }

  public boolean dominates(Block a, Block b) {
    return inTree(a).entered <= node(b).entered && node(b).entered < node(a).left;
  }

  /** Whether some paths from a block branch away before a later one that it dominates. */
  public boolean isBehindBranch(Block later, Block earlier) {
    for (Block block = later;
        block != earlier && block != function.entry();
        block = dominator(block)) {
      if (onlyArrival(block) != null && dominator(block).last().op() == Op.BRANCH) {
        return true;
      }
    }
    return false;
  }

  /** Whether one block runs at most once for each time that another, shortly before it, has. */
  public boolean leadsTo(Block earlier, Block later) {
    Block block = later;
    for (int steps = 0; block != earlier && steps < 32; steps++) {
      Arrival arrival = onlyArrival(block);
      if (arrival == null || arrival.from().last().op() == Op.BRANCH) {
        return false;
      }
      block = arrival.from();
    }
    return block == earlier;
  }

  /** Whether the edge between them goes backwards. Every cycle has one that does. */
  public boolean retreats(Block from, Block to) {
    return node(to).order <= node(from).order;
  }

  public void walk(Visitor visitor) {
    walk(inTree(order[0]), visitor);
  }

  private static void walk(Node node, Visitor visitor) {
    visitor.enter(node.block);
    for (Node child = node.firstChild; child != null; child = child.nextSibling) {
      walk(child, visitor);
    }
    visitor.leave(node.block);
  }
}
