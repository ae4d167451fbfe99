package codelang.codegen.emit;

import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the statements of one function, each on a line of its own. */
final class StatementPrinter {
  private static final String INDENT = "    ";

  private final StringBuilder out = new StringBuilder();

  /** Where the current statement comes from. Each line repeats it, or a debugger would count on. */
  private Statement.@Nullable SourceLine origin;

  private String namedFile = "";

  private StatementPrinter() {}

  /** The closing brace, which a C compiler gives the epilogue, is also at {@code origin}. */
  static String print(List<Statement> body, Statement.@Nullable SourceLine origin) {
    var printer = new StatementPrinter();
    printer.origin = origin;
    printer.statements(body, INDENT);
    printer.origin = origin;
    printer.startLine("");
    return printer.out.toString();
  }

  private void statements(List<Statement> statements, String indent) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.SourceLine line) {
        origin = line;
      } else if (statement instanceof Statement.Target target) {
        out.append(target.label()).append(":;\n");
      } else {
        startLine(indent);
        statement(statement, indent);
      }
    }
  }

  private void startLine(String indent) {
    if (origin != null) {
      out.append("#line ").append(origin.line());
      if (!origin.file().equals(namedFile)) {
        namedFile = origin.file();
        out.append(' ').append(C.quote(namedFile));
      }
      out.append('\n');
    }
    out.append(indent);
  }

  private void statement(Statement statement, String indent) {
    if (statement instanceof Statement.Assign assign) {
      text("", assign.target(), " = ");
      text("", assign.value(), ";\n");
    } else if (statement instanceof Statement.Evaluate evaluate) {
      text("", evaluate.expression(), ";\n");
    } else if (statement instanceof Statement.Goto jump) {
      out.append("goto ").append(jump.label()).append(";\n");
    } else if (statement instanceof Statement.If branch) {
      text("if (", branch.condition(), ") ");
      if (branch.otherwise().isEmpty()) {
        block(branch.body(), indent);
      } else {
        braced(branch.body(), indent, " else ");
        braced(branch.otherwise(), indent, "\n");
      }
    } else if (statement instanceof Statement.CountDown loop) {
      text(
          "for (uint32_t " + loop.counter() + " = ", loop.count(), "; " + loop.counter() + "--;) ");
      block(loop.body(), indent);
    } else if (statement instanceof Statement.Switch choice) {
      text("switch (", choice.value(), ") {\n");
      for (Statement.Case arm : choice.cases()) {
        text(indent + "case ", arm.value(), ":\n");
        statements(arm.body(), indent + INDENT);
      }
      out.append(indent).append("}\n");
    } else if (statement instanceof Statement.Scope scope) {
      out.append("{\n");
      scope.variables().forEach(v -> out.append(indent + INDENT + UnitPrinter.variable(v) + ";\n"));
      statements(scope.body(), indent + INDENT);
      out.append(indent).append("}\n");
    } else if (statement instanceof Statement.Return exit && exit.value() != null) {
      text("return ", exit.value(), ";\n");
    } else {
      out.append("return;\n");
    }
  }

  /** One statement needs no braces. */
  private void block(List<Statement> body, String indent) {
    if (body.size() == 1) {
      statement(body.get(0), indent);
    } else {
      braced(body, indent, "\n");
    }
  }

  private void braced(List<Statement> body, String indent, String after) {
    out.append("{\n");
    statements(body, indent + INDENT);
    out.append(indent).append('}').append(after);
  }

  private void text(String before, Expr expr, String after) {
    C.append(out.append(before), expr);
    out.append(after);
  }
}
