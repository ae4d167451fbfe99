package codelang.oracle;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.List;

/** A particle sent to a bundled module. A field that is not as asked for makes it {@link Bad}. */
record Request(String className, Obj particle) {
  private static final double MAX_SAFE_INTEGER = 0x1p53 - 1;

  /** The module answers an Exception. */
  static final class Bad extends RuntimeException {
    Bad() {
      super(null, null, false, false);
    }
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new Bad();
    }
  }

  static <T extends Value> T as(Class<T> kind, Value value) {
    require(kind.isInstance(value));
    return kind.cast(value);
  }

  static double finite(Value value) {
    double number = as(Num.class, value).value();
    require(Double.isFinite(number));
    return number;
  }

  /** A numeric answer, which is finite and never -0. */
  static Num result(double number) {
    return new Num(finite(new Num(number)) + 0.0);
  }

  Value any(String field) {
    return particle.get(field);
  }

  double number(String field) {
    return finite(any(field));
  }

  long whole(String field) {
    double number = number(field);
    require(number == Math.floor(number) && Math.abs(number) <= MAX_SAFE_INTEGER);
    return (long) number;
  }

  long wholeOr(String field, long absent) {
    return particle.has(field) ? whole(field) : absent;
  }

  String text(String field) {
    return as(Str.class, any(field)).value();
  }

  /** A Boolean that is false unless it is sent. */
  boolean flag(String field) {
    return particle.has(field) && as(Bool.class, any(field)).value();
  }

  String textOr(String field, String absent) {
    return particle.has(field) ? text(field) : absent;
  }

  List<Value> items(String field) {
    return as(Arr.class, any(field)).items();
  }

  /** The part of {@code value} from {@code start} to {@code end}, negative ones from the back. */
  Value slice(Value value) {
    int size = Parts.size(value);
    double start = (double) wholeOr("start", 0);
    double end = (double) wholeOr("end", size);
    return Parts.range(value, start < 0 ? start + size : start, end < 0 ? end + size : end);
  }

  NoVerdict notModelled() {
    return new NoVerdict("the particle " + className + " is not modelled");
  }
}
