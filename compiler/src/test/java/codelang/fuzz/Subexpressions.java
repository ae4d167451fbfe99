package codelang.fuzz;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.List;
import java.util.stream.Stream;

/** Lists the expressions of a program, each before its operands. */
final class Subexpressions {
  private Subexpressions() {}

  static List<Expr> of(Program program) {
    Stream<Stmt> inHandlers =
        program.handlers().stream().flatMap(handler -> handler.body().stream());
    return Stream.concat(inHandlers, program.statements().stream())
        .flatMap(Subexpressions::roots)
        .flatMap(Subexpressions::tree)
        .toList();
  }

  private static Stream<Expr> roots(Stmt stmt) {
    if (stmt instanceof Stmt.If branch) {
      return Stream.concat(Stream.of(branch.condition()), roots(branch.body()));
    }
    if (stmt instanceof Stmt.LoopOver loop) {
      return Stream.concat(Stream.of(loop.container()), roots(loop.body()));
    }
    if (stmt instanceof Stmt.Loop loop) {
      return roots(loop.body());
    }
    if (stmt instanceof Stmt.Assign assign) {
      return Stream.of(assign.value());
    }
    if (stmt instanceof Stmt.AssignPart assign) {
      return Stream.concat(assign.steps().stream().map(Stmt.Step::key), Stream.of(assign.value()));
    }
    if (stmt instanceof Stmt.Emit emit) {
      return operands(emit.particle()).stream();
    }
    if (stmt instanceof Stmt.Return result) {
      return operands(result.value()).stream();
    }
    return stmt instanceof Stmt.Assert check ? Stream.of(check.condition()) : Stream.empty();
  }

  private static Stream<Expr> roots(List<Stmt> body) {
    return body.stream().flatMap(Subexpressions::roots);
  }

  private static Stream<Expr> tree(Expr expr) {
    return Stream.concat(Stream.of(expr), operands(expr).stream().flatMap(Subexpressions::tree));
  }

  static List<Expr> operands(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return List.of(binary.left(), binary.right());
    }
    if (expr instanceof Expr.Index index) {
      return List.of(index.target(), index.index());
    }
    if (expr instanceof Expr.Range range) {
      return List.of(range.target(), range.from(), range.to());
    }
    if (expr instanceof Expr.Field field) {
      return List.of(field.target());
    }
    if (expr instanceof Expr.Negate negate) {
      return List.of(negate.operand());
    }
    if (expr instanceof Expr.Not not) {
      return List.of(not.operand());
    }
    if (expr instanceof Expr.Member member) {
      return List.of(member.value());
    }
    if (expr instanceof Expr.ObjectLiteral object) {
      return object.entries().stream().map(Expr.Entry::value).toList();
    }
    return expr instanceof Expr.ArrayLiteral array ? array.elements() : List.of();
  }
}
