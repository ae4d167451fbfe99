package codelang.compiler.check;

import codelang.compiler.resolve.Kind;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What {@link TypeCheck} believes about a value. Types that have been unified form a tree whose
 * {@link #root} speaks for them all; the other methods assume a root. A type may contain itself.
 */
final class Type {
  private enum Form {
    /** Nothing yet: it becomes whatever it meets. */
    UNKNOWN,
    /** Anything: it clashes with nothing. */
    ANY,
    SINGLE,
    /** One of several kinds, about whose contents nothing is known. */
    MIXED
  }

  private final Form form;
  private final Set<Kind> kinds;
  private @Nullable Type parent;
  private boolean isFromLabel;

  /** Of an array's elements, or of all an object's values once a key has been computed. */
  private @Nullable Type items;

  private @Nullable Map<String, Type> fields;

  private Type(Form form, Set<Kind> kinds) {
    this.form = form;
    this.kinds = kinds;
  }

  static Type unknown() {
    return new Type(Form.UNKNOWN, Set.of());
  }

  static Type any() {
    return new Type(Form.ANY, Set.of());
  }

  /** Null has no type of its own, and a container's contents start out unknown. */
  static Type of(Kind kind) {
    if (kind == Kind.ARRAY) {
      return arrayOf(unknown());
    }
    return kind == Kind.NULL ? unknown() : new Type(Form.SINGLE, Set.of(kind));
  }

  static Type arrayOf(Type elements) {
    var array = new Type(Form.SINGLE, Set.of(Kind.ARRAY));
    array.items = elements;
    return array;
  }

  static Type mixed(Type a, Type b) {
    EnumSet<Kind> kinds = EnumSet.copyOf(a.kinds);
    kinds.addAll(b.kinds);
    return new Type(Form.MIXED, kinds);
  }

  Type root() {
    Type root = this;
    while (root.parent != null) {
      root = root.parent;
    }
    for (Type type = this; type.parent != null; ) {
      Type next = type.parent;
      type.parent = root;
      type = next;
    }
    return root;
  }

  /** Gives up this type for {@code other}. */
  void become(Type other) {
    parent = other;
    other.isFromLabel |= isFromLabel;
  }

  boolean isUnknown() {
    return form == Form.UNKNOWN;
  }

  /** Whether it is neither unknown nor any. */
  boolean isKnown() {
    return !kinds.isEmpty();
  }

  boolean isMixed() {
    return form == Form.MIXED;
  }

  boolean is(Kind kind) {
    return form == Form.SINGLE && kinds.contains(kind);
  }

  Set<Kind> kinds() {
    return kinds;
  }

  boolean isFromLabel() {
    return isFromLabel;
  }

  Type fromLabel() {
    isFromLabel = isKnown();
    return this;
  }

  boolean hasItems() {
    return items != null;
  }

  Type items() {
    return Objects.requireNonNull(items).root();
  }

  /** Makes an object one whose values all have this type. */
  void setItems(Type values) {
    items = values;
    fields = null;
  }

  Map<String, Type> fields() {
    if (fields == null) {
      fields = new LinkedHashMap<>();
    }
    return fields;
  }

  /** The type of an object's field, which is unknown when first asked for. */
  Type field(String key) {
    return items != null ? items() : fields().computeIfAbsent(key, k -> unknown()).root();
  }

  /** A known type's kinds, as a label would spell them. */
  String describe() {
    var names = new StringJoiner(" ∪ ");
    for (Kind kind : kinds) {
      names.add(kind.label());
    }
    return names.toString();
  }
}
