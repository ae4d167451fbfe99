package codelang.codegen.type;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a record, in order and all different.
 *
 * @param className the value of {@code _class}, which is then the first key; no type has another
 *     shape with that key
 */
public record Shape(@Nullable String className, List<String> keys) {
  public static final String CLASS_KEY = "_class";
  public static final String EXCEPTION_CLASS = "Exception";
  public static final Shape EXCEPTION =
      particle(EXCEPTION_CLASS, List.of("source", "message", "innerException"));

  public static final Shape EMPTY = new Shape(null, List.of());

  public Shape {
    keys = List.copyOf(keys);
  }

  public static Shape particle(String className, List<String> fields) {
    var keys = new ArrayList<>(List.of(CLASS_KEY));
    keys.addAll(fields);
    return new Shape(className, keys);
  }

  public int size() {
    return keys.size();
  }

  /** The slot of a key, or -1. */
  public int slot(String key) {
    return keys.indexOf(key);
  }

  /** The first slot whose value can vary. */
  public int firstField() {
    return className == null ? 0 : 1;
  }

  /** Whether another has the same class and starts with its keys. */
  public boolean isPrefixOf(Shape other) {
    return size() == 0 || (Objects.equals(className, other.className) && mayGrowInto(other));
  }

  /** Whether adding keys to an object that starts with its own can give those of another. */
  public boolean mayGrowInto(Shape other) {
    return size() <= other.size() && keys.equals(other.keys.subList(0, size()));
  }

  public Shape with(String key) {
    var longer = new ArrayList<>(keys);
    longer.add(key);
    return new Shape(className, longer);
  }

  /** The shape of {@code this + other}, or null if that would put {@code _class} in the middle. */
  public @Nullable Shape merge(Shape other) {
    if (other.className != null && className == null && !keys.isEmpty()) {
      return null;
    }
    var merged = new LinkedHashSet<>(keys);
    merged.addAll(other.keys);
    return new Shape(other.className != null ? other.className : className, List.copyOf(merged));
  }

  // Written out because the generated forms cost a cold JVM tens of milliseconds.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Shape shape
            && Objects.equals(className, shape.className)
            && keys.equals(shape.keys));
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(className) * 31 + keys.hashCode();
  }

  @Override
  public String toString() {
    return (className == null ? "" : className)
        + "{"
        + String.join(", ", keys.subList(firstField(), size()))
        + "}";
  }
}
