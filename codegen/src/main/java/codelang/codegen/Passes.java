package codelang.codegen;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Verifier;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs passes. After each, blocks are in order and registers know their definitions; and the IR is
 * checked if that was asked for, so that broken IR names its maker. Checking changes nothing.
 */
record Passes(Program program, boolean verify) {
  void run(String name, Consumer<Program> pass) {
    pass.accept(program);
    finish(name, program.functions());
  }

  void run(String name, List<Function> functions, Consumer<Function> pass) {
    functions.forEach(pass);
    finish(name, functions);
  }

  void finish(String name, List<Function> functions) {
    for (Function function : functions) {
      var cfg = new Cfg(function);
      if (verify) {
        Verifier.check(cfg, name);
      }
    }
  }
}
