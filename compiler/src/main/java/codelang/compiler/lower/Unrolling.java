package codelang.compiler.lower;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import java.util.List;

/**
 * Decides which loops over a literal, such as a cell's neighbours, are short enough to write out.
 */
final class Unrolling {
  private static final int MOST_STATEMENTS = 64;
  private static final int MOST_ELEMENTS = 8;

  private Unrolling() {}

  static boolean isWorthIt(Stmt.LoopOver loop) {
    return size(loop) <= MOST_STATEMENTS;
  }

  /** Once written out. A real loop, or a call that might be inlined, counts as too much. */
  private static int size(Stmt statement) {
    if (statement instanceof Stmt.If branch) {
      return 1 + size(branch.body());
    }
    if (statement instanceof Stmt.LoopOver loop
        && loop.container() instanceof Expr.ArrayLiteral literal
        && literal.elements().size() <= MOST_ELEMENTS) {
      return Math.min(MOST_STATEMENTS + 1, 1 + literal.elements().size() * size(loop.body()));
    }
    boolean isLarge =
        statement instanceof Stmt.Loop
            || statement instanceof Stmt.LoopOver
            || (statement instanceof Stmt.Emit emit
                && !(emit.target() instanceof Target.Native
                    || emit.target() instanceof Target.Core));
    return isLarge ? MOST_STATEMENTS + 1 : 1;
  }

  private static int size(List<Stmt> body) {
    int size = 0;
    for (Stmt statement : body) {
      size += size(statement);
    }
    return size;
  }
}
