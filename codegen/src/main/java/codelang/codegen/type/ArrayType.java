package codelang.codegen.type;

/**
 * A set of arrays.
 *
 * @param layout the one that all have, or {@code NONE} if that is not known
 * @param counting whether each element equals its index
 * @param lent whether some may be a host's, which are not read as others are
 */
public record ArrayType(
    Cell elements, Numbers lengths, Layout layout, boolean counting, boolean lent) {
  /** All the arrays of such elements. */
  public static ArrayType of(Cell elements) {
    return of(elements, Numbers.LENGTH, Layout.NONE);
  }

  public static ArrayType of(Cell elements, Numbers lengths, Layout layout) {
    return new ArrayType(elements, lengths, layout, false, false);
  }

  public ArrayType withLayout(Layout other) {
    return new ArrayType(elements, lengths, other, counting, lent);
  }

  public ArrayType withLengths(Numbers others) {
    return new ArrayType(elements, others, layout, counting, lent);
  }

  public ArrayType asCounting() {
    return new ArrayType(elements, lengths, layout, true, lent);
  }

  public ArrayType orLent() {
    return new ArrayType(elements, lengths, Layout.NONE, false, true);
  }

  /** The union; this very object if that adds nothing. */
  ArrayType join(ArrayType other) {
    Cell cell = elements.unify(other.elements);
    Numbers all = lengths.join(other.lengths);
    Layout common = layout.equals(other.layout) ? layout : Layout.NONE;
    boolean both = counting && other.counting;
    boolean either = lent || other.lent;
    boolean same =
        cell == elements
            && all.isWithin(lengths)
            && common == layout
            && both == counting
            && either == lent;
    return same ? this : new ArrayType(cell, all, common, both, either);
  }

  /** Lengths that have begun to vary are not worth following. */
  ArrayType widenedFrom(ArrayType before) {
    return lengths.isWithin(before.lengths) ? this : withLengths(Numbers.LENGTH);
  }
}
