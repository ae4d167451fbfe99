package codelang.fuzz;

import java.util.List;

/**
 * What the generator expects a value to be. Keeping to these makes programs run on instead of
 * failing at once; the deliberate surprises break them.
 */
sealed interface Type {
  /**
   * Each of the first three is part of the next. An INDEX is valid for any {@link Row}. A WORD is
   * TEXT that is one of a few literals.
   */
  enum Scalar implements Type {
    INDEX,
    WHOLE,
    NUMBER,
    WORD,
    TEXT,
    BOOLEAN,
    ANY
  }

  /** A type whose values a loop can visit. */
  sealed interface Container extends Type {
    Type element();
  }

  /** An array of the program's one row size. */
  record Row(Type element) implements Container {}

  /** An array of any size. */
  record Items(Type element) implements Container {}

  /** An object with computed keys. */
  record Table(Type element) implements Container {}

  /** An object with known fields; a particle unless the class name is empty. */
  record Struct(String className, List<Field> fields) implements Type {}

  record Field(String name, Type type) {}

  /** A particle of one of several classes. */
  record Tagged(List<Struct> cases) implements Type {}

  /** A type, or null. */
  record Maybe(Type present) implements Type {}

  default boolean isNumeric() {
    return Scalar.NUMBER.accepts(this);
  }

  /** Whether a value of {@code other} will do for this type. */
  default boolean accepts(Type other) {
    if (equals(other) || this == Scalar.ANY) {
      return true;
    }
    if (this instanceof Maybe maybe) {
      return maybe.present().accepts(other);
    }
    if (this instanceof Tagged tagged) {
      return tagged.cases().stream().anyMatch(other::equals);
    }
    if (this instanceof Items items && other instanceof Row row) {
      return items.element().accepts(row.element());
    }
    return (this == Scalar.WHOLE && other == Scalar.INDEX)
        || (this == Scalar.TEXT && other == Scalar.WORD)
        || (this == Scalar.NUMBER && Scalar.WHOLE.accepts(other));
  }
}
