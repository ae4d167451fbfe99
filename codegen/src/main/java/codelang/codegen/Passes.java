package codelang.codegen;

import codelang.codegen.analysis.Verifier;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import java.util.List;
import java.util.function.Consumer;

/** Runs passes, and checks the IR after each if asked to, so that broken IR names its maker. */
record Passes(Program program, boolean verify) {
  void run(String name, Consumer<Program> pass) {
    pass.accept(program);
    check(name, program.functions());
  }

  void run(String name, List<Function> functions, Consumer<Function> pass) {
    functions.forEach(pass);
    check(name, functions);
  }

  void check(String name, List<Function> functions) {
    if (verify) {
      functions.forEach(function -> Verifier.check(function, name));
    }
  }
}
