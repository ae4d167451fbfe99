package codelang.codegen.low;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of C. */
public sealed interface Statement {
  record Assign(Expr target, Expr value) implements Statement {}

  record Evaluate(Expr expression) implements Statement {}

  record If(Expr condition, List<Statement> body, List<Statement> otherwise) implements Statement {
    public If(Expr condition, List<Statement> body) {
      this(condition, body, List.of());
    }
  }

  /** Runs its body with a counter from one below {@code count} down to 0. */
  record CountDown(String counter, Expr count, List<Statement> body) implements Statement {}

  /** No case runs on into the next. */
  record Switch(Expr value, List<Case> cases) implements Statement {}

  record Case(Expr value, List<Statement> body) {}

  /** A block that has variables of its own. */
  record Scope(List<Variable> variables, List<Statement> body) implements Statement {}

  record Target(String label) implements Statement {}

  record Goto(String label) implements Statement {}

  record Return(@Nullable Expr value) implements Statement {}

  /** Says that the statements which follow come from this line of Code. */
  record SourceLine(String file, int line) implements Statement {}
}
