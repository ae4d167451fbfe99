package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function's control-flow graph and dominator tree, valid until its edges change. Building it
 * drops unreachable blocks, sorts the rest into reverse postorder and has them claim their
 * registers.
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
    final List<Node> children = new ArrayList<>(2);
    Node dominator = this;
    int order = -1;
    int entered;
    int left;

    Node(Block block) {
      this.block = block;
    }
  }

  private final Function function;
  private final Node[] nodes;
  private int clock;

  public Cfg(Function function) {
    this.function = function;
    nodes = new Node[function.blockCount()];
    var order = new ArrayList<Block>();
    search(function.entry(), order);
    Collections.reverse(order);
    function.blocks().clear();
    function.blocks().addAll(order);
    for (int i = 0; i < order.size(); i++) {
      Block block = order.get(i);
      node(block).order = i;
      block.claim();
      for (Edge edge : block.edges()) {
        node(edge.target()).arrivals.add(new Arrival(block, edge));
      }
    }
    findDominators(order);
    number(node(function.entry()));
  }

  /** Takes later edges first, so that in reverse postorder success directly follows its test. */
  private void search(Block block, List<Block> postorder) {
    nodes[block.id()] = new Node(block);
    List<Edge> edges = block.edges();
    for (int i = edges.size() - 1; i >= 0; i--) {
      if (nodes[edges.get(i).target().id()] == null) {
        search(edges.get(i).target(), postorder);
      }
    }
    postorder.add(block);
  }

  /** The iterative algorithm of Cooper, Harvey and Kennedy. */
  private void findDominators(List<Block> order) {
    boolean first = true;
    for (boolean changed = true; changed; first = false) {
      changed = false;
      for (Block block : order.subList(1, order.size())) {
        Node node = node(block);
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
    for (Block block : order.subList(1, order.size())) {
      node(block).dominator.children.add(node(block));
    }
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
    for (Node child : node.children) {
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
    return node(block).dominator.block;
  }

  public boolean dominates(Block a, Block b) {
    return node(a).entered <= node(b).entered && node(b).entered < node(a).left;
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
    walk(node(function.entry()), visitor);
  }

  private static void walk(Node node, Visitor visitor) {
    visitor.enter(node.block);
    for (Node child : node.children) {
      walk(child, visitor);
    }
    visitor.leave(node.block);
  }
}
