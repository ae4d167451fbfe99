package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a global in a register from a use until the store that follows it, unless a call that can
 * see the global comes between. Its value is then unshared and can be updated in place, and a loop
 * works on a local. Each way out of that stretch, a failure too, puts the current value back.
 *
 * <pre>
 * %1 = load[log]            %1 = take[log]
 * %2 = push %1, x%0    =>   %2 = push %1, x%0
 * store[log] %2             put[log] %2
 * </pre>
 */
public final class PromoteGlobals {
  private final Function function;
  private final CallGraph graph;
  private final List<Global> globals;
  private final Map<Global, Register> registers = new HashMap<>();

  /**
   * On entering each block: the globals that were used, and that may be stored, with no call
   * between.
   */
  private final BitSet[] used;

  private final BitSet[] stored;

  private PromoteGlobals(Function function, CallGraph graph, List<Global> globals) {
    this.function = function;
    this.graph = graph;
    this.globals = globals;
    used = new BitSet[function.blockCount()];
    stored = new BitSet[function.blockCount()];
    Arrays.setAll(used, block -> new BitSet(0));
    Arrays.setAll(stored, block -> new BitSet(0));
  }

  public static void run(FunctionContext context) {
    Function function = context.function();
    if (function.instructions(Op.STORE).isEmpty() || function.instructions(Op.LOAD).isEmpty()) {
      return;
    }
    var pass =
        new PromoteGlobals(
            function, context.program().callGraph(), context.program().ir().globals());
    pass.findStored();
    pass.findUsed();
    pass.rewrite();
    if (!pass.registers.isEmpty()) {
      context.edgesChanged();
      Ssa.run(context);
      DeadCode.run(context);
    }
  }

  private void findStored() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = function.blocks().size() - 1; i >= 0; i--) {
        Block block = function.blocks().get(i);
        BitSet before = storedAfterEach(block).get(0);
        changed |= !before.equals(stored[block.id()]);
        stored[block.id()] = before;
      }
    }
  }

  /** The set on entering a block, and then after each of its instructions. */
  private List<BitSet> storedAfterEach(Block block) {
    var current = new BitSet(0);
    for (Edge edge : block.edges()) {
      current.or(stored[edge.target().id()]);
    }
    var sets = new ArrayList<>(List.of(current));
    for (int i = block.instructions().size() - 1; i >= 0; i--) {
      Instruction instruction = block.instructions().get(i);
      if (instruction.op().hasEffect()) {
        current = (BitSet) current.clone();
        current.andNot(graph.touchedByCallees(instruction));
        if (instruction.op() == Op.STORE) {
          current.set(index(instruction));
        }
      }
      sets.add(current);
    }
    Collections.reverse(sets);
    return sets;
  }

  private void findUsed() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : function.blocks()) {
        var current = (BitSet) used[block.id()].clone();
        block.instructions().forEach(instruction -> noteUse(instruction, current));
        for (Edge edge : block.edges()) {
          BitSet next = used[edge.target().id()];
          int before = next.cardinality();
          next.or(current);
          changed |= next.cardinality() != before;
        }
      }
    }
  }

  private void noteUse(Instruction instruction, BitSet current) {
    current.andNot(graph.touchedByCallees(instruction));
    if (instruction.op() == Op.LOAD) {
      current.set(index(instruction));
    }
  }

  private int index(Instruction access) {
    return graph.index(access.attribute(Global.class));
  }

  /**
   * A global is held where it is both used before and stored after. One that the top level has not
   * assigned yet is never held, since nothing there reads it earlier.
   */
  private void rewrite() {
    for (Block block : List.copyOf(function.blocks())) {
      List<BitSet> storedAfter = storedAfterEach(block);
      var usedBefore = (BitSet) used[block.id()].clone();
      BitSet held = heldOnEntering(block);
      var rewritten = new ArrayList<Instruction>();
      for (int i = 0; i < block.instructions().size(); i++) {
        Instruction instruction = block.instructions().get(i);
        noteUse(instruction, usedBefore);
        BitSet next = both(usedBefore, storedAfter.get(i + 1));
        if (instruction.op() == Op.LOAD) {
          move(held, next, rewritten);
          if (next.get(index(instruction))) {
            instruction.become(Op.COPY, null, List.of(register(index(instruction))));
          }
        } else if (instruction.op() == Op.STORE && held.get(index(instruction))) {
          instruction.results().add(register(index(instruction)));
          instruction.become(Op.COPY, null, instruction.operands());
        }
        rewritten.add(instruction);
        if (instruction.op() == Op.COPY && next.cardinality() < held.cardinality()) {
          move(held, next, rewritten);
        }
        held = next;
      }
      block.instructions().clear();
      block.instructions().addAll(rewritten);
      for (Edge edge : block.edges()) {
        var moves = new ArrayList<Instruction>();
        move(held, heldOnEntering(edge.target()), moves);
        if (!moves.isEmpty()) {
          function.splitEdge(block, edge).instructions().addAll(0, moves);
        }
      }
    }
  }

  private BitSet heldOnEntering(Block block) {
    return both(used[block.id()], stored[block.id()]);
  }

  private static BitSet both(BitSet a, BitSet b) {
    var both = (BitSet) a.clone();
    both.and(b);
    return both;
  }

  /** Adds what takes the globals from being held as in one set to being held as in another. */
  private void move(BitSet from, BitSet to, List<Instruction> out) {
    var changed = (BitSet) from.clone();
    changed.xor(to);
    for (int i = changed.nextSetBit(0); i >= 0; i = changed.nextSetBit(i + 1)) {
      out.add(
          to.get(i)
              ? Instruction.defining(register(i), Op.TAKE, globals.get(i))
              : Instruction.of(Op.PUT, globals.get(i), register(i)));
    }
  }

  private Register register(int index) {
    return registers.computeIfAbsent(
        globals.get(index), global -> function.newRegister(global.name()));
  }
}
