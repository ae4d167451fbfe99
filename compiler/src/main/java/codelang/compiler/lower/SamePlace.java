package codelang.compiler.lower;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;

/** Whether an expression reads the very part that an assignment sets. */
final class SamePlace {
  private SamePlace() {}

  static boolean isTarget(Expr expr, Stmt.AssignPart assignment) {
    Expr rest = expr;
    for (int i = assignment.steps().size() - 1; i >= 0; i--) {
      Stmt.Step step = assignment.steps().get(i);
      if (rest instanceof Expr.Field field
          && step.dotted()
          && step.key() instanceof Expr.StringLiteral name
          && name.value().equals(field.name())) {
        rest = field.target();
      } else if (rest instanceof Expr.Index index
          && !step.dotted()
          && isSame(index.index(), step.key())) {
        rest = index.target();
      } else {
        return false;
      }
    }
    return rest instanceof Expr.Read read && read.variable() == assignment.variable();
  }

  private static boolean isSame(Expr a, Expr b) {
    if (a instanceof Expr.Constant left && b instanceof Expr.Constant right) {
      return Expressions.constant(left).equals(Expressions.constant(right));
    } else if (a instanceof Expr.Read left && b instanceof Expr.Read right) {
      return left.variable() == right.variable();
    } else if (a instanceof Expr.Field left && b instanceof Expr.Field right) {
      return left.name().equals(right.name()) && isSame(left.target(), right.target());
    } else if (a instanceof Expr.Index left && b instanceof Expr.Index right) {
      return isSame(left.target(), right.target()) && isSame(left.index(), right.index());
    } else if (a instanceof Expr.Binary left && b instanceof Expr.Binary right) {
      return left.operator() == right.operator()
          && isSame(left.left(), right.left())
          && isSame(left.right(), right.right());
    }
    return a instanceof Expr.Length && b instanceof Expr.Length;
  }
}
