package codelang.fuzz;

import java.util.List;

/**
 * What the generator expects a value to be. Keeping to these makes programs run on instead of
 * failing at once; the deliberate surprises break them.
 */
sealed interface Type {
  /**
   * Each of the first three is part of the next. An INDEX is valid for any {@link Row}. A WORD is
   * TEXT that is one of a few literals, and a KEY is TEXT that every {@link Dictionary} has.
   */
  enum Scalar implements Type {
    INDEX,
    WHOLE,
    NUMBER,
    WORD,
    KEY,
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
  sealed interface Keyed extends Container {}

  /** An object whose keys come and go. */
  record Table(Type element) implements Keyed {}

  /** An object with the keys {@code k0}, {@code k1} and so on, as many as a row has elements. */
  record Dictionary(Type element) implements Keyed {}

  /** An object with known fields; a particle unless the class name is empty. */
  record Struct(String className, List<Field> fields) implements Type {}

  record Field(String name, Type type) {}

  /** Just one Number or String. */
  record Constant(String literal) implements Type {}

  /** One of several records, which differ in their class or else in a constant first field. */
  record Tagged(List<Struct> cases) implements Type {
    /** What follows a value in the condition that it is of one case. */
    static String test(Struct chosen) {
      Field first = chosen.fields().get(0);
      return first.type() instanceof Constant tag
          ? "." + first.name() + " = " + tag.literal()
          : " ∈ " + chosen.className();
    }
  }

  /** One of several types, each of another kind. */
  record Either(List<Type> options) implements Type {}

  /** A type, or null. */
  record Maybe(Type present) implements Type {}

  default boolean isNumeric() {
    return Scalar.NUMBER.accepts(this);
  }

  default boolean isArray() {
    return this instanceof Row || this instanceof Items;
  }

  /** Whether it is a container in which no INDEX or KEY misses. */
  default boolean isFull() {
    return this instanceof Row || this instanceof Dictionary;
  }

  /** The type of the keys that a loop over it gives. */
  default Type keys() {
    if (isArray()) {
      return isFull() ? Scalar.INDEX : Scalar.WHOLE;
    }
    return isFull() ? Scalar.KEY : Scalar.TEXT;
  }

  /** The name of the kind that its values mostly have. */
  default String kind() {
    if (this instanceof Scalar) {
      return isNumeric() ? "Number" : this == Scalar.BOOLEAN ? "Boolean" : "String";
    }
    return isArray() ? "Array" : "Object";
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
    if (this instanceof Either either) {
      return either.options().stream().anyMatch(option -> option.accepts(other));
    }
    if (this instanceof Table table && other instanceof Dictionary dictionary) {
      return table.element().accepts(dictionary.element());
    }
    if (this instanceof Items items && other instanceof Row row) {
      return items.element().accepts(row.element());
    }
    return (this == Scalar.WHOLE && other == Scalar.INDEX)
        || (this == Scalar.TEXT && (other == Scalar.WORD || other == Scalar.KEY))
        || (this == Scalar.NUMBER && Scalar.WHOLE.accepts(other));
  }
}
