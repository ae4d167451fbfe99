package codelang.compiler.check;

import codelang.compiler.resolve.Annotation;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a subclass every statement, expression and label, each before those inside it. */
abstract class Scanner {
  void statement(Stmt statement, Site site) {}

  void expression(Expr expression, Site site) {}

  /** Sees a whole label, not the labels inside it. */
  void label(Label label, Site site) {}

  final void scan(Program program) {
    scan(program.statements(), null);
    for (Handler handler : program.handlers()) {
      scan(handler);
    }
  }

  private void scan(Handler handler) {
    for (Binding field : handler.fields()) {
      scan(field.annotation(), new Site(field.span(), handler));
    }
    scan(handler.body(), handler);
  }

  private void scan(List<Stmt> statements, @Nullable Handler handler) {
    for (Stmt statement : statements) {
      var site = new Site(statement.span(), handler);
      statement(statement, site);
      scanParts(statement, site);
      scan(statement.body(), handler);
    }
  }

  private void scanParts(Stmt statement, Site site) {
    if (statement instanceof Stmt.Assign assign) {
      scan(assign.annotation(), site);
      scan(assign.value(), site);
    } else if (statement instanceof Stmt.AssignPart assign) {
      for (Stmt.Step step : assign.steps()) {
        scan(step.key(), site);
      }
      scan(assign.value(), site);
    } else if (statement instanceof Stmt.Emit emit) {
      scan(emit.particle(), site);
      if (emit.get() instanceof Stmt.GetFields get) {
        for (Binding field : get.fields()) {
          scan(field.annotation(), site);
        }
      }
    } else if (statement instanceof Stmt.If branch) {
      scan(branch.condition(), site);
    } else if (statement instanceof Stmt.LoopOver loop) {
      scan(loop.container(), site);
    } else if (statement instanceof Stmt.Assert check) {
      scan(check.condition(), site);
    } else if (statement instanceof Stmt.Return exit) {
      scan(exit.value(), site);
    } else if (statement instanceof Stmt.Link link) {
      scan(link.path(), site);
    } else if (statement instanceof Stmt.Unlink unlink) {
      scan(unlink.address(), site);
    }
  }

  private void scan(Expr expression, Site site) {
    expression(expression, site);
    if (expression instanceof Expr.Member member) {
      label(member.label(), site);
    } else if (expression instanceof Expr.ObjectLiteral object) {
      for (Expr.Entry entry : object.entries()) {
        scan(entry.annotation(), site);
      }
    }
    for (Expr operand : expression.operands()) {
      scan(operand, site);
    }
  }

  private void scan(@Nullable Annotation annotation, Site site) {
    if (annotation != null) {
      label(annotation.label(), site);
    }
  }
}
