package codelang.codegen.type;

/**
 * A set of arrays.
 *
 * @param elements what the program has put in them
 * @param layout the one that all have, or {@code NONE} if that is not known
 * @param counting whether each element equals its index
 * @param origin where else they may have come from
 */
public record ArrayType(
    Cell elements, Numbers lengths, Layout layout, boolean counting, Origin origin) {
  /** Each includes those before it. */
  public enum Origin {
    PROGRAM,
    /** Anything may be in them, besides their {@code elements}. */
    OUTSIDE,
    /** Some are in a host's memory, and are not read as others are. */
    LENT
  }

  static final ArrayType ANY =
      new ArrayType(Cell.UNUSED, Numbers.LENGTH, Layout.NONE, false, Origin.OUTSIDE);

  /** The program's arrays of such elements. */
  public static ArrayType of(Cell elements, Numbers lengths, Layout layout) {
    return new ArrayType(elements, lengths, layout, false, Origin.PROGRAM);
  }

  public boolean isOpaque() {
    return origin != Origin.PROGRAM;
  }

  /** The type of any element. */
  public Type element() {
    return layout.narrow(isOpaque() ? elements.type().orUnknown() : elements.type());
  }

  /** The arrays that an update of these gives, whose elements are in {@code cell}. */
  public ArrayType updated(Cell cell, Numbers newLengths, Layout newLayout) {
    return new ArrayType(
        cell, newLengths, newLayout, false, isOpaque() ? Origin.OUTSIDE : Origin.PROGRAM);
  }

  public ArrayType withLayout(Layout other) {
    return new ArrayType(elements, lengths, other, counting, origin);
  }

  public ArrayType withLengths(Numbers others) {
    return new ArrayType(elements, others, layout, counting, origin);
  }

  public ArrayType asCounting() {
    return new ArrayType(elements, lengths, layout, true, origin);
  }

  public ArrayType orLent() {
    return new ArrayType(elements, lengths, Layout.NONE, false, Origin.LENT);
  }

  /** The union; this very object if that adds nothing. */
  @SuppressWarnings("ReferenceEquality") // Only as a short cut.
  ArrayType join(ArrayType other) {
    if (other == this) {
      return this;
    }
    Cell cell = elements.unify(other.elements);
    Numbers all = lengths.join(other.lengths);
    Layout common = layout.equals(other.layout) ? layout : Layout.NONE;
    boolean both = counting && other.counting;
    Origin either = origin.compareTo(other.origin) >= 0 ? origin : other.origin;
    boolean same =
        cell == elements
            && all.isWithin(lengths)
            && common == layout
            && both == counting
            && either == origin;
    return same ? this : new ArrayType(cell, all, common, both, either);
  }

  /** Lengths that have begun to vary are not worth following. */
  ArrayType widenedFrom(ArrayType before) {
    return lengths.isWithin(before.lengths) ? this : withLengths(Numbers.LENGTH);
  }
}
