package codelang.oracle;

import codelang.compiler.resolve.Kind;
import java.util.ArrayList;
import java.util.List;

/** An immutable value. The language's equality is {@link Operators#equal}, not {@code equals}. */
sealed interface Value {

  Kind kind();

  /** How many scalars and characters the value would have if no part of it were shared. */
  default long weight() {
    return 1;
  }

  /** The kind as failure messages name it. */
  default String describe() {
    return switch (kind()) {
      case NUMBER -> "a number";
      case STRING -> "a string";
      case BOOLEAN -> "a boolean";
      case NULL -> "a null";
      case ARRAY -> "an array";
      case OBJECT -> "an object";
    };
  }

  record Num(double value) implements Value {
    @Override
    public Kind kind() {
      return Kind.NUMBER;
    }

    boolean isIndexBelow(int size) {
      return value >= 0 && value < size && value == Math.floor(value);
    }
  }

  record Str(String value) implements Value {
    @Override
    public Kind kind() {
      return Kind.STRING;
    }

    @Override
    public long weight() {
      return 1L + value.length();
    }

    int size() {
      return value.codePointCount(0, value.length());
    }

    Str slice(int start, int end) {
      int from = value.offsetByCodePoints(0, start);
      return new Str(value.substring(from, value.offsetByCodePoints(from, end - start)));
    }
  }

  record Bool(boolean value) implements Value {
    @Override
    public Kind kind() {
      return Kind.BOOLEAN;
    }
  }

  enum Null implements Value {
    NULL;

    @Override
    public Kind kind() {
      return Kind.NULL;
    }
  }

  record Arr(List<Value> items, long weight) implements Value {
    Arr(List<? extends Value> items) {
      this(List.copyOf(items), 1 + items.stream().mapToLong(Value::weight).sum());
    }

    @Override
    public Kind kind() {
      return Kind.ARRAY;
    }
  }

  record Entry(String key, Value value) {}

  record Obj(List<Entry> entries, long weight) implements Value {
    static final String CLASS = "_class";

    Obj(List<Entry> entries) {
      this(
          List.copyOf(entries),
          1 + entries.stream().mapToLong(e -> e.key().length() + e.value().weight()).sum());
    }

    static Obj particle(String className, Entry... fields) {
      var entries = new ArrayList<>(List.of(new Entry(CLASS, new Str(className))));
      entries.addAll(List.of(fields));
      return new Obj(entries);
    }

    static Obj exception(String source, String message) {
      return particle(
          "Exception",
          new Entry("source", new Str(source)),
          new Entry("message", new Str(message)),
          new Entry("innerException", Null.NULL));
    }

    @Override
    public Kind kind() {
      return Kind.OBJECT;
    }

    /** The position of the first entry with this key, or -1. */
    int find(String key) {
      for (int i = 0; i < entries.size(); i++) {
        if (entries.get(i).key().equals(key)) {
          return i;
        }
      }
      return -1;
    }

    boolean has(String key) {
      return find(key) >= 0;
    }

    Value get(String key) {
      return getOr(key, Null.NULL);
    }

    Value getOr(String key, Value absent) {
      int at = find(key);
      return at < 0 ? absent : entries.get(at).value();
    }

    /** This object with the first entry of the key replaced, or a new one at the end. */
    Obj with(String key, Value value) {
      var changed = new ArrayList<>(entries);
      int at = find(key);
      if (at < 0) {
        changed.add(new Entry(key, value));
      } else {
        changed.set(at, new Entry(key, value));
      }
      return new Obj(changed);
    }

    List<Value> values() {
      return entries.stream().map(Entry::value).toList();
    }

    List<Str> keys() {
      return entries.stream().map(entry -> new Str(entry.key())).toList();
    }
  }
}
