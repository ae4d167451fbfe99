package codelang.codegen.type;

import org.jspecify.annotations.Nullable;

/**
 * A set of doubles. Rounding is monotonic, so bounds computed in doubles hold exactly.
 *
 * @param low the least, NaN aside
 * @param high the greatest, NaN aside
 * @param whole whether all are whole or infinite
 * @param nan whether NaN is among them
 * @param negativeZero whether -0 is among them
 * @param hint what they probably are; unlike the rest, never a proof
 */
public record Numbers(
    double low, double high, boolean whole, boolean nan, boolean negativeZero, Hint hint) {

  /** From the most hopeful to the least. */
  public enum Hint {
    /** Whole, and within 32 bits. */
    SMALL,
    WHOLE,
    UNKNOWN,
    /** Fractional, or too large to be worth trying as an integer. */
    FRACTION;

    public Hint or(Hint other) {
      return compareTo(other) >= 0 ? this : other;
    }

    public boolean isWhole() {
      return this == SMALL || this == WHOLE;
    }
  }

  /** Up to here, integer arithmetic and arithmetic in doubles agree. */
  public static final double MAX_SAFE = 0x1p53 - 1;

  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final double[] THRESHOLDS = {0, Integer.MAX_VALUE, 0x1p32, MAX_SAFE, INFINITY};

  public static final Numbers ANY =
      new Numbers(-INFINITY, INFINITY, false, true, true, Hint.UNKNOWN);
  public static final Numbers FINITE = between(-Double.MAX_VALUE, Double.MAX_VALUE);
  public static final Numbers SAFE = integers(-MAX_SAFE, MAX_SAFE);
  public static final Numbers BYTE = integers(0, 255);
  public static final Numbers INT32 = integers(Integer.MIN_VALUE, Integer.MAX_VALUE);

  /** The size of any String, Array or Object. */
  public static final Numbers LENGTH = integers(0, 0x7fff0000);

  /** What a bundled particle takes for an integer, and for a count. */
  public static final Numbers ANY_INTEGER = SAFE.withNegativeZero();

  public static final Numbers ANY_COUNT = LENGTH.withNegativeZero();

  public Numbers {
    low += 0.0;
    high += 0.0;
    negativeZero &= low <= 0 && high >= 0;
    if (whole) {
      boolean small = low >= Integer.MIN_VALUE && high <= Integer.MAX_VALUE;
      hint = small ? Hint.SMALL : hint == Hint.UNKNOWN ? Hint.WHOLE : hint;
    }
  }

  public static Numbers of(double n) {
    if (Double.isNaN(n)) {
      return new Numbers(0, 0, false, true, false, Hint.FRACTION);
    }
    boolean whole = n == Math.rint(n);
    return new Numbers(
        n, n, whole, false, 1 / n < 0, whole && Math.abs(n) <= 0x1p50 ? Hint.WHOLE : Hint.FRACTION);
  }

  public static Numbers integers(double low, double high) {
    return new Numbers(low, high, true, false, false, Hint.WHOLE);
  }

  public static Numbers between(double low, double high) {
    return new Numbers(low, high, false, false, true, Hint.UNKNOWN);
  }

  public Numbers hinted(Hint other) {
    return new Numbers(low, high, whole, nan, negativeZero, other);
  }

  public Numbers withNegativeZero() {
    return new Numbers(low, high, whole, nan, true, hint);
  }

  public Numbers withoutNegativeZero() {
    return new Numbers(low, high, whole, nan, false, hint);
  }

  /** Whether an {@code int64_t} can stand for each. */
  public boolean isInteger() {
    return isWithin(SAFE);
  }

  public boolean isConstant() {
    return low == high && !nan && !negativeZero;
  }

  public boolean hasZero() {
    return low <= 0 && high >= 0;
  }

  public boolean isWithin(Numbers other) {
    return low >= other.low
        && high <= other.high
        && (whole || !other.whole)
        && (other.nan || !nan)
        && (other.negativeZero || !negativeZero);
  }

  /** The union; this very object if that adds nothing. */
  public Numbers join(Numbers other) {
    if (other.isWithin(this) && hint.or(other.hint) == hint) {
      return this;
    }
    return new Numbers(
        Math.min(low, other.low),
        Math.max(high, other.high),
        whole && other.whole,
        nan || other.nan,
        negativeZero || other.negativeZero,
        hint.or(other.hint));
  }

  /** The intersection, or null if it is empty. */
  public @Nullable Numbers meet(Numbers other) {
    boolean isWhole = whole || other.whole;
    double least = Math.max(low, other.low);
    double most = Math.min(high, other.high);
    if (isWhole) {
      least = Math.ceil(least);
      most = Math.floor(most);
    }
    if (least > most) {
      return nan && other.nan ? this : null;
    }
    return new Numbers(
        least, most, isWhole, nan && other.nan, negativeZero && other.negativeZero, hint);
  }

  /** Moves each bound that has grown since {@code before} to a threshold, so that growth ends. */
  public Numbers widenedFrom(Numbers before) {
    return new Numbers(
        low < before.low ? -threshold(-low) : low,
        high > before.high ? threshold(high) : high,
        whole,
        nan,
        negativeZero,
        hint);
  }

  private static double threshold(double bound) {
    int i = 0;
    while (THRESHOLDS[i] < bound) {
      i++;
    }
    return THRESHOLDS[i];
  }

  /** Those below, or at most, some member of {@code other}; NaN stays only if {@code orNan}. */
  public @Nullable Numbers below(Numbers other, boolean strictly, boolean orNan) {
    double bound = strictly ? Math.nextDown(other.high) : other.high;
    return meet(new Numbers(-INFINITY, bound, false, orNan, true, hint));
  }

  /** Those above, or at least, some member of {@code other}. */
  public @Nullable Numbers above(Numbers other, boolean strictly, boolean orNan) {
    double bound = strictly ? Math.nextUp(other.low) : other.low;
    return meet(new Numbers(bound, INFINITY, false, orNan, true, hint));
  }

  public Numbers negate() {
    return new Numbers(-high, -low, whole, nan, hasZero(), hint);
  }

  public Numbers add(Numbers other) {
    boolean cancels =
        (high == INFINITY && other.low == -INFINITY)
            || (low == -INFINITY && other.high == INFINITY);
    // A count that moves in small steps seldom leaves 32 bits; a sum of such counts often does.
    Hint least = isStep() || other.isStep() ? Hint.SMALL : Hint.WHOLE;
    return new Numbers(
        orElse(low + other.low, -INFINITY),
        orElse(high + other.high, INFINITY),
        whole && other.whole,
        nan || other.nan || cancels,
        negativeZero && other.negativeZero,
        hint.or(other.hint).or(least));
  }

  public Numbers multiply(Numbers other) {
    boolean bothWhole = whole && other.whole;
    boolean signedZero =
        bothWhole
            ? (hasZero() && other.isSigned())
                || (other.hasZero() && isSigned())
                || negativeZero
                || other.negativeZero
            : isSigned() || other.isSigned();
    return spanning(
        new double[] {low * other.low, low * other.high, high * other.low, high * other.high},
        bothWhole,
        nan || other.nan || (hasZero() && other.isInfinite()) || (other.hasZero() && isInfinite()),
        signedZero,
        hint.or(other.hint).or(Hint.WHOLE));
  }

  public Numbers square() {
    Numbers product = multiply(this);
    return new Numbers(Math.max(0, product.low), product.high, whole, nan, false, product.hint);
  }

  /** The quotients by the members of {@code other} that are not zero. */
  public Numbers divide(Numbers other) {
    // Halving a whole number is often meant to be exact.
    boolean mayBeExact =
        hint != Hint.FRACTION && other.whole && other.isConstant() && other.high <= 16;
    Hint quotient = mayBeExact ? Hint.UNKNOWN : Hint.FRACTION;
    if (other.hasZero() || other.isInfinite()) {
      return ANY.hinted(quotient);
    }
    return spanning(
        new double[] {low / other.low, low / other.high, high / other.low, high / other.high},
        false,
        nan || other.nan,
        isSigned() || other.isSigned(),
        quotient);
  }

  private static Numbers spanning(
      double[] corners, boolean whole, boolean nan, boolean negativeZero, Hint hint) {
    double low = INFINITY;
    double high = -INFINITY;
    for (double corner : corners) {
      low = Math.min(low, orElse(corner, 0));
      high = Math.max(high, orElse(corner, 0));
    }
    return new Numbers(low, high, whole, nan, negativeZero, hint);
  }

  private static double orElse(double n, double fallback) {
    return Double.isNaN(n) ? fallback : n;
  }

  private boolean isStep() {
    return low >= -1024 && high <= 1024;
  }

  private boolean isSigned() {
    return low < 0 || negativeZero;
  }

  private boolean isInfinite() {
    return low == -INFINITY || high == INFINITY;
  }

  @Override
  public String toString() {
    if (!isInteger()) {
      return "number";
    }
    return (low == -MAX_SAFE && high == MAX_SAFE)
        ? "int"
        : "int(" + (long) low + ".." + (long) high + ")";
  }
}
