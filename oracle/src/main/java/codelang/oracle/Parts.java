package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.List;

/** Reading and replacing the parts of a value: fields, elements and ranges. */
final class Parts {
  private Parts() {}

  static Value field(Value target, String name) {
    if (target instanceof Obj object) {
      return object.get(name);
    }
    throw new Failure(
        "cannot read field '" + name + "' of " + target.describe() + " — '.' requires an object");
  }

  static Value index(Value target, Value key) {
    if (target instanceof Obj object) {
      return key instanceof Str name ? object.get(name.value()) : NULL;
    }
    if (!(target instanceof Arr || target instanceof Str)) {
      throw new Failure(
          "cannot index " + target.describe() + " — '[]' requires an array, an object or a string");
    }
    if (!(key instanceof Num number && number.isIndexBelow(size(target)))) {
      return NULL;
    }
    int at = (int) number.value();
    return target instanceof Arr array ? array.items().get(at) : ((Str) target).slice(at, at + 1);
  }

  static int size(Value target) {
    if (target instanceof Arr array) {
      return array.items().size();
    }
    if (target instanceof Str string) {
      return string.size();
    }
    if (target instanceof Obj object) {
      return object.entries().size();
    }
    throw new Failure(
        "cannot take the length of "
            + target.describe()
            + " — 'length' needs an array, an object or a string");
  }

  /** The {@code which} end of a range, moved up by one if it {@code steps}. */
  static double bound(String which, Value written, boolean steps) {
    Value bound = steps ? Operators.add(written, new Num(1)) : written;
    if (bound instanceof Num number) {
      return number.value();
    }
    throw new Failure("a range's " + which + " must be a number, found " + bound.describe());
  }

  static Value range(Value target, double from, double to) {
    if (!(target instanceof Arr || target instanceof Str)) {
      throw new Failure(
          "cannot take a range of "
              + target.describe()
              + " — '[from, to]' requires an array or a string");
    }
    int start = clamp(from, size(target));
    int end = Math.max(start, clamp(to, size(target)));
    return target instanceof Arr array
        ? new Arr(array.items().subList(start, end))
        : ((Str) target).slice(start, end);
  }

  /** Java's cast drops the fraction, saturates, and takes NaN to 0. */
  private static int clamp(double position, int size) {
    return Math.max(0, Math.min(size, (int) position));
  }

  /** {@code target} with {@code value} at the end of the path of {@code keys}. */
  static Value replace(Value target, List<Value> keys, Value value) {
    if (keys.isEmpty()) {
      return value;
    }
    List<Value> rest = keys.subList(1, keys.size());
    if (target instanceof Arr array) {
      int at = positionToSet(array, keys.get(0));
      var items = new ArrayList<>(array.items());
      items.set(at, replace(items.get(at), rest, value));
      return new Arr(items);
    }
    if (target instanceof Obj object) {
      String name = nameToSet(keys.get(0));
      if (!rest.isEmpty() && !object.has(name)) {
        throw new Failure("cannot set inside field '" + name + "' — the object has no such field");
      }
      return object.with(name, replace(object.get(name), rest, value));
    }
    throw new Failure(
        "cannot set a part of "
            + target.describe()
            + " — only an array's elements and an object's fields can be set");
  }

  private static int positionToSet(Arr array, Value key) {
    if (!(key instanceof Num number)) {
      throw new Failure(
          "cannot set an array element by " + key.describe() + " — an array's index is a number");
    }
    if (!number.isIndexBelow(size(array))) {
      throw new Failure(
          "cannot set that element — an index to set is a whole number below the array's length, "
              + size(array));
    }
    return (int) number.value();
  }

  private static String nameToSet(Value key) {
    if (key instanceof Str name) {
      return name.value();
    }
    throw new Failure(
        "cannot set an object field by " + key.describe() + " — a field is named by a string");
  }
}
