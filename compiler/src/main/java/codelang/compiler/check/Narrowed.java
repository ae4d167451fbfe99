package codelang.compiler.check;

import codelang.compiler.resolve.Kind;
import java.util.EnumSet;
import java.util.Set;

/**
 * What tests have shown about a value: it is null or of one of the {@code kinds}.
 *
 * @param byContents whether it passed a test of more than its kind, such as one of its class
 */
record Narrowed(Set<Kind> kinds, boolean byContents) {
  static Narrowed toAllBut(Set<Kind> excluded) {
    Set<Kind> kinds = EnumSet.complementOf(EnumSet.of(Kind.NULL));
    kinds.removeAll(excluded);
    return new Narrowed(kinds, false);
  }

  Narrowed and(Narrowed other) {
    return new Narrowed(among(other.kinds), byContents || other.byContents);
  }

  Narrowed or(Narrowed other) {
    Set<Kind> either = EnumSet.noneOf(Kind.class);
    either.addAll(kinds);
    either.addAll(other.kinds);
    boolean both = (byContents || kinds.isEmpty()) && (other.byContents || other.kinds.isEmpty());
    return new Narrowed(either, both);
  }

  /** The type of the value, whose place has the type {@code held}. */
  Type read(Type held) {
    boolean isContainer = held.is(Kind.ARRAY) || held.is(Kind.OBJECT);
    // The place's contents are pooled from all its values, and the test has picked out only some.
    return byContents && isContainer && allows(held) ? fresh(held.kinds()) : byKind(held);
  }

  /** As {@link #read}, but a container of the right kind keeps what is known of its contents. */
  Type byKind(Type held) {
    if (held.isUnknown()) {
      return kinds.size() > 1 ? held : fresh(kinds);
    } else if (!held.isKnown() || allows(held)) {
      return held;
    }
    Set<Kind> left = among(held.kinds());
    return fresh(left.isEmpty() ? kinds : left);
  }

  /** Whether every value of a known type would have passed the tests of its kind. */
  boolean allows(Type type) {
    return type.isKnown() && kinds.containsAll(type.kinds());
  }

  private Set<Kind> among(Set<Kind> others) {
    Set<Kind> common = EnumSet.noneOf(Kind.class);
    common.addAll(kinds);
    common.retainAll(others);
    return common;
  }

  /** A type that is tied to no other, so that what it meets says nothing about the place. */
  private static Type fresh(Set<Kind> kinds) {
    if (kinds.size() != 1) {
      return kinds.isEmpty() ? Type.unknown() : Type.any();
    }
    Kind kind = kinds.iterator().next();
    return kind == Kind.ARRAY ? Type.arrayOf(Type.any()) : Type.of(kind);
  }
}
