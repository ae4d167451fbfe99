package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The kinds of the values in a label. Null is never among them. */
final class LabelKinds {
  private record Question(String name, boolean wholly) {}

  private final Map<String, Label> definitions;
  private final Map<Question, Set<Kind>> answers = new HashMap<>();

  LabelKinds(Map<String, Label> definitions) {
    this.definitions = definitions;
  }

  /** The kinds of which the label holds some value. */
  Set<Kind> some(Label label) {
    return kinds(label, /* wholly= */ false);
  }

  /** The kinds of which the label holds every value. */
  Set<Kind> all(Label label) {
    return kinds(label, /* wholly= */ true);
  }

  private Set<Kind> kinds(Label label, boolean wholly) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    if (label instanceof Label.Named named) {
      var question = new Question(named.name(), wholly);
      if (!answers.containsKey(question)) {
        answers.put(question, kinds(resolved(named), wholly));
      }
      kinds.addAll(answers.get(question));
    } else if (label instanceof Label.Union union) {
      for (Label alternative : union.alternatives()) {
        kinds.addAll(kinds(alternative, wholly));
      }
    } else if (label instanceof Label.Any) {
      Collections.addAll(kinds, Kind.values());
    } else if (label instanceof Label.OfKind ofKind) {
      kinds.add(ofKind.kind());
    } else if (wholly) {
      return kinds;
    } else if (label instanceof Label.Exactly exactly) {
      kinds.add(of(exactly.value()));
    } else {
      kinds.add(label instanceof Label.ArrayOf ? Kind.ARRAY : Kind.OBJECT);
    }
    kinds.remove(Kind.NULL);
    return kinds;
  }

  /** What a type's name stands for. Any other label stands for itself. */
  Label resolved(Label label) {
    Label resolved = label;
    while (resolved instanceof Label.Named named) {
      resolved = Objects.requireNonNull(definitions.get(named.name()));
    }
    return resolved;
  }

  static Kind of(Expr.Constant constant) {
    if (constant instanceof Expr.NumberLiteral) {
      return Kind.NUMBER;
    } else if (constant instanceof Expr.StringLiteral) {
      return Kind.STRING;
    }
    return constant instanceof Expr.BooleanLiteral ? Kind.BOOLEAN : Kind.NULL;
  }
}
