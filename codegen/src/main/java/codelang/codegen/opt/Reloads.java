package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a global once on each path, where nothing can have changed it since. */
public final class Reloads {
  private Reloads() {}

  public static void run(Program program, List<Function> functions) {
    var graph = new CallGraph(program);
    Set<Global> changing = reassigned(program);
    for (Function function : functions) {
      var cfg = new Cfg(function);
      var loads = new HashMap<Global, Register>();
      function.forEachInstruction(
          load -> {
            if (load.op() == Op.LOAD
                && load.attribute() instanceof Global global
                && !(changing.contains(global) && graph.mayWrite(function, global))) {
              Register earlier = loads.get(global);
              if (earlier != null && cfg.dominates(earlier.block(), load.result().block())) {
                load.becomeCopyOf(earlier);
              } else {
                loads.put(global, load.result());
              }
            }
          });
    }
  }

  /** Any other is stored only by the statement that introduces it, which comes before each read. */
  private static Set<Global> reassigned(Program program) {
    var stored = new HashSet<Global>();
    var again = new HashSet<Global>();
    for (Function function : program.functions()) {
      function.forEachInstruction(
          store -> {
            if (store.op() == Op.STORE
                && store.attribute() instanceof Global global
                && (!stored.add(global)
                    || global.mayBeReadEarly()
                    || function.role() != Function.Role.TOP_LEVEL)) {
              again.add(global);
            }
          });
    }
    return again;
  }
}
