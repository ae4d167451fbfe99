package codelang.compiler.linkage;

import codelang.compiler.resolve.Annotation;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import codelang.compiler.syntax.BinaryOperator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which expressions are plainly a Number, a Boolean or a String: by a label, a literal, an
 * operator, or a variable that is given nothing else.
 *
 * <p>A header's structs follow from this rather than from the optimiser's inference, so that they
 * change only when the source does. Labels are believed; the entry point checks each answer.
 */
final class EvidentKinds {
  private static final Set<Kind> SCALARS = Set.of(Kind.NUMBER, Kind.BOOLEAN, Kind.STRING);

  private final Map<Variable, Kind> variables = new HashMap<>();

  /** Gives each variable the kind of its first value, then drops those that are given another. */
  EvidentKinds(Program program) {
    program.handlers().forEach(handler -> addLabelled(handler.fields()));
    List<Stmt> statements = program.allStatements();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Emit emit && emit.get() instanceof Stmt.GetFields get) {
        addLabelled(get.fields());
      } else if (statement instanceof Stmt.Assign assign && assign.introduces()) {
        labelled(assign.annotation()).ifPresent(kind -> variables.put(assign.variable(), kind));
      }
    }
    Set<Variable> labelled = new HashSet<>(variables.keySet());
    List<Stmt.Assign> assignments =
        statements.stream()
            .filter(Stmt.Assign.class::isInstance)
            .map(Stmt.Assign.class::cast)
            .filter(assign -> !labelled.contains(assign.variable()))
            .toList();
    for (Stmt.Assign assign : assignments) {
      if (assign.introduces()) {
        of(assign.value()).ifPresent(kind -> variables.put(assign.variable(), kind));
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Stmt.Assign assign : assignments) {
        if (of(assign.value()).orElse(null) != variables.get(assign.variable())) {
          changed |= variables.remove(assign.variable()) != null;
        }
      }
    }
  }

  /** Returns the kind that a label names, if it is one of the three. */
  static Optional<Kind> labelled(@Nullable Annotation annotation) {
    return annotation != null && annotation.label() instanceof Label.OfKind label
        ? Optional.of(label.kind()).filter(SCALARS::contains)
        : Optional.empty();
  }

  Optional<Kind> of(Expr.Entry entry) {
    return entry.annotation() != null ? labelled(entry.annotation()) : of(entry.value());
  }

  private Optional<Kind> of(Expr expr) {
    if (expr instanceof Expr.NumberLiteral || expr instanceof Expr.Negate) {
      return Optional.of(Kind.NUMBER);
    }
    if (expr instanceof Expr.StringLiteral || expr instanceof Expr.Interpolation) {
      return Optional.of(Kind.STRING);
    }
    if (expr instanceof Expr.BooleanLiteral
        || expr instanceof Expr.Not
        || expr instanceof Expr.Member) {
      return Optional.of(Kind.BOOLEAN);
    }
    if (expr instanceof Expr.Read read) {
      return Optional.ofNullable(variables.get(read.variable()));
    }
    if (expr instanceof Expr.Range range) {
      return of(range.target()).filter(Kind.STRING::equals);
    }
    return expr instanceof Expr.Binary binary ? of(binary) : Optional.empty();
  }

  private Optional<Kind> of(Expr.Binary binary) {
    if (binary.operator() == BinaryOperator.ADD) {
      return of(binary.left()).flatMap(left -> of(binary.right()).map(right -> sum(left, right)));
    }
    return Optional.of(binary.operator().givesBoolean() ? Kind.BOOLEAN : Kind.NUMBER);
  }

  /** Any other sum of scalars fails, and so has no value to disagree. */
  private static Kind sum(Kind left, Kind right) {
    return left == Kind.STRING || right == Kind.STRING ? Kind.STRING : Kind.NUMBER;
  }

  private void addLabelled(List<Binding> fields) {
    for (Binding field : fields) {
      labelled(field.annotation()).ifPresent(kind -> variables.put(field.variable(), kind));
    }
  }
}
