package codelang.oracle;

import static codelang.oracle.Request.as;
import static codelang.oracle.Request.require;
import static codelang.oracle.Value.Null.NULL;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The particles of {@code arrays} and {@code objects}. */
final class CollectionModules {
  private static final long MOST_ELEMENTS = 0x7fff0000;

  private CollectionModules() {}

  static Value arrays(Request r, Budget budget) {
    return switch (r.className()) {
      case "Length" -> new Num(r.items("value").size());
      case "Contains" -> new Bool(indexOf(r.items("value"), r.any("item")) >= 0);
      case "IndexOf" -> new Num(indexOf(r.items("value"), r.any("item")));
      case "Reverse" -> reverse(r.items("value"));
      case "Slice" -> r.slice(as(Arr.class, r.any("value")));
      case "Unique" -> unique(r.items("value"));
      case "Sort" -> sort(r);
      case "Sum" -> Request.result(MathModule.sum(r.items("value")));
      case "Min" -> numberOrNull(numbers(r).min());
      case "Max" -> numberOrNull(numbers(r).max());
      case "Range" -> range(r.wholeOr("start", 0), r.whole("end"), budget);
      case "Fill" -> fill(r.any("item"), r.whole("count"), budget);
      default -> throw r.notModelled();
    };
  }

  static Value objects(Request r) {
    Obj object = as(Obj.class, r.any("value"));
    return switch (r.className()) {
      case "Keys" -> new Arr(object.keys());
      case "Values" -> new Arr(object.values());
      case "Delete" -> delete(object, r.text("key"));
      case "Has" -> new Bool(object.has(r.text("key")));
      default -> throw r.notModelled();
    };
  }

  private static int indexOf(List<Value> items, Value sought) {
    for (int i = 0; i < items.size(); i++) {
      if (Operators.equal(items.get(i), sought)) {
        return i;
      }
    }
    return -1;
  }

  private static Arr reverse(List<Value> items) {
    var reversed = new ArrayList<>(items);
    Collections.reverse(reversed);
    return new Arr(reversed);
  }

  private static Arr unique(List<Value> items) {
    var kept = new ArrayList<Value>();
    for (Value item : items) {
      if (indexOf(kept, item) < 0) {
        kept.add(item);
      }
    }
    return new Arr(kept);
  }

  private static DoubleStream numbers(Request r) {
    return r.items("value").stream().mapToDouble(Request::finite);
  }

  private static Value numberOrNull(OptionalDouble number) {
    return number.isPresent() ? Request.result(number.getAsDouble()) : NULL;
  }

  private static Arr range(long start, long end, Budget budget) {
    require(end - start <= MOST_ELEMENTS);
    budget.spend(Math.max(0, end - start));
    return new Arr(LongStream.range(start, end).mapToObj(i -> new Num((double) i)).toList());
  }

  private static Arr fill(Value item, long count, Budget budget) {
    require(count >= 0 && count <= MOST_ELEMENTS);
    budget.spend(count);
    return new Arr(Collections.nCopies(Math.toIntExact(count), item));
  }

  private static Arr sort(Request r) {
    UnaryOperator<Value> key =
        r.particle().has("by") ? fieldNamed(r.text("by")) : UnaryOperator.identity();
    List<Value> keys = r.items("value").stream().map(key).toList();
    Comparator<Value> order;
    if (keys.stream().allMatch(Str.class::isInstance)) {
      order = (a, b) -> StringsModule.compare(Text.of(a), Text.of(b));
    } else {
      keys.forEach(Request::finite);
      order = Comparator.comparingDouble(number -> Request.finite(number) + 0.0);
    }
    Comparator<Value> byKey = Comparator.comparing(key, order);
    return new Arr(
        r.items("value").stream().sorted(r.flag("descending") ? byKey.reversed() : byKey).toList());
  }

  private static UnaryOperator<Value> fieldNamed(String name) {
    return item -> as(Obj.class, item).get(name);
  }

  private static Obj delete(Obj object, String key) {
    return new Obj(object.entries().stream().filter(entry -> !entry.key().equals(key)).toList());
  }
}
