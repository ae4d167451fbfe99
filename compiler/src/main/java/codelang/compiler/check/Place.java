package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable, or a part of one that can be recognised when it is named again, as {@code a.b[i]}
 * can. Each key is a String, a Double, or the Variable that holds the key.
 */
record Place(Variable variable, List<Object> keys) {
  /** Keeps the work for a long chain of fields linear. */
  private static final int MOST_KEYS = 8;

  static Place of(Variable variable) {
    return new Place(variable, List.of());
  }

  @Nullable Place field(String name) {
    return with(name);
  }

  @Nullable Place index(Expr key) {
    Object known = keyOf(key);
    return known == null ? null : with(known);
  }

  private @Nullable Place with(Object key) {
    if (keys.size() == MOST_KEYS) {
      return null;
    }
    var longer = new ArrayList<>(keys);
    longer.add(key);
    return new Place(variable, longer);
  }

  /** Whether it may hold another value once the part of {@code target} at {@code path} is set. */
  boolean isChangedBy(Variable target, List<Expr> path) {
    if (!variable.equals(target) || path.size() > keys.size()) {
      return keys.contains(target);
    }
    for (int i = 0; i < path.size(); i++) {
      boolean areLiterals =
          path.get(i) instanceof Expr.Constant && !(keys.get(i) instanceof Variable);
      if (areLiterals && !keys.get(i).equals(keyOf(path.get(i)))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Object keyOf(Expr key) {
    if (key instanceof Expr.StringLiteral string) {
      return string.value();
    } else if (key instanceof Expr.NumberLiteral number) {
      return number.value();
    }
    return key instanceof Expr.Read read ? read.variable() : null;
  }
}
