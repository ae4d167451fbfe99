package codelang.compiler.lower;

import codelang.codegen.ir.Op;
import codelang.codegen.ir.Shown;
import codelang.codegen.ir.Value;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a debugger what the variables hold, in a build that shows them. */
final class Showing {
  private Showing() {}

  static void assigned(Frame frame, Variable variable, Value value) {
    show(frame, variable, value);
  }

  /**
   * The debugger lets go of what a statement replaces, so that it can still be updated in place. If
   * the statement fails, a shared variable outlives that, and is shown again.
   */
  static void around(Frame frame, Stmt statement, Runnable lowering) {
    Lowering program = frame.program();
    Variable replaced = program.showsVariables() ? replacedBy(statement) : null;
    if (replaced == null) {
      lowering.run();
      return;
    }
    show(frame, replaced);
    if (program.isShared(replaced)) {
      frame.onFailure(
          lowering,
          () ->
              show(
                  frame,
                  replaced,
                  frame.out().value(Op.LOAD, program.global(replaced), List.of())));
    } else {
      lowering.run();
    }
  }

  private static @Nullable Variable replacedBy(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      return assign.introduces() ? null : assign.variable();
    }
    return statement instanceof Stmt.AssignPart assign ? assign.variable() : null;
  }

  private static void show(Frame frame, Variable variable, Value... value) {
    Lowering program = frame.program();
    if (program.showsVariables() && !variable.name().equals("_")) {
      boolean shared = program.isShared(variable);
      String name = shared ? program.global(variable).name().replace('\'', '_') : variable.name();
      frame.out().perform(Op.SHOW, new Shown(name, shared), value);
    }
  }
}
