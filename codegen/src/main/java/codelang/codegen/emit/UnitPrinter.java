package codelang.codegen.emit;

import codelang.codegen.low.DebugNames;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.low.TranslationUnit;
import codelang.codegen.low.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Prints translation units, by the templates of {@code c.stg}. */
public final class UnitPrinter {
  private static final int LOCALS_ON_A_LINE = 10;

  private final Templates templates = new Templates(UnitPrinter.class, "c.stg");

  public String print(TranslationUnit unit) {
    return templates.render(
        templates.of("unit", all(unit.declarations()), all(unit.data()), all(unit.procedures())));
  }

  private List<Object> all(List<Declaration> declarations) {
    var printed = new ArrayList<Object>(declarations.size());
    declarations.forEach(declaration -> printed.add(declaration(declaration)));
    return printed;
  }

  /** A template, or for one line its text. */
  private Object declaration(Declaration declaration) {
    if (declaration instanceof Declaration.Data data) {
      return data.initialiser() == null
          ? variable(data.variable()) + ";"
          : line(variable(data.variable()) + " = ", data.initialiser());
    } else if (declaration instanceof Declaration.Expansion expansion) {
      return line(expansion.qualifier() + " ", expansion.macro());
    } else if (declaration instanceof Declaration.Prototype prototype) {
      return prototype(prototype) + ";";
    } else if (declaration instanceof Declaration.Struct struct) {
      return templates.of("structure", struct.name(), variables(struct.members()));
    } else if (declaration instanceof Declaration.Alias alias) {
      return templates.of(
          "alias", alias.name(), DebugNames.spelt(alias.target()), C.quote(alias.target()));
    }
    var procedure = (Declaration.Procedure) declaration;
    Statement.SourceLine origin = procedure.origin();
    Object text =
        templates.of(
            "procedure",
            prototype(procedure.prototype()),
            locals(procedure.locals()),
            StatementPrinter.print(procedure.body(), origin));
    return origin == null
        ? text
        : templates.of("located", origin.line(), C.quote(origin.file()), text);
  }

  private static String line(String start, Expr rest) {
    var line = new StringBuilder(start);
    C.append(line, rest);
    return line.append(';').toString();
  }

  private static String prototype(Declaration.Prototype prototype) {
    List<String> parameters = variables(prototype.parameters());
    return variable(prototype.result())
        + "("
        + (parameters.isEmpty() ? "void" : String.join(", ", parameters))
        + ")";
  }

  private static List<String> variables(List<Variable> variables) {
    var spelt = new ArrayList<String>(variables.size());
    variables.forEach(variable -> spelt.add(variable(variable)));
    return spelt;
  }

  static String variable(Variable variable) {
    return variable.type() + (variable.type().endsWith("*") ? "" : " ") + variable.declarator();
  }

  /** Locals of one type share their declarations. */
  private static List<String> locals(List<Variable> locals) {
    var byType = new LinkedHashMap<String, List<String>>();
    locals.forEach(
        local ->
            byType
                .computeIfAbsent(local.type(), type -> new ArrayList<>())
                .add(local.declarator()));
    var lines = new ArrayList<String>();
    byType.forEach(
        (type, names) -> {
          for (int start = 0; start < names.size(); start += LOCALS_ON_A_LINE) {
            List<String> some =
                names.subList(start, Math.min(names.size(), start + LOCALS_ON_A_LINE));
            lines.add(
                variable(new Variable(type, String.join(type.endsWith("*") ? ", *" : ", ", some))));
          }
        });
    return lines;
  }
}
