package codelang.codegen.ir;

import static codelang.codegen.ir.Effect.ACTS;
import static codelang.codegen.ir.Effect.ACTS_OR_EXITS;
import static codelang.codegen.ir.Effect.ACTS_OR_FAILS;
import static codelang.codegen.ir.Effect.CONTROLS;
import static codelang.codegen.ir.Effect.FAILS;
import static codelang.codegen.ir.Effect.GUESSES;
import static codelang.codegen.ir.Effect.PURE;
import static codelang.codegen.ir.Effect.READS;
import static codelang.codegen.ir.Effect.REFUSES;
import static codelang.codegen.ir.Trait.INSPECTS;
import static codelang.codegen.ir.Trait.KEEPS_LENGTH;
import static codelang.codegen.ir.Trait.MOVABLE;
import static codelang.codegen.ir.Trait.PROJECTS;
import static codelang.codegen.ir.Trait.SINKS;
import static codelang.codegen.ir.Trait.UNSHARED;
import static codelang.codegen.ir.Trait.UPDATES;

import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;

/**
 * The table of operations. The verifier checks every instruction against its row, and passes ask
 * the row instead of listing operations.
 *
 * <p>A row starts with a {@link Form}: the operands, an arrow and the results. An operand marked
 * {@code !} is consumed, and any other is borrowed. Then come the class of the attribute, if there
 * is one, the {@link Effect}, and any {@link Trait}s.
 *
 * <p>Unless it says otherwise an operation takes values of any kind and means what the language
 * says. One that can go wrong has an <em>exit</em>, a second edge on which its results do not
 * exist. Without one it is known to succeed.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a row after its constructor.
public enum Op {
  COPY("value -> same", PURE),

  // Arithmetic and comparison.
  ADD("a! b -> sum", may(Mark.class), FAILS, UPDATES, MOVABLE),
  SUBTRACT("a b -> number", FAILS, MOVABLE),
  MULTIPLY("a b -> number", FAILS, MOVABLE),
  DIVIDE("a b -> number", FAILS, MOVABLE),
  NEGATE("a -> number", FAILS, MOVABLE),
  LESS("a b -> boolean", FAILS),
  GREATER("a b -> boolean", FAILS),
  AT_MOST("a b -> boolean", FAILS),
  AT_LEAST("a b -> boolean", FAILS),
  EQUAL("a b -> boolean", PURE, INSPECTS),
  NOT("truth -> boolean", PURE),
  /** Exits exactly when the bundled particle would answer an Exception. */
  MATH("arguments... -> value", needs(MathFunction.class), REFUSES, MOVABLE),
  /** One of two integers, or of two literal Strings, without a branch. */
  SELECT("truth ifTrue ifFalse -> either", PURE),

  // Tests.
  /** The attribute is a set of {@link Kinds}. */
  IS_KIND("value -> boolean", needs(Integer.class), PURE, INSPECTS),
  IS_CLASS("value -> boolean", needs(String.class), PURE, INSPECTS),
  IS_SHAPE("value -> boolean", needs(Shape.class), PURE, INSPECTS),
  IS_IN("value -> boolean", needs(Label.class), PURE, INSPECTS),
  /** Fails unless the value passes. The check says how many details go into its report. */
  EXPECT("value details... ->", needs(Check.class), FAILS, INSPECTS),

  // Making containers.
  MAKE_ARRAY("elements!... -> array", needs(Layout.class), PURE, UNSHARED, SINKS),
  MAKE_RECORD("slots!... -> record", needs(Shape.class), PURE, UNSHARED, SINKS),
  MAKE_OBJECT("keysAndValues!... -> object", PURE, SINKS),
  /** How many whole numbers there are from the start up to the end. */
  RANGE_SIZE("start end -> size", REFUSES, MOVABLE),
  /** So many whole numbers, from the start on. */
  COUNT("start size -> array", needs(Layout.class), PURE, UNSHARED, SINKS),
  CODE_POINTS("string -> array", needs(Layout.class), PURE, UNSHARED, INSPECTS),
  KEYS("object -> array", PURE, UNSHARED, INSPECTS),
  FILL("item count -> array", needs(Layout.class), REFUSES, UNSHARED),
  /** The same array, in that layout if its elements fit. */
  WIDEN("array! -> array", needs(Layout.class), PURE, UPDATES),

  // Reading parts.
  /** {@code object.key}, where the key is a constant. */
  FIELD("object key -> part", may(Loan.class), FAILS, PROJECTS, MOVABLE),
  INDEX("container key -> part", FAILS, PROJECTS, MOVABLE),
  LENGTH("container -> number", FAILS, INSPECTS, MOVABLE),
  /** These two take a position that the container has. */
  KEY_AT("container position -> key", PURE, PROJECTS),
  VALUE_AT("container position -> part", PURE, PROJECTS),
  /** {@code whole[start, end)}, where the bounds are Numbers. */
  SLICE("whole start end -> slice", may(Mark.class), FAILS, SINKS),
  /** Whether a {@link #SLICE} of a String equals the value. */
  EQUALS_SLICE("string start end value -> boolean", PURE),
  /**
   * Whether a String starts with a constant that is not empty, or with true for the attribute ends
   * with it.
   */
  HAS_AFFIX("string affix -> boolean", needs(Boolean.class), PURE, INSPECTS),
  /** Whether an {@link #INDEX} into an Array, by a Number, gives this Number. */
  EQUALS_ELEMENT("array index number -> boolean", PURE, INSPECTS),
  /** -1, 0 or 1, as the first String comes before the second, equals it or comes after. */
  COMPARE("a b -> order", PURE, INSPECTS),
  CODE_POINT("character -> integer", PURE),
  /** Where an Array first has such an element, or a String such text; or -1. */
  POSITION_OF("whole part -> position", PURE, INSPECTS),
  CLAMP("number low high -> integer", PURE),
  /** Where an index into a slice falls in the whole, or else -1. */
  OFFSET("index start size -> position", PURE),

  // Updates, which work in place when nothing else holds their first operand.
  /** A {@link #SLICE} that is the last use of its operand. */
  CUT("whole! start end -> slice", FAILS, UPDATES),
  /** The text of each operand, joined. */
  JOIN("first! rest... -> string", FAILS, UPDATES),
  PUSH("array! element! -> array", FAILS, UPDATES),
  /**
   * {@code whole[0, start) + middle + whole[end, length)}, where the whole is a String or an Array.
   */
  SPLICE("whole! start end middle -> whole", FAILS, UPDATES),
  /** A {@link #SPLICE} of an Array whose middle is one element. */
  SPLICE_ELEMENT("array! start end element! -> array", may(Mark.class), FAILS, UPDATES),
  /** A step of a part assignment's path other than the last. */
  REACH("container key -> part", FAILS, PROJECTS),
  /**
   * These three fail as {@link #SPLICE}, {@link #SET} and {@link #ADD} would, and do nothing else.
   */
  CHECK_SPLICE("whole start end middle ->", FAILS, INSPECTS),
  CHECK_SET("container key ->", FAILS, INSPECTS),
  CHECK_ADD("a b ->", FAILS, INSPECTS),
  /** Moves a part out. A {@link #SET} of the same key then <em>closes</em> the container. */
  OPEN(
      "container! key -> container part",
      may(Sharing.class),
      PURE,
      UPDATES,
      UNSHARED,
      KEEPS_LENGTH),
  SET(
      "container! key value! -> container",
      may(Sharing.class),
      FAILS,
      UPDATES,
      UNSHARED,
      KEEPS_LENGTH,
      SINKS),
  /** Gives any later entries of these keys the values of the first, as a merge does. */
  SET_REPEATS("object! keys... -> object", PURE, UPDATES),
  /** The Object without the entries of a key, which is a String. */
  DELETE("object! key -> object", PURE, UPDATES),
  /** Lets go of a part that will not be read again, if that is cheap. */
  FORGET("container! key -> container", PURE, UPDATES, KEEPS_LENGTH),

  // Arrays that hold their records inline. The fields are known to fit.
  FIELD_AT("array index -> field", needs(Packing.Field.class), PURE, INSPECTS),
  SET_FIELDS(
      "array! index fields... -> array",
      needs(Packing.class),
      PURE,
      UPDATES,
      UNSHARED,
      KEEPS_LENGTH),
  PUSH_FIELDS("array! fields... -> array", needs(Packing.class), FAILS, UPDATES),

  // Accesses whose addressing is an instruction of its own, so that several can share it.
  /** The position of a key, or -1. The next four are their namesakes, given that. */
  FIND("object key -> position", PURE, INSPECTS),
  INDEX_FOUND("object key position -> part", PURE, PROJECTS),
  REACH_FOUND("object key position -> part", FAILS, PROJECTS),
  OPEN_FOUND("object! key position -> object part", PURE, UPDATES, UNSHARED),
  SET_FOUND("object! key value! position -> object", FAILS, UPDATES, UNSHARED),
  /** Where the elements are. The next two are {@link #VALUE_AT} and {@link #FIELD_AT}. */
  ADDRESS("array -> address", PURE, INSPECTS),
  VALUE_VIA("array index address -> part", PURE, PROJECTS),
  FIELD_VIA("array index address -> field", needs(Packing.Field.class), PURE, INSPECTS),
  /** Says which characters can be read directly, and how. */
  DIRECT_LENGTH("string -> access", PURE),
  DIRECT_ADDRESS("string access -> address", PURE),
  /**
   * A character, or null. The attribute, which only narrows the type, says whether the index is in
   * range.
   */
  CHARACTER_VIA("string index access address -> character", needs(Boolean.class), PURE),

  // Speculation.
  /** Never exits. Its exit leads to the same point in the generic copy, for guesses to share. */
  ANCHOR("->", may(Mark.class), ACTS_OR_EXITS),
  GUARD("value -> same", needs(Guess.class), GUESSES, MOVABLE, KEEPS_LENGTH),
  IN_BOUNDS("index length -> index", GUESSES, MOVABLE),
  /**
   * Exits unless every count from the start to the limit, plus the offsets, is within the length.
   * The attribute says whether the limit is included.
   */
  SPANS("start limit length offsets... ->", needs(Boolean.class), GUESSES),
  /** The array, unshared if there is any such count. */
  UNSHARE("array! start limit -> array", needs(Boolean.class), PURE, UPDATES),
  /** These four take integers, and exit unless the result in doubles is a safe integer. */
  INT_ADD("a b -> integer", GUESSES, MOVABLE),
  INT_SUBTRACT("a b -> integer", GUESSES, MOVABLE),
  INT_MULTIPLY("a b -> integer", may(Mark.class), GUESSES, MOVABLE),
  INT_DIVIDE("a b -> integer", GUESSES, MOVABLE),
  INT_FLOOR("real -> integer", GUESSES, MOVABLE),

  // Globals.
  LOAD("-> value", needs(Global.class), READS),
  STORE("value! ->", needs(Global.class), ACTS),
  /** Moves the value out of the variable, which nothing may see until it is put back. */
  TAKE("-> value", needs(Global.class), ACTS),
  PUT("value! ->", needs(Global.class), ACTS),

  // Calls.
  /** Exits if the callee escapes. It consumes the arguments that the callee owns. */
  CALL("arguments... -> results...", needs(Function.class), ACTS_OR_EXITS),
  /** Gives the fields of a bundled particle's answer, or exits with its Exception. */
  NATIVE("fields... -> fields...", needs(Native.class), ACTS_OR_EXITS),
  SERVICE("arguments... -> results...", needs(Service.class), ACTS_OR_FAILS),
  /** Takes the answer that the last exit left pending. After a call it names the callee. */
  CAUGHT("-> answer", may(Function.class), ACTS),
  /** Calls a function of the runtime with its site, for a report. The program sees no change. */
  NOTE("values... ->", needs(String.class), ACTS),
  /** Gives a debugger a variable's value, or with no operand takes it back. */
  SHOW("value... ->", needs(Shown.class), ACTS),

  /** These two count one more, or one fewer, unfinished invocation of a class's handler. */
  ENTER("->", needs(String.class), ACTS_OR_FAILS),
  LEAVE("->", needs(String.class), ACTS),
  /** Whether a value is the address of an open link to the bundled module with this symbol. */
  IS_LINK_TO("value -> boolean", needs(String.class), READS, INSPECTS),
  /** Whether any push may be waiting to be delivered. */
  HAS_PUSHES("-> boolean", READS),
  /** Whether there is enough C stack left to go deeper. */
  HAS_STACK("-> boolean", READS),

  RETAIN("value ->", ACTS),
  RELEASE("value ->", ACTS, INSPECTS),

  JUMP("->", CONTROLS),
  /** Takes the first edge if true. The attribute is what it usually is. */
  BRANCH("truth ->", may(Boolean.class), CONTROLS),
  /** Has an edge for each class, and a last one for all others. */
  DISPATCH("particle ->", needs(Cases.class), CONTROLS, INSPECTS),
  RETURN("results!... ->", CONTROLS),
  /** Leaves the function by its caller's exit, with the answer pending. */
  ESCAPE("answer! ->", CONTROLS),
  UNREACHABLE("->", CONTROLS);

  /** The class of an operation's attribute, and whether every instruction has one. */
  public record Attribute(Class<?> type, boolean isRequired) {}

  private final Form form;
  private final Attribute attribute;
  private final Effect effect;
  private final EnumSet<Trait> traits = EnumSet.noneOf(Trait.class);

  Op(String form, Effect effect, Trait... traits) {
    this(form, may(Void.class), effect, traits);
  }

  Op(String form, Attribute attribute, Effect effect, Trait... traits) {
    this.form = Form.parse(form);
    this.attribute = attribute;
    this.effect = effect;
    Collections.addAll(this.traits, traits);
  }

  private static Attribute needs(Class<?> type) {
    return new Attribute(type, true);
  }

  private static Attribute may(Class<?> type) {
    return new Attribute(type, false);
  }

  public Form form() {
    return form;
  }

  public Attribute attribute() {
    return attribute;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether its results, and whether it exits, depend on its operands alone. */
  public boolean isPure() {
    return effect != READS && !hasEffect();
  }

  public boolean hasEffect() {
    return effect == ACTS || effect == ACTS_OR_EXITS || effect == ACTS_OR_FAILS || isControl();
  }

  public boolean mayHaveExit() {
    return fails() || isGuess() || effect == REFUSES || effect == ACTS_OR_EXITS;
  }

  /** Whether its exit is a failure at the instruction's site. */
  public boolean fails() {
    return effect == FAILS || effect == ACTS_OR_FAILS;
  }

  public boolean isGuess() {
    return effect == GUESSES;
  }

  public boolean isControl() {
    return effect == CONTROLS;
  }

  public boolean isProjection() {
    return has(PROJECTS);
  }

  public boolean isUpdate() {
    return has(UPDATES);
  }

  public boolean isOrdering() {
    return this == LESS || this == GREATER || this == AT_MOST || this == AT_LEAST;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
