package codelang.codegen.type;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A set of values. Everything here is proved, except {@link #likely} and the numbers' hint, which
 * only steer guesses that are tested at run time.
 *
 * <p>Its objects are those of {@link #records}, and, if it has {@link #entries}, objects of any
 * shape whose values are in that cell.
 */
public final class Type {
  /** With more shapes than this, a type gives up on telling them apart. */
  private static final int MOST_SHAPES = 48;

  public static final Type NOTHING = of(0);
  public static final Type ANY = of(Kinds.ANY).unlikely();
  public static final Type NULL = of(Kinds.NULL);
  public static final Type NUMBER = of(Kinds.NUMBER);
  public static final Type BOOLEAN = of(Kinds.BOOLEAN);
  public static final Type CHARACTER = of(Kinds.CHAR);
  public static final Type LITERAL = of(Kinds.LITERAL);
  public static final Type TEXT = of(Kinds.TEXT);
  private static final Type TRUE = of(Kinds.TRUE);
  private static final Type FALSE = of(Kinds.FALSE);
  public static final Type STRING = of(Kinds.STRING);

  /** The null of an index out of range or a missing field, which programs seldom mean to meet. */
  public static final Type MISSING = NULL.unlikely();

  private final int kinds;
  private final int likely;
  private final Numbers numbers;
  private final ArrayType arrays;
  private final List<RecordType> records;
  private final @Nullable Cell entries;

  private Type(
      int kinds,
      int likely,
      Numbers numbers,
      ArrayType arrays,
      List<RecordType> records,
      @Nullable Cell entries) {
    this.kinds = records.isEmpty() && entries == null ? kinds & ~Kinds.OBJECT : kinds;
    this.likely = likely & Kinds.whole(this.kinds);
    this.numbers = numbers;
    this.arrays = arrays;
    this.records = (kinds & Kinds.OBJECT) == 0 ? List.of() : records;
    this.entries = (kinds & Kinds.OBJECT) == 0 ? null : entries;
  }

  /** Every value of these kinds. */
  public static Type of(int kinds) {
    var anyArrays = ArrayType.of(Cell.ANYTHING);
    return new Type(kinds, Kinds.whole(kinds), Numbers.ANY, anyArrays, List.of(), Cell.ANYTHING);
  }

  public static Type of(Numbers numbers) {
    return new Type(Kinds.NUMBER, Kinds.NUMBER, numbers, NOTHING.arrays, List.of(), null);
  }

  public static Type of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  public static Type of(ArrayType arrays) {
    return new Type(Kinds.ARRAY, Kinds.ARRAY, Numbers.ANY, arrays, List.of(), null);
  }

  public static Type of(RecordType record) {
    return new Type(Kinds.OBJECT, Kinds.OBJECT, Numbers.ANY, NOTHING.arrays, List.of(record), null);
  }

  public static Type arrayOf(Cell elements) {
    return of(ArrayType.of(elements));
  }

  public static Type objectOf(Cell entries) {
    return new Type(Kinds.OBJECT, Kinds.OBJECT, Numbers.ANY, NOTHING.arrays, List.of(), entries);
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

  public ArrayType arrays() {
    return arrays;
  }

  public List<RecordType> records() {
    return records;
  }

  public @Nullable Cell entries() {
    return entries;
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

  /** Whether every value is an object of a compiled shape. */
  public boolean isOnlyRecords() {
    return kinds == Kinds.OBJECT && entries == null;
  }

  /** The shape that every value has, if there is one. */
  public @Nullable Shape onlyShape() {
    return isOnlyRecords() && records.size() == 1 ? records.get(0).shape() : null;
  }

  /** The shape that its objects have unless they are Exceptions, if there is one. */
  public @Nullable Shape likelyShape() {
    List<RecordType> usual = records.stream().filter(record -> !record.isException()).toList();
    return entries == null && usual.size() == 1 ? usual.get(0).shape() : null;
  }

  /** The plain layout that is likely to hold the elements of its arrays, if anything is known. */
  public Layout.Plain expectedLayout() {
    Cell elements = arrays.elements();
    return !mayBe(Kinds.ARRAY) || elements.isAnything()
        ? Layout.Plain.NONE
        : Layout.expectedFor(elements.type());
  }

  public Type only(int someKinds) {
    return (kinds & ~someKinds) == 0
        ? this
        : new Type(kinds & someKinds, likely, numbers, arrays, records, entries);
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
        : new Type(kinds, likely, others, arrays, records, entries);
  }

  public Type withLayout(Layout layout) {
    return withArrays(arrays.withLayout(layout));
  }

  public Type withArrays(ArrayType others) {
    return new Type(kinds, likely, numbers, others, records, entries);
  }

  /** The same without the records whose shape is not accepted. */
  public Type withShapes(Predicate<Shape> accepted) {
    var kept = new ArrayList<RecordType>();
    for (RecordType record : records) {
      if (accepted.test(record.shape())) {
        kept.add(record);
      }
    }
    return new Type(kinds, likely, numbers, arrays, kept, entries);
  }

  public Type withLikely(int someKinds) {
    return new Type(kinds, someKinds, numbers, arrays, records, entries);
  }

  public Type unlikely() {
    return withLikely(0);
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
    ArrayType allArrays = arrays;
    if (other.mayBe(Kinds.ARRAY)) {
      allArrays = mayBe(Kinds.ARRAY) ? arrays.join(other.arrays) : other.arrays;
    }
    Cell allEntries = entries;
    if (other.entries != null) {
      allEntries = entries == null ? other.entries : entries.unify(other.entries);
    }
    List<RecordType> allRecords = allEntries == Cell.ANYTHING ? List.of() : joinRecords(other);
    if (allRecords.size() > MOST_SHAPES) {
      allRecords = List.of();
      allEntries = Cell.ANYTHING;
    }
    if (allEntries == Cell.ANYTHING) {
      blurRecords();
      other.blurRecords();
    }
    int allKinds = kinds | other.kinds;
    int allLikely = likely | other.likely;
    boolean same =
        allKinds == kinds
            && allLikely == likely
            && allNumbers == numbers
            && allArrays == arrays
            && allEntries == entries
            && allRecords.size() == records.size();
    return same
        ? this
        : new Type(allKinds, allLikely, allNumbers, allArrays, allRecords, allEntries);
  }

  void blur() {
    if (mayBe(Kinds.ARRAY)) {
      arrays.elements().blur();
    }
    if (entries != null) {
      entries.blur();
    }
    blurRecords();
  }

  private void blurRecords() {
    for (RecordType record : records) {
      record.slots().forEach(Cell::blur);
    }
  }

  private List<RecordType> joinRecords(Type other) {
    List<RecordType> all = records;
    for (RecordType theirs : other.records) {
      RecordType ours = record(theirs.shape());
      if (ours != null) {
        ours.unify(theirs);
      } else {
        all = all == records ? new ArrayList<>(records) : all;
        all.add(theirs);
      }
    }
    return all;
  }

  public @Nullable RecordType record(Shape shape) {
    for (RecordType record : records) {
      if (record.shape().equals(shape)) {
        return record;
      }
    }
    return null;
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
    if ((kinds & Kinds.ANY) == Kinds.ANY) {
      return "dynamic";
    }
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
      parts.add(deep ? "[" + arrays.elements().type().describe(false) + "]" : "array");
    }
    records.forEach(record -> parts.add(record.shape().toString()));
    if (entries != null) {
      parts.add(deep ? "{*: " + entries.type().describe(false) + "}" : "object");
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
