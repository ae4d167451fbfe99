package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import java.util.ArrayList;
import java.util.List;

/** Reads a field of an inline record in the branch that needs it, if its array lives that long. */
public final class DeferFields {
  private DeferFields() {}

  public static void run(Function function) {
    var cfg = new Cfg(function);
    var reads = new ArrayList<Instruction>();
    function.forEachInstruction(
        each -> {
          if (each.op() == Op.FIELD_AT) {
            reads.add(each);
          }
        });
    if (reads.isEmpty()) {
      return;
    }
    var uses = new Uses(function);
    var liveness = new Liveness(cfg);
    for (Instruction read : reads) {
      Block from = read.result().block();
      for (Edge edge : from.last().op() == Op.BRANCH ? from.edges() : List.<Edge>of()) {
        Block arm = edge.target();
        if (cfg.onlyArrival(arm) != null
            && uses.of(read.result()).stream().allMatch(use -> cfg.dominates(arm, use.block()))
            && (!(read.operand(0) instanceof Register array) || liveness.isLiveIn(arm, array))
            && from.instructions().remove(read)) {
          arm.instructions().add(0, read);
        }
      }
    }
  }
}
