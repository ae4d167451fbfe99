package codelang.fuzz;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.stream.Stream;

/** Lists the expressions of a program, each before its operands. */
final class Subexpressions {
  private Subexpressions() {}

  static Stream<Expr> of(Program program) {
    Stream<Stmt> inHandlers =
        program.handlers().stream().flatMap(handler -> handler.body().stream());
    return Stream.concat(inHandlers, program.statements().stream())
        .flatMap(Subexpressions::roots)
        .flatMap(Subexpressions::tree);
  }

  private static Stream<Expr> roots(Stmt stmt) {
    return Stream.concat(ownRoots(stmt), stmt.body().stream().flatMap(Subexpressions::roots));
  }

  private static Stream<Expr> ownRoots(Stmt stmt) {
    if (stmt instanceof Stmt.If branch) {
      return Stream.of(branch.condition());
    }
    if (stmt instanceof Stmt.LoopOver loop) {
      return Stream.of(loop.container());
    }
    if (stmt instanceof Stmt.Assign assign) {
      return Stream.of(assign.value());
    }
    if (stmt instanceof Stmt.AssignPart assign) {
      return Stream.concat(assign.steps().stream().map(Stmt.Step::key), Stream.of(assign.value()));
    }
    if (stmt instanceof Stmt.Emit emit) {
      return emit.particle().operands().stream();
    }
    if (stmt instanceof Stmt.Return result) {
      return result.value().operands().stream();
    }
    return stmt instanceof Stmt.Assert check ? Stream.of(check.condition()) : Stream.empty();
  }

  private static Stream<Expr> tree(Expr expr) {
    return Stream.concat(Stream.of(expr), expr.operands().stream().flatMap(Subexpressions::tree));
  }
}
