package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * Finds the globals that a handler may use before the top level has assigned them. Only those need
 * a check, and room for "no value yet".
 */
public final class EarlyReads implements Cfg.Visitor {
  private final CallGraph graph;
  private final BitSet assigned = new BitSet();
  private final BitSet early = new BitSet();
  private final Deque<BitSet> assignedInScope = new ArrayDeque<>();
  private final BitSet assignedInPart = new BitSet();

  private EarlyReads(CallGraph graph) {
    this.graph = graph;
  }

  public static void run(Program program) {
    var reads = new EarlyReads(new CallGraph(program));
    for (Function part : program.withRole(Function.Role.TOP_LEVEL)) {
      new Cfg(part).walk(reads);
      // Each global is introduced unconditionally, so a part that succeeds has assigned its own.
      reads.assigned.or(reads.assignedInPart);
    }
    for (Global global : program.globals()) {
      int index = reads.graph.index(global);
      global.setMayBeReadEarly(reads.early.get(index) || !reads.assigned.get(index));
    }
  }

  @Override
  public void enter(Block block) {
    var here = new BitSet(0);
    for (Instruction instruction : block.instructions()) {
      if (instruction.op() == Op.STORE) {
        int index = graph.index(instruction.attribute(Global.class));
        if (!assigned.get(index)) {
          here.set(index);
          assigned.set(index);
          assignedInPart.set(index);
        }
      } else {
        BitSet touched = graph.touchedByCallees(instruction);
        touched.andNot(assigned);
        early.or(touched);
      }
    }
    assignedInScope.push(here);
  }

  @Override
  public void leave(Block block) {
    assigned.andNot(assignedInScope.pop());
  }
}
