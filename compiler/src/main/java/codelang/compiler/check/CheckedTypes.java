package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The types that {@code code check} arrives at, spelt as labels for an editor to show. */
public final class CheckedTypes {
  /** In a path, the step to any element of an array or value of an object. */
  public static final String ANY_ITEM = "[]";

  /** A type may contain itself, and a large one is of no use in a tooltip. */
  private static final int DEPTH = 3;

  private static final int FIELDS = 12;

  private final ExprTypes types;

  public CheckedTypes(Program program) {
    types = TypeCheck.typesIn(program);
  }

  public String of(Variable variable) {
    return spell(types.of(variable), DEPTH);
  }

  public String of(Expr expression) {
    return spell(types.of(expression), DEPTH);
  }

  /** The known fields, with their types, of the part of a variable that {@code path} leads to. */
  public Map<String, String> fields(Variable variable, List<String> path) {
    Type type = types.of(variable);
    for (String step : path) {
      Type part = type.hasItems() ? type.items() : type.fields().get(step);
      if (part == null) {
        return Map.of();
      }
      type = part.root();
    }
    var fields = new LinkedHashMap<String, String>();
    type.fields().forEach((key, field) -> fields.put(key, spell(field.root(), DEPTH - 1)));
    return fields;
  }

  private static String spell(Type type, int depth) {
    if (!type.isKnown()) {
      return "Any";
    } else if (depth > 0 && type.hasItems() && type.items().isKnown()) {
      String items = spell(type.items(), depth - 1);
      return type.describe() + " of " + (type.items().isMixed() ? "(" + items + ")" : items);
    } else if (depth == 0 || !type.is(Kind.OBJECT) || type.fields().isEmpty()) {
      return type.describe();
    }
    var shape = new StringJoiner(", ", "{ ", type.fields().size() > FIELDS ? ", … }" : " }");
    type.fields().entrySet().stream()
        .limit(FIELDS)
        .forEach(f -> shape.add(f.getKey() + " ∈ " + spell(f.getValue().root(), depth - 1)));
    return shape.toString();
  }
}
