package codelang.codegen.infer;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import codelang.codegen.type.Type;
import java.util.Collections;

/**
 * Erases all that inference found. A later inference may know less of an operand than the one that
 * chose its operation, so each operation must be right without its types; this lets tests see that.
 */
public final class Forgetting {

  private Forgetting() {}

  /** Whether an Array may be lent is a warning rather than knowledge, so a program keeps that. */
  public static void run(Program program) {
    Type unknown =
        program.loans().isEmpty()
            ? Type.UNKNOWN
            : Type.UNKNOWN.withArrays(Type.UNKNOWN.arrays().orLent());
    program.globals().forEach(global -> global.setType(unknown));
    for (Function function : program.functions()) {
      function.setResultTypes(Collections.nCopies(function.resultTypes().size(), unknown));
      function.blocks().forEach(block -> block.parameters().forEach(each -> each.setType(unknown)));
      function.forEachInstruction(
          instruction -> {
            instruction.setOperandTypes(null);
            instruction.results().forEach(result -> result.setType(unknown));
          });
    }
  }
}
