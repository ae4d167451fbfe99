package codelang.codegen.low;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands at the top level of a C file. */
public sealed interface Declaration {
  record Struct(String name, List<Variable> members) implements Declaration {}

  record Prototype(Variable result, List<Variable> parameters) implements Declaration {}

  record Data(Variable variable, @Nullable Expr initialiser) implements Declaration {}

  /** Data that a macro of the runtime defines. */
  record Expansion(String qualifier, Expr macro) implements Declaration {}

  /** Another name, seen by other units, for something static. {@code target} may be any text. */
  record Alias(String name, String target) implements Declaration {}

  /** A function. Its {@code origin} is the line of Code at which a debugger sees it start. */
  record Procedure(
      Prototype prototype,
      List<Variable> locals,
      List<Statement> body,
      Statement.@Nullable SourceLine origin)
      implements Declaration {
    public Procedure(Prototype prototype, List<Variable> locals, List<Statement> body) {
      this(prototype, locals, body, null);
    }
  }
}
