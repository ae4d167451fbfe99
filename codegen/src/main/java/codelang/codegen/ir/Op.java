package codelang.codegen.ir;

import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;

/**
 * What an instruction does. Unless it says otherwise an operation takes values of any kind and
 * means what the language says; the emitter picks cheaper C where the operands' types allow.
 *
 * <p>An operation that can go wrong has an <em>exit</em>, a second edge on which its results do not
 * exist. Without one it is known to succeed. Attributes are named in brackets.
 */
public enum Op {
  COPY(Effect.NONE),

  ADD(Effect.FAILS),
  SUBTRACT(Effect.FAILS),
  MULTIPLY(Effect.FAILS),
  DIVIDE(Effect.FAILS),
  NEGATE(Effect.FAILS),
  LESS(Effect.FAILS),
  GREATER(Effect.FAILS),
  AT_MOST(Effect.FAILS),
  AT_LEAST(Effect.FAILS),
  EQUAL(Effect.NONE),
  /** Of a Boolean. */
  NOT(Effect.NONE),
  /** [MathFunction] Exits exactly when the bundled particle would answer an Exception. */
  MATH(Effect.NONE),

  /** [Integer, a set of kinds] */
  IS_KIND(Effect.NONE),
  /** [String] */
  IS_CLASS(Effect.NONE),
  /** [Shape] Whether the operand has that compiled shape. */
  IS_SHAPE(Effect.NONE),
  /** [Label] */
  IS_IN(Effect.NONE),
  /** [Check] Fails unless the first operand passes. Any others go into the report. */
  EXPECT(Effect.FAILS),

  /** [Layout] */
  MAKE_ARRAY(Effect.NONE),
  /** [Shape] One operand for each slot. */
  MAKE_RECORD(Effect.NONE),
  /** Keys and values in turn. */
  MAKE_OBJECT(Effect.NONE),
  /** [Layout] The whole numbers from 0 up to the operand. It exits like {@link #MATH}. */
  COUNT_TO(Effect.NONE),
  /** [Layout] item, count. It exits like {@link #MATH}. */
  FILL(Effect.NONE),
  /** [Layout] The same array, in that layout if its elements fit. */
  WIDEN(Effect.NONE),

  /** [Loan, or none] container, key: {@code container.key}, where the key is a constant. */
  FIELD(Effect.FAILS),
  INDEX(Effect.FAILS),
  LENGTH(Effect.FAILS),
  /** operand, start, end: {@code operand[start, end)}, where the bounds are Numbers. */
  SLICE(Effect.FAILS),
  /** A {@link #SLICE} that consumes its operand. */
  CUT(Effect.FAILS),
  /** container, position: a key or a value of an Array or Object, which has that position. */
  KEY_AT(Effect.NONE),
  VALUE_AT(Effect.NONE),

  /** The text of each operand, joined. */
  JOIN(Effect.FAILS),
  /** array, element. */
  PUSH(Effect.FAILS),
  /** v, a, b, middle: {@code v[0, a) + middle + v[b, length)}, on Strings or on Arrays. */
  SPLICE(Effect.FAILS),

  /** The rest of this group work on integers. n, low, high. */
  CLAMP(Effect.NONE),
  /** truth, a, b: the constant a if it is true, or else the constant b, without a branch. */
  SELECT(Effect.NONE),
  /** index, start, size: where an index into a slice falls in the whole, or else -1. */
  OFFSET(Effect.NONE),
  /** string, start, end, value: whether that slice, which is in range, equals the value. */
  EQUALS_SLICE(Effect.NONE),
  /**
   * object, key: the key's position, or -1. An {@link #INDEX}, {@link #OPEN} or {@link #SET} may be
   * given that as one more operand.
   */
  FIND(Effect.NONE),
  /**
   * Of a String: an integer that says which characters can be read directly, and how; and, given
   * that too, their address. An {@link #INDEX} or {@link #VALUE_AT} of that String may be given
   * both as two more operands.
   */
  DIRECT_LENGTH(Effect.NONE),
  DIRECT_ADDRESS(Effect.NONE),

  /**
   * Of an Array: the address of its elements, which a {@link #VALUE_AT} or {@link #FIELD_AT} may be
   * given as one more operand.
   */
  ADDRESS(Effect.NONE),

  /** container, key: a step of a part assignment's path other than the last. */
  REACH(Effect.FAILS),
  /** Fail as {@link #SET} and {@link #ADD} would, and do nothing else. */
  CHECK_SET(Effect.FAILS),
  CHECK_ADD(Effect.FAILS),
  /** [Sharing] container, key: gives the container with that part moved out, and the part. */
  OPEN(Effect.NONE),
  /** [Sharing] container, key, value: gives the new container. */
  SET(Effect.FAILS),
  /** [Packing.Field] array, index: that field of an element of an array which is so packed. */
  FIELD_AT(Effect.NONE),
  /** [Packing] Likewise {@link #SET} and {@link #PUSH}, given the element's fields, which fit. */
  SET_FIELDS(Effect.NONE),
  PUSH_FIELDS(Effect.FAILS),
  /** container, key: gives the container, possibly with a hole for that part. */
  FORGET(Effect.NONE),

  /** Never exits. Its exit leads to the same point in the generic copy, for guesses to share. */
  ANCHOR(Effect.OBSERVABLE),
  /** [Guess] Gives its operand, or exits if that is not as guessed. */
  GUARD(Effect.GUESSES),
  /** index, length, both integers: gives the index, or exits unless it is within the length. */
  IN_BOUNDS(Effect.GUESSES),
  /**
   * [Boolean, whether the limit is included] start, limit, length, offsets: exits unless every
   * count from start to the limit, plus the offsets, is within the length.
   */
  SPANS(Effect.GUESSES),
  /** [the same] array, start, limit: the array, unshared if there is any such count. */
  UNSHARE(Effect.NONE),
  /** Arithmetic on integers, which exits if the result in doubles would not be a safe integer. */
  INT_ADD(Effect.GUESSES),
  INT_SUBTRACT(Effect.GUESSES),
  INT_MULTIPLY(Effect.GUESSES),
  INT_DIVIDE(Effect.GUESSES),
  /** Of any Number. */
  INT_FLOOR(Effect.GUESSES),

  /** [Global] */
  LOAD(Effect.READS),
  STORE(Effect.OBSERVABLE),
  /** [Global] Moves the value out of the variable, which nothing may see until it is put back. */
  TAKE(Effect.OBSERVABLE),
  PUT(Effect.OBSERVABLE),

  /** [Function] Exits if the callee escapes. */
  CALL(Effect.OBSERVABLE),
  /** [Native] Gives the fields of a bundled particle's answer, or exits with its Exception. */
  NATIVE(Effect.OBSERVABLE),
  /** [Service] */
  SERVICE(Effect.FAILS_OBSERVABLY),
  /** [Function, after a call] Takes the answer that the last exit left pending. */
  CAUGHT(Effect.OBSERVABLE),
  /** Warns if its operand, an answer that nobody takes, is a failure. */
  DROPPED(Effect.OBSERVABLE),
  /** [String, a class] Count one more, or one fewer, unfinished invocation of that handler. */
  ENTER(Effect.FAILS_OBSERVABLY),
  LEAVE(Effect.OBSERVABLE),
  /** Whether there is enough C stack left to go deeper. */
  HAS_STACK(Effect.READS),

  RETAIN(Effect.OBSERVABLE),
  RELEASE(Effect.OBSERVABLE),

  JUMP(Effect.OBSERVABLE),
  /** [Boolean, what it usually is, or none] On a Boolean: the first edge if it is true. */
  BRANCH(Effect.OBSERVABLE),
  /** [Cases] On a particle: an edge for each class, and a last one for all others. */
  DISPATCH(Effect.OBSERVABLE),
  RETURN(Effect.OBSERVABLE),
  /** Leaves the function by its caller's exit, with the operand pending. */
  ESCAPE(Effect.OBSERVABLE),
  UNREACHABLE(Effect.OBSERVABLE);

  /** The attribute of an {@link #INT_MULTIPLY} whose users cannot tell -0 from 0. */
  public static final String ANY_ZERO = "any zero";

  private enum Effect {
    NONE,
    /** None, but its exit is one of the language's failures. */
    FAILS,
    /** None, and its exit leads to code that does the same thing more slowly. */
    GUESSES,
    /** None, but its result depends on more than its operands. */
    READS,
    OBSERVABLE,
    FAILS_OBSERVABLY
  }

  private final Effect effect;

  Op(Effect effect) {
    this.effect = effect;
  }

  /** Whether its results, and whether it exits, depend on its operands alone. */
  public boolean isPure() {
    return effect == Effect.NONE || effect == Effect.FAILS || effect == Effect.GUESSES;
  }

  public boolean hasEffect() {
    return effect == Effect.OBSERVABLE || effect == Effect.FAILS_OBSERVABLY;
  }

  /** Whether its exit is a failure at the instruction's site. */
  public boolean fails() {
    return effect == Effect.FAILS || effect == Effect.FAILS_OBSERVABLY;
  }

  public boolean isGuess() {
    return effect == Effect.GUESSES;
  }

  /** Whether it only passes control on. */
  public boolean isControl() {
    return compareTo(JUMP) >= 0;
  }

  /** Whether its result is a part of its first operand, and so lives as long as that does. */
  public boolean isProjection() {
    return switch (this) {
      case FIELD, INDEX, KEY_AT, VALUE_AT, REACH -> true;
      default -> false;
    };
  }

  /** Whether it changes its first operand in place when nothing else holds that. */
  public boolean isUpdate() {
    return switch (this) {
      case ADD,
          JOIN,
          PUSH,
          SPLICE,
          UNSHARE,
          CUT,
          OPEN,
          SET,
          SET_FIELDS,
          PUSH_FIELDS,
          FORGET,
          WIDEN ->
          true;
      default -> false;
    };
  }

  /** What its first result is whatever its operands are, which holds without any inference. */
  public Type evidentType() {
    return switch (this) {
      case LESS, GREATER, AT_MOST, AT_LEAST, EQUAL, NOT, IS_KIND, IS_CLASS, IS_SHAPE, IS_IN ->
          Type.BOOLEAN;
      case SUBTRACT, MULTIPLY, DIVIDE, NEGATE, LENGTH -> Type.NUMBER;
      default -> Type.ANY;
    };
  }

  /** The counts for which a {@link #COUNT_TO} or a {@link #FILL} succeeds. */
  public Numbers countDomain() {
    double least = this == FILL ? 0 : -Numbers.MAX_SAFE;
    return new Numbers(least, Numbers.LENGTH.high(), true, false, true, Numbers.Hint.WHOLE);
  }

  public boolean isOrdering() {
    return this == LESS || this == GREATER || this == AT_MOST || this == AT_LEAST;
  }
}
