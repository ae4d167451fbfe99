package codelang.oracle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import codelang.compiler.syntax.BinaryOperator;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The binary operators that evaluate both operands. */
final class Operators {
  private Operators() {}

  static Value apply(BinaryOperator operator, Value left, Value right) {
    return switch (operator) {
      case EQUAL -> new Bool(equal(left, right));
      case NOT_EQUAL -> new Bool(!equal(left, right));
      case ADD -> add(left, right);
      default -> {
        if (left instanceof Num a && right instanceof Num b) {
          yield arithmetic(operator, a.value(), b.value());
        }
        throw mismatch(operator, left, right);
      }
    };
  }

  private static Value arithmetic(BinaryOperator operator, double a, double b) {
    if (operator == BinaryOperator.DIVIDE && b == 0) {
      throw new Failure("division by zero");
    }
    return switch (operator) {
      case SUBTRACT -> new Num(a - b);
      case MULTIPLY -> new Num(a * b);
      case DIVIDE -> new Num(a / b);
      case LESS -> new Bool(a < b);
      case GREATER -> new Bool(a > b);
      case LESS_EQUAL -> new Bool(a <= b);
      case GREATER_EQUAL -> new Bool(a >= b);
      default -> throw new AssertionError(operator);
    };
  }

  static Value add(Value left, Value right) {
    if (left instanceof Num a && right instanceof Num b) {
      return new Num(a.value() + b.value());
    }
    if (left instanceof Arr || right instanceof Arr) {
      var items = new ArrayList<>(itemsOrSelf(left));
      items.addAll(itemsOrSelf(right));
      return new Arr(items);
    }
    if (left instanceof Obj a && right instanceof Obj b) {
      return merge(a, b);
    }
    boolean hasObject = left instanceof Obj || right instanceof Obj;
    if (!hasObject && (left instanceof Str || right instanceof Str)) {
      return new Str(Text.of(left) + Text.of(right));
    }
    throw mismatch(BinaryOperator.ADD, left, right);
  }

  private static List<Value> itemsOrSelf(Value value) {
    return value instanceof Arr array ? array.items() : List.of(value);
  }

  private static Obj merge(Obj left, Obj right) {
    var entries = new ArrayList<Entry>();
    for (Entry entry : left.entries()) {
      entries.add(new Entry(entry.key(), right.getOr(entry.key(), entry.value())));
    }
    right.entries().stream().filter(entry -> !left.has(entry.key())).forEach(entries::add);
    return new Obj(entries);
  }

  private static Failure mismatch(BinaryOperator operator, Value left, Value right) {
    return new Failure(
        "cannot apply '"
            + operator.symbol()
            + "' to "
            + left.describe()
            + " and "
            + right.describe());
  }

  static boolean equal(Value left, Value right) {
    if (left instanceof Num a && right instanceof Num b) {
      return a.value() == b.value();
    }
    if (left instanceof Arr a && right instanceof Arr b) {
      return equal(a.items(), b.items());
    }
    if (left instanceof Obj a && right instanceof Obj b) {
      Map<String, List<Value>> ours = byKey(a);
      Map<String, List<Value>> theirs = byKey(b);
      if (!ours.keySet().equals(theirs.keySet())) {
        return false;
      }
      for (String key : ours.keySet()) {
        if (!equal(ours.get(key), theirs.getOrDefault(key, List.of()))) {
          return false;
        }
      }
      return true;
    }
    return left.equals(right);
  }

  private static boolean equal(List<Value> left, List<Value> right) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = 0; i < left.size(); i++) {
      if (!equal(left.get(i), right.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static Map<String, List<Value>> byKey(Obj object) {
    return object.entries().stream()
        .collect(groupingBy(Entry::key, mapping(Entry::value, toList())));
  }
}
