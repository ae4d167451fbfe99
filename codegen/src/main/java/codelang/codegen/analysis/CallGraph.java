package codelang.codegen.analysis;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Service;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Who calls whom, and which globals each function may read or write, through its callees too. A
 * service that re-enters the program counts as a call of every entry.
 */
public final class CallGraph {
  private static final class Node {
    final Function function;
    final Set<Function> callees = new LinkedHashSet<>();
    final BitSet touched = new BitSet();
    final BitSet written = new BitSet();
    List<Function> component = List.of();
    int index = -1;
    int lowLink;

    Node(Function function) {
      this.function = function;
    }
  }

  private final Map<Function, Node> nodes = new HashMap<>();
  private final Map<Global, Integer> globalIndex = new HashMap<>();
  private final List<Function> entries;
  private final List<Function> calleesFirst = new ArrayList<>();
  private final Deque<Node> stack = new ArrayDeque<>();
  private final BitSet stored = new BitSet();
  private final BitSet reassigned = new BitSet();
  private int visited;

  public CallGraph(Program program) {
    this(program, program.withRole(Function.Role.ENTRY));
  }

  /** The graph as it would be if no service re-entered. It suits estimates, and never a proof. */
  public static CallGraph ofDirectCalls(Program program) {
    return new CallGraph(program, List.of());
  }

  private CallGraph(Program program, List<Function> entries) {
    this.entries = entries;
    program.globals().forEach(global -> globalIndex.put(global, globalIndex.size()));
    for (Function function : program.functions()) {
      var node = new Node(function);
      nodes.put(function, node);
      function.forEachInstruction(instruction -> note(node, instruction));
    }
    for (Function function : program.functions()) {
      if (function.role().isRoot() && node(function).index < 0) {
        connect(node(function));
      }
    }
  }

  private void note(Node node, Instruction instruction) {
    if (instruction.attribute() instanceof Global global) {
      node.touched.set(index(global));
      if (instruction.op() != Op.LOAD) {
        node.written.set(index(global));
        boolean introduces =
            instruction.op() == Op.STORE
                && node.function.role() == Function.Role.TOP_LEVEL
                && !stored.get(index(global));
        (introduces ? stored : reassigned).set(index(global));
      }
    } else {
      node.callees.addAll(callees(instruction));
    }
  }

  /** Tarjan's algorithm, which finishes a cycle only after everything that it calls. */
  private void connect(Node node) {
    node.index = visited++;
    node.lowLink = node.index;
    stack.push(node);
    for (Function function : node.callees) {
      Node callee = node(function);
      if (callee.index < 0) {
        connect(callee);
      }
      if (callee.component.isEmpty()) {
        node.lowLink = Math.min(node.lowLink, callee.lowLink);
      }
    }
    if (node.lowLink == node.index) {
      var component = new ArrayList<Function>();
      while (node.component.isEmpty()) {
        Node member = stack.pop();
        component.add(member.function);
        member.component = component;
        absorb(node, member);
        member.callees.forEach(callee -> absorb(node, node(callee)));
      }
      component.forEach(member -> absorb(node(member), node));
      calleesFirst.addAll(component);
    }
  }

  private static void absorb(Node into, Node from) {
    into.touched.or(from.touched);
    into.written.or(from.written);
  }

  private Node node(Function function) {
    return Objects.requireNonNull(nodes.get(function));
  }

  /** The functions that can run, each after those that it calls unless they share a cycle. */
  public List<Function> calleesFirst() {
    return calleesFirst;
  }

  public Set<Function> callees(Function function) {
    return node(function).callees;
  }

  public List<Function> callees(Instruction instruction) {
    if (instruction.op() == Op.CALL) {
      return List.of(instruction.attribute(Function.class));
    }
    return instruction.attribute() instanceof Service service && service.reenters()
        ? entries
        : List.of();
  }

  public boolean isRecursive(Function function) {
    return node(function).component.size() > 1 || callees(function).contains(function);
  }

  /** Whether the only cycle through it is its calling itself. */
  public boolean isOnlySelfRecursive(Function function) {
    return node(function).component.size() == 1 && isRecursive(function);
  }

  /** A global's place in the program's list, and so in the sets below. */
  public int index(Global global) {
    return Objects.requireNonNull(globalIndex.get(global));
  }

  /** The globals that the functions which an instruction calls may read or write. */
  public BitSet touchedByCallees(Instruction instruction) {
    var touched = new BitSet(0);
    for (Function callee : callees(instruction)) {
      touched.or(node(callee).touched);
    }
    return touched;
  }

  /** Whether only the statement that introduces a global stores it, and that before each read. */
  public boolean isAssignedOnce(Global global) {
    return !reassigned.get(index(global)) && !global.mayBeReadEarly();
  }

  public boolean mayWrite(Function function, Global global) {
    return node(function).written.get(index(global));
  }

  public boolean mayWrite(Instruction instruction, Global global) {
    for (Function callee : callees(instruction)) {
      if (mayWrite(callee, global)) {
        return true;
      }
    }
    return instruction.attribute() == global && instruction.op() != Op.LOAD;
  }
}
