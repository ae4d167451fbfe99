package codelang.codegen.type;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A set of values. Everything here is proved, except {@link #likely} and the numbers' hint, which
 * only steer guesses that are tested at run time.
 *
 * <p>Its objects are those of {@link #records} and, if it is <em>opaque</em>, any object at all. A
 * value from outside the program makes a type opaque but leaves its records in it, so that they
 * still say what is likely. Arrays are opaque in the same way.
 */
public final class Type {
  public static final Type NOTHING = of(0);
  public static final Type ANY = of(Kinds.ANY).unlikely();
  public static final Type NULL = of(Kinds.NULL);
  public static final Type NUMBER = of(Kinds.NUMBER);
  public static final Type BOOLEAN = of(Kinds.BOOLEAN);
  public static final Type CHARACTER = of(Kinds.CHAR);
  public static final Type STRING = of(Kinds.STRING);
  public static final Type ABSENT = of(Kinds.ABSENT);
  private static final Type TRUE = of(Kinds.TRUE);
  private static final Type FALSE = of(Kinds.FALSE);

  /** The null of an index out of range or a missing field, which programs seldom mean to meet. */
  public static final Type MISSING = NULL.unlikely();

  /** Any value, or none yet. */
  public static final Type UNKNOWN = ANY.join(ABSENT);

  /** Any value, without casting doubt on a hint that it is joined with. */
  private static final Type ANY_LIKE_OTHERS =
      ANY.withNumbers(Numbers.ANY.hinted(Numbers.Hint.SMALL));

  private final int kinds;
  private final int likely;
  private final Numbers numbers;
  private final Texts texts;
  private final ArrayType arrays;
  private final List<RecordType> records;
  private final boolean opaque;

  private Type(
      int kinds,
      int likely,
      Numbers numbers,
      Texts texts,
      ArrayType arrays,
      List<RecordType> records,
      boolean opaque) {
    int empty =
        (records.isEmpty() && !opaque ? Kinds.OBJECT : 0) | (texts.isEmpty() ? Kinds.STRING : 0);
    this.kinds = kinds & ~empty;
    this.likely = likely & Kinds.whole(this.kinds);
    this.numbers = numbers;
    this.texts = texts;
    this.arrays = arrays;
    this.records = (kinds & Kinds.OBJECT) == 0 ? List.of() : records;
    this.opaque = opaque && (kinds & Kinds.OBJECT) != 0;
  }

  /** Every value of these kinds. */
  public static Type of(int kinds) {
    return new Type(
        kinds, Kinds.whole(kinds), Numbers.ANY, Texts.ANY, ArrayType.ANY, List.of(), true);
  }

  public static Type of(Numbers numbers) {
    return new Type(
        Kinds.NUMBER, Kinds.NUMBER, numbers, Texts.ANY, ArrayType.ANY, List.of(), false);
  }

  public static Type of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  /** One String, which is held as a value of this kind. */
  public static Type of(String text, int kind) {
    return new Type(
        kind, Kinds.STRING, Numbers.ANY, Texts.of(text), ArrayType.ANY, List.of(), false);
  }

  public static Type of(ArrayType arrays) {
    return new Type(Kinds.ARRAY, Kinds.ARRAY, Numbers.ANY, Texts.ANY, arrays, List.of(), false);
  }

  public static Type of(RecordType record) {
    return new Type(
        Kinds.OBJECT, Kinds.OBJECT, Numbers.ANY, Texts.ANY, ArrayType.ANY, List.of(record), false);
  }

  public int kinds() {
    return kinds;
  }

  /** The whole kinds that the program gives some reason to expect; none for outside data. */
  public int likely() {
    return likely;
  }

  public Numbers numbers() {
    return numbers;
  }

  public Texts texts() {
    return texts;
  }

  public ArrayType arrays() {
    return arrays;
  }

  public List<RecordType> records() {
    return records;
  }

  /** Whether it has objects of which nothing is known. */
  public boolean isOpaque() {
    return opaque;
  }

  public boolean isNothing() {
    return kinds == 0;
  }

  public boolean mayBe(int someKinds) {
    return (kinds & someKinds) != 0;
  }

  /** Whether it has values, and only of these kinds. */
  public boolean isOnly(int someKinds) {
    return kinds != 0 && (kinds & ~someKinds) == 0;
  }

  public boolean isInteger() {
    return kinds == Kinds.NUMBER && numbers.isInteger();
  }

  /** Whether every value is an Array that has an element at each index of another type. */
  public boolean hasElementsAt(Type index) {
    return kinds == Kinds.ARRAY
        && index.isInteger()
        && index.numbers.low() >= 0
        && index.numbers.high() < arrays.lengths().low();
  }

  /** Whether every value is an Object that has each key of another type. */
  public boolean hasFieldsAt(Type key) {
    List<String> keys = key.isOnly(Kinds.STRING) ? key.texts.known() : null;
    if (keys == null || kinds != Kinds.OBJECT || opaque) {
      return false;
    }
    for (RecordType record : records) {
      if (!record.shape().keys().containsAll(keys)) {
        return false;
      }
    }
    return true;
  }

  /** Whether each of its objects, if it has any, has the compiled shape of one of its records. */
  public boolean isClosed() {
    for (int i = 0; i < records.size(); i++) {
      if (records.get(i).isOpen()) {
        return false;
      }
    }
    return !opaque;
  }

  /** Whether every value is an object of a compiled shape. */
  public boolean isOnlyRecords() {
    return kinds == Kinds.OBJECT && isClosed();
  }

  /** Whether a value may be, or have within it, a NaN. Any other is equal to itself. */
  public boolean mayHoldNan() {
    return mayHoldNan(new HashSet<>());
  }

  private boolean mayHoldNan(Set<Type> seen) {
    if (!seen.add(this)) {
      return false;
    }
    if (!isClosed()
        || (mayBe(Kinds.NUMBER) && numbers.nan())
        || (mayBe(Kinds.ARRAY)
            && (arrays.isOpaque() || arrays.elements().type().mayHoldNan(seen)))) {
      return true;
    }
    return records.stream()
        .flatMap(record -> record.slots().stream())
        .anyMatch(slot -> slot.type().mayHoldNan(seen));
  }

  /** The shape that every value has, if there is one. */
  public @Nullable Shape onlyShape() {
    return records.size() == 1 && isOnlyRecords() ? records.get(0).shape() : null;
  }

  /**
   * The record that its objects are of unless they are Exceptions, if there is one and it is
   * closed.
   */
  public @Nullable RecordType likelyRecord() {
    RecordType usual = null;
    for (RecordType record : records) {
      if (!record.isException() && usual != null) {
        return null;
      }
      usual = record.isException() ? usual : record;
    }
    return isClosed() ? usual : null;
  }

  /** Whether it has the Exceptions of failures, which the program may just have left untested. */
  public boolean mayBeException() {
    return records.stream().anyMatch(RecordType::isException);
  }

  /** The slot that all of its objects have a key in, or -1. */
  public int slotOf(String key) {
    int slot = opaque || records.isEmpty() ? -1 : records.get(0).shape().slot(key);
    for (int i = 1; i < records.size() && slot >= 0; i++) {
      slot = records.get(i).shape().slot(key) == slot ? slot : -1;
    }
    return slot;
  }

  /** The plain layout that is likely to hold the elements of its arrays, if anything is known. */
  public Layout.Plain expectedLayout() {
    Cell elements = arrays.elements();
    if (!mayBe(Kinds.ARRAY) || (arrays.isOpaque() && elements.type().likely() == 0)) {
      return Layout.Plain.NONE;
    }
    if (elements.holdsBytes()) {
      return Layout.BYTE.holds(elements.type()) ? Layout.Plain.BYTE : Layout.Plain.NONE;
    }
    return Layout.expectedFor(elements.type());
  }

  public Type only(int someKinds) {
    return (kinds & ~someKinds) == 0
        ? this
        : new Type(kinds & someKinds, likely, numbers, texts, arrays, records, opaque);
  }

  public Type without(int someKinds) {
    return only(~someKinds);
  }

  /** Its numbers that are also in {@code range}. */
  public Type within(Numbers range) {
    return mayBe(Kinds.NUMBER) ? only(Kinds.NUMBER).withNumbers(numbers.meet(range)) : NOTHING;
  }

  /** The same with other numbers, or with none. */
  public Type withNumbers(@Nullable Numbers others) {
    return others == null
        ? without(Kinds.NUMBER)
        : new Type(kinds, likely, others, texts, arrays, records, opaque);
  }

  public Type withTexts(Texts others) {
    return others == texts
        ? this
        : new Type(kinds, likely, numbers, others, arrays, records, opaque);
  }

  public Type withLayout(Layout layout) {
    return withArrays(arrays.withLayout(layout));
  }

  public Type withArrays(ArrayType others) {
    return new Type(kinds, likely, numbers, texts, others, records, opaque);
  }

  /** The same without the records that are not accepted. */
  public Type withRecords(Predicate<RecordType> accepted) {
    var kept = new ArrayList<RecordType>(records.size());
    for (RecordType record : records) {
      if (accepted.test(record)) {
        kept.add(record);
      }
    }
    return kept.size() == records.size()
        ? this
        : new Type(kinds, likely, numbers, texts, arrays, kept, opaque);
  }

  /** Its objects that have a compiled shape. */
  public Type ofShape(Shape shape) {
    var kept = new ArrayList<RecordType>(1);
    for (RecordType record : records) {
      if (record.mayHave(shape)) {
        kept.add(record.shape().equals(shape) ? record.withoutExtras() : record);
      }
    }
    return new Type(kinds & Kinds.OBJECT, likely, numbers, texts, arrays, kept, opaque);
  }

  public Type withLikely(int someKinds) {
    return (someKinds & Kinds.whole(kinds)) == likely
        ? this
        : new Type(kinds, someKinds, numbers, texts, arrays, records, opaque);
  }

  public Type unlikely() {
    return withLikely(0);
  }

  /** The same, or any other value, which is not likely. */
  public Type orUnknown() {
    return join(mayBe(Kinds.NUMBER) ? ANY_LIKE_OTHERS : ANY);
  }

  /** The union; this very object if that adds nothing. It unifies the cells of like containers. */
  @SuppressWarnings("ReferenceEquality") // Its parts' joins say "nothing new" that way too.
  public Type join(Type other) {
    if (other == this || other.isNothing()) {
      return this;
    }
    if (isNothing()) {
      return other;
    }
    Numbers allNumbers = numbers;
    if (other.mayBe(Kinds.NUMBER)) {
      allNumbers = mayBe(Kinds.NUMBER) ? numbers.join(other.numbers) : other.numbers;
    }
    Texts allTexts = texts;
    if (other.mayBe(Kinds.STRING)) {
      allTexts = mayBe(Kinds.STRING) ? texts.join(other.texts) : other.texts;
    }
    ArrayType allArrays = arrays;
    if (other.mayBe(Kinds.ARRAY)) {
      allArrays = mayBe(Kinds.ARRAY) ? arrays.join(other.arrays) : other.arrays;
    }
    List<RecordType> allRecords = RecordSets.join(records, other.records);
    int allKinds = kinds | other.kinds;
    int allLikely = likely | other.likely;
    boolean same =
        allKinds == kinds
            && allLikely == likely
            && allNumbers == numbers
            && allTexts == texts
            && allArrays == arrays
            && allRecords == records
            && (opaque || !other.opaque);
    return same
        ? this
        : new Type(
            allKinds,
            allLikely,
            allNumbers,
            allTexts,
            allArrays,
            allRecords,
            opaque || other.opaque);
  }

  /** The same with any bound that has grown since {@code before} moved to a threshold. */
  public Type widenedFrom(Type before) {
    Type widened = before.mayBe(Kinds.ARRAY) ? withArrays(arrays.widenedFrom(before.arrays)) : this;
    return before.mayBe(Kinds.NUMBER)
        ? widened.withNumbers(numbers.widenedFrom(before.numbers))
        : widened;
  }

  /** For people. It shows one level of elements, since types may be recursive. */
  @Override
  public String toString() {
    return describe(true);
  }

  private String describe(boolean deep) {
    if ((kinds & Kinds.ANY) == Kinds.ANY && opaque) {
      return likely == 0 || !deep
          ? "dynamic"
          : "dynamic, likely " + only(likely).describeKinds(true);
    }
    return describeKinds(deep);
  }

  private String describeKinds(boolean deep) {
    var parts = new StringJoiner(" | ").setEmptyValue("nothing");
    if (mayBe(Kinds.NUMBER)) {
      parts.add(numbers.toString());
    }
    if (mayBe(Kinds.BOOLEAN)) {
      parts.add("boolean");
    }
    if (mayBe(Kinds.STRING)) {
      parts.add(mayBe(Kinds.TEXT) ? "string" : mayBe(Kinds.LITERAL) ? "literal" : "character");
    }
    if (mayBe(Kinds.ARRAY)) {
      parts.add(deep ? "[" + arrays.element().describe(false) + "]" : "array");
    }
    records.forEach(record -> parts.add(record.toString()));
    if (opaque) {
      parts.add("object");
    }
    if (mayBe(Kinds.NULL)) {
      parts.add("null");
    }
    if (mayBe(Kinds.ABSENT)) {
      parts.add("absent");
    }
    return parts.toString();
  }
}
