package codelang.codegen.infer;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Loan;
import codelang.codegen.ir.Op;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packing;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The types of the results of operations on containers. Each instruction that makes one has cells
 * of its own, and an update adds to the cells of the container that it updates.
 */
final class Containers {
  /**
   * One instruction derives no more shapes than this, or a loop could derive exponentially many.
   */
  private static final int MOST_DERIVED_SHAPES = 24;

  private final Inference program;
  private final Cell.Reader reader;
  private final Map<Instruction, Map<Object, Cell>> cells = new HashMap<>();
  private final Map<Instruction, Map<Shape, RecordType>> records = new HashMap<>();

  Containers(Inference program, Cell.Reader reader) {
    this.program = program;
    this.reader = reader;
  }

  Type result(Instruction instruction) {
    Type first = instruction.operands().isEmpty() ? Type.NOTHING : instruction.type(0);
    return switch (instruction.op()) {
      case MAKE_ARRAY ->
          made(instruction, operands(instruction, 0, 1), Numbers.of(instruction.operands().size()));
      case MAKE_OBJECT -> shapeless(instruction, operands(instruction, 1, 2));
      case MAKE_RECORD -> record(instruction, instruction.attribute(Shape.class), 0);
      case FILL -> made(instruction, first, lengths(instruction.type(1)));
      case COUNT_TO -> {
        Numbers lengths = lengths(first);
        Type array =
            made(
                instruction,
                Type.of(Numbers.integers(0, Math.max(0, lengths.high() - 1))),
                lengths);
        yield array.withArrays(array.arrays().asCounting());
      }
      case WIDEN ->
          first
              .only(Kinds.ARRAY)
              .withLayout(instruction.attribute() == Layout.BOXED ? Layout.BOXED : Layout.NONE);
      case FIELD -> {
        Type field = field(first, instruction.text(1));
        yield instruction.attribute() instanceof Loan
            ? field.withArrays(field.arrays().orLent())
            : field;
      }
      case CHARACTER_VIA ->
          Type.CHARACTER.join(instruction.attribute(Boolean.class) ? Type.NOTHING : Type.MISSING);
      case INDEX, INDEX_FOUND ->
          part(instruction)
              .join(first.mayBe(Kinds.STRING) ? character(first) : Type.NOTHING)
              .join(first.hasElementsAt(instruction.type(1)) ? Type.NOTHING : Type.MISSING);
      case REACH, REACH_FOUND -> part(instruction);
      case LENGTH -> Type.of(first.isOnly(Kinds.ARRAY) ? first.arrays().lengths() : Numbers.LENGTH);
      case KEY_AT ->
          (first.mayBe(Kinds.ARRAY) ? instruction.type(1) : Type.NOTHING)
              .join(first.mayBe(Kinds.OBJECT) ? Type.STRING : Type.NOTHING)
              .withLikely(first.likely() == 0 ? 0 : Kinds.ANY);
      case VALUE_AT, VALUE_VIA ->
          element(first)
              .join(anyValue(first))
              .join(first.mayBe(Kinds.STRING) ? character(first) : Type.NOTHING);
      case SLICE, CUT ->
          updated(first.only(Kinds.ARRAY), Type.NOTHING)
              .join(first.mayBe(Kinds.STRING) ? Type.STRING : Type.NOTHING)
              .withLikely(first.likely());
      case SPLICE ->
          updated(first, Type.NOTHING)
              .join(updated(instruction.type(3), Type.NOTHING))
              .withLayout(Layout.NONE)
              .join(instruction.type(3).mayBe(Kinds.SCALAR) ? Type.STRING : Type.NOTHING)
              .only(instruction.type(3).mayBe(Kinds.ARRAY) ? Kinds.ANY : Kinds.STRING);
      case PUSH -> updated(first, instruction.type(1));
      case FIELD_AT, FIELD_VIA -> {
        Packing.Field field = instruction.attribute(Packing.Field.class);
        Type value = field(field.packing().narrow(element(first)), field.key());
        yield field.layout().narrow(value).without(Kinds.COUNTED);
      }
      case SET_FIELDS -> packed(instruction, first.arrays().lengths());
      case PUSH_FIELDS -> packed(instruction, Numbers.LENGTH);
      case OPEN, OPEN_FOUND -> first.only(Kinds.CONTAINER);
      case FORGET -> forget(first, instruction.text(1));
      case SET, SET_FOUND -> set(instruction);
      default -> throw new IllegalArgumentException(instruction.op().name());
    };
  }

  private static Type character(Type string) {
    return Type.of(Kinds.CHAR).withLikely(string.likely());
  }

  private Cell cell(Instruction instruction, Object purpose) {
    return cells
        .computeIfAbsent(instruction, key -> new IdentityHashMap<>(2))
        .computeIfAbsent(purpose, key -> new Cell());
  }

  private static Type operands(Instruction instruction, int first, int step) {
    Type all = Type.NOTHING;
    for (int i = first; i < instruction.operands().size(); i += step) {
      all = all.join(instruction.type(i));
    }
    return all;
  }

  /** The lengths of the arrays that are made from such a count. */
  private static Numbers lengths(Type count) {
    double most = Numbers.LENGTH.high();
    return Numbers.integers(
        Math.floor(Math.max(0, Math.min(count.numbers().low(), most))),
        Math.floor(Math.max(0, Math.min(count.numbers().high(), most))));
  }

  /** The arrays that an instruction makes, which have its layout if that holds the elements. */
  private Type made(Instruction instruction, Type element, Numbers lengths) {
    Cell cell = cell(instruction, Op.MAKE_ARRAY);
    cell.add(element);
    Layout layout = instruction.attribute(Layout.class);
    boolean fits = element.isNothing() || layout.holds(element);
    return Type.of(ArrayType.of(cell, lengths, fits ? layout : Layout.NONE));
  }

  Type arrayOf(Instruction instruction, Object purpose, Type element) {
    Cell cell = cell(instruction, purpose);
    cell.add(element);
    return Type.arrayOf(cell);
  }

  private Map<Shape, RecordType> recordsOf(Instruction instruction) {
    return records.computeIfAbsent(instruction, key -> new HashMap<>(2));
  }

  /** A record of an instruction's last operands, which may leave out its class. */
  private Type record(Instruction instruction, Shape shape, int firstSlot) {
    RecordType record = recordsOf(instruction).computeIfAbsent(shape, RecordType::empty);
    int offset = instruction.operands().size() - shape.size();
    for (int slot = 0; slot < shape.size(); slot++) {
      record
          .slots()
          .get(slot)
          .add(
              slot < firstSlot
                  ? Constant.of(Objects.requireNonNull(shape.className())).type()
                  : instruction.type(offset + slot));
    }
    return Type.of(record);
  }

  /** The arrays that result from storing an element's fields. */
  private Type packed(Instruction store, Numbers lengths) {
    Packing packing = store.attribute(Packing.class);
    Type arrays =
        updated(store.type(0), record(store, packing.shape(), packing.shape().firstField()));
    return arrays.withArrays(ArrayType.of(arrays.arrays().elements(), lengths, packing));
  }

  /** The part of the first operand that the second names. A missing field reads as null. */
  Type part(Instruction instruction) {
    Type container = instruction.type(0);
    Type key = instruction.type(1);
    Type part = key.mayBe(Kinds.NUMBER) ? element(container) : Type.NOTHING;
    return key.mayBe(Kinds.STRING) ? part.join(field(container, instruction.text(1))) : part;
  }

  private Type element(Type type) {
    ArrayType arrays = type.arrays();
    return type.mayBe(Kinds.ARRAY)
        ? arrays.layout().narrow(arrays.elements().read(reader))
        : Type.NOTHING;
  }

  /** The value of a field, or of any one if the key is null. */
  private Type field(Type type, @Nullable String key) {
    if (key == null) {
      return type.mayBe(Kinds.OBJECT) ? anyValue(type).join(Type.MISSING) : Type.NOTHING;
    }
    Cell entries = type.entries();
    Type value = entries == null ? Type.NOTHING : entries.read(reader).join(Type.MISSING);
    for (RecordType record : type.records()) {
      int slot = record.shape().slot(key);
      value = value.join(slot < 0 ? Type.MISSING : read(record, slot));
    }
    return value;
  }

  private Type read(RecordType record, int slot) {
    Type value = record.slots().get(slot).read(reader);
    return record.isException() ? value.unlikely() : value;
  }

  /** Any value in the objects of a type. */
  Type anyValue(Type type) {
    Cell entries = type.entries();
    Type value = entries == null ? Type.NOTHING : entries.read(reader);
    for (RecordType record : type.records()) {
      for (int slot = 0; slot < record.slots().size(); slot++) {
        value = value.join(read(record, slot));
      }
    }
    return value;
  }

  /** The arrays of a type once they may also hold an element. */
  private static Type updated(Type type, Type element) {
    if (!type.mayBe(Kinds.ARRAY)) {
      return Type.NOTHING;
    }
    ArrayType arrays = type.arrays();
    arrays.elements().add(element);
    boolean fits = element.isNothing() || arrays.layout().holds(element);
    return Type.of(
        ArrayType.of(arrays.elements(), Numbers.LENGTH, fits ? arrays.layout() : Layout.NONE));
  }

  private static Type forget(Type type, @Nullable String key) {
    for (RecordType record : type.records()) {
      int slot = key == null ? -1 : record.shape().slot(key);
      if (slot >= 0) {
        record.slots().get(slot).add(Type.MISSING);
      }
    }
    return type;
  }

  private Type set(Instruction instruction) {
    Type container = instruction.type(0);
    Type key = instruction.type(1);
    Type value = instruction.type(2);
    Type result = key.mayBe(Kinds.NUMBER) ? updated(container, value) : Type.NOTHING;
    result = result.withArrays(result.arrays().withLengths(container.arrays().lengths()));
    if (key.mayBe(Kinds.STRING)) {
      String name = instruction.text(1);
      for (RecordType record : container.records()) {
        result = result.join(setField(instruction, record, name, value));
      }
      Cell entries = container.entries();
      if (entries != null) {
        entries.add(value);
        result = result.join(Type.objectOf(entries));
      }
    }
    return result.withLikely(container.likely() == 0 ? 0 : Kinds.CONTAINER);
  }

  private Type setField(
      Instruction instruction, RecordType record, @Nullable String key, Type value) {
    if (key == null || key.equals(Shape.CLASS_KEY)) {
      return shapeless(instruction, anyValue(Type.of(record)).join(value));
    }
    int slot = record.shape().slot(key);
    if (slot >= 0) {
      record.slots().get(slot).add(value);
      return Type.of(record);
    }
    var added = new RecordType(new Shape(null, List.of(key)), List.of(new Cell(value)));
    return merge(instruction, record, added);
  }

  private Type shapeless(Instruction instruction, Type values) {
    Cell cell = cell(instruction, Op.SET);
    cell.add(values);
    return Type.objectOf(cell);
  }

  /** The containers that {@code +} may give. */
  Type add(Instruction instruction) {
    Type a = instruction.type(0);
    Type b = instruction.type(1);
    Type sum =
        updated(a, b.without(Kinds.ARRAY))
            .join(updated(b, a.without(Kinds.ARRAY)))
            .withLayout(Layout.NONE);
    if (!a.mayBe(Kinds.OBJECT) || !b.mayBe(Kinds.OBJECT)) {
      return sum;
    }
    if (a.entries() != null || b.entries() != null) {
      return sum.join(shapeless(instruction, anyValue(a).join(anyValue(b))));
    }
    for (RecordType left : a.records()) {
      for (RecordType right : b.records()) {
        sum = sum.join(merge(instruction, left, right));
      }
    }
    return sum;
  }

  private Type merge(Instruction instruction, RecordType left, RecordType right) {
    Shape shape = left.shape().merge(right.shape());
    Map<Shape, RecordType> derived = recordsOf(instruction);
    if (shape == null || (derived.size() >= MOST_DERIVED_SHAPES && !derived.containsKey(shape))) {
      return shapeless(instruction, anyValue(Type.of(left)).join(anyValue(Type.of(right))));
    }
    program.require(shape);
    RecordType merged = derived.computeIfAbsent(shape, RecordType::empty);
    for (int slot = 0; slot < shape.size(); slot++) {
      int replacing = right.shape().slot(shape.keys().get(slot));
      Cell source = replacing >= 0 ? right.slots().get(replacing) : left.slots().get(slot);
      merged.slots().get(slot).add(source.read(reader));
    }
    return Type.of(merged);
  }
}
