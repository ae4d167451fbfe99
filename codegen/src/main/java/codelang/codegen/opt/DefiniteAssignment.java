package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.pass.ProgramContext;
import java.util.BitSet;
import java.util.HashMap;

/**
 * Finds the globals that a handler may use before the top level has assigned them. Only those need
 * room for "no value yet", and inference then removes the checks of the others.
 *
 * <pre>
 * store[count] 0
 * call[Tick]          =>    global count: int(0..0), without "absent"
 * </pre>
 */
public final class DefiniteAssignment {
  private final CallGraph graph;
  private final BitSet early = new BitSet();

  private DefiniteAssignment(CallGraph graph) {
    this.graph = graph;
  }

  public static void run(ProgramContext context) {
    Program program = context.ir();
    var reads = new DefiniteAssignment(context.callGraph());
    var assigned = new BitSet();
    for (Function part : program.withRole(Function.Role.TOP_LEVEL)) {
      assigned = reads.walk(context.of(part).cfg(), assigned);
    }
    for (Global global : program.globals()) {
      int index = reads.graph.index(global);
      global.setMayBeReadEarly(reads.early.get(index) || !assigned.get(index));
    }
  }

  /**
   * Gives the globals that are surely assigned once a part has run. Going round a loop adds none.
   */
  private BitSet walk(Cfg cfg, BitSet atStart) {
    var atEnd = new HashMap<Block, BitSet>();
    BitSet atReturn = atStart;
    for (Block block : cfg.function().blocks()) {
      BitSet assigned = null;
      for (Cfg.Arrival arrival : cfg.arrivals(block)) {
        BitSet there = atEnd.get(arrival.from());
        if (there != null && assigned != null) {
          assigned.and(there);
        } else if (there != null) {
          assigned = (BitSet) there.clone();
        }
      }
      assigned = assigned == null ? (BitSet) atStart.clone() : assigned;
      for (Instruction instruction : block.instructions()) {
        note(instruction, assigned);
      }
      atEnd.put(block, assigned);
      atReturn = block.last().op() == Op.RETURN ? assigned : atReturn;
    }
    return atReturn;
  }

  private void note(Instruction instruction, BitSet assigned) {
    if (instruction.op() == Op.STORE) {
      assigned.set(graph.index(instruction.attribute(Global.class)));
    } else {
      BitSet touched = graph.touchedByCallees(instruction);
      touched.andNot(assigned);
      early.or(touched);
    }
  }
}
