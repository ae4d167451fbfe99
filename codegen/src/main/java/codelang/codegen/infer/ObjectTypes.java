package codelang.codegen.infer;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Extras;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types of the Objects that operations make, read and update. */
final class ObjectTypes {
  /** A record that would gain keys beyond these many becomes open. */
  private static final int MOST_ADDED_KEYS = 12;

  /** Nothing is inferred of a merge of more pairs of records than this. */
  private static final int MOST_MERGED_PAIRS = 128;

  /** Beside unknown objects, more records than this say too little to be worth following. */
  private static final int MOST_LIKELY_RECORDS = 12;

  private static final Type ANY_OBJECT = Type.of(Kinds.OBJECT);

  private final Inference program;
  private final Allocations allocations;
  private final Cell.Reader reader;

  ObjectTypes(Inference program, Allocations allocations, Cell.Reader reader) {
    this.program = program;
    this.allocations = allocations;
    this.reader = reader;
  }

  /** A record of an instruction's last operands, which may leave out its class. */
  Type record(Instruction instruction, Shape shape, int firstSlot) {
    RecordType record = allocations.closed(instruction, shape, shape);
    int offset = instruction.operands().size() - shape.size();
    for (int slot = 0; slot < shape.size(); slot++) {
      Type value =
          slot < firstSlot
              ? Constant.of(Objects.requireNonNull(shape.className())).type()
              : instruction.type(offset + slot);
      record.slots().get(slot).add(value);
    }
    return Type.of(record);
  }

  /** A literal with a computed or a repeated key. */
  Type table(Instruction make) {
    RecordType table = allocations.open(make, Shape.EMPTY);
    for (int i = 0; i < make.operands().size(); i += 2) {
      store(table, make.type(i).texts().known(), make.type(i + 1));
    }
    if (make.operands().size() > 2) {
      Objects.requireNonNull(table.extras()).repeats().add(Type.of(true));
    }
    return Type.of(table);
  }

  private static boolean isVague(Type type) {
    return type.isOpaque() && type.records().size() > MOST_LIKELY_RECORDS;
  }

  /** The value under any of some keys, or under any key at all if they are null. */
  Type field(Type type, @Nullable List<String> keys, Type ifMissing) {
    if (keys == null && isVague(type)) {
      return Type.ANY.join(ifMissing);
    }
    Type value = Type.NOTHING;
    for (RecordType record : type.records()) {
      if (keys == null) {
        value = value.join(anyValue(record)).join(ifMissing);
      } else {
        for (int i = 0; i < keys.size(); i++) {
          int slot = record.shape().slot(keys.get(i));
          value =
              value.join(
                  slot >= 0
                      ? read(record, record.slots().get(slot))
                      : extra(record, keys.get(i)).join(ifMissing));
        }
      }
    }
    return type.isOpaque() ? value.orUnknown() : value;
  }

  /** Any value in the objects of a type. */
  Type anyValue(Type type) {
    return field(type, null, Type.NOTHING);
  }

  private Type anyValue(RecordType record) {
    Type value = Type.NOTHING;
    for (Cell slot : record.slots()) {
      value = value.join(read(record, slot));
    }
    Extras extras = record.extras();
    if (extras != null) {
      value = value.join(read(record, extras.at(null)));
      for (String key : extras.keys(reader)) {
        value = value.join(read(record, extras.at(key)));
      }
    }
    return value;
  }

  private Type extra(RecordType record, String key) {
    Extras extras = record.extras();
    return extras == null
        ? Type.NOTHING
        : read(record, extras.at(key)).join(read(record, extras.at(null)));
  }

  private Type read(RecordType record, Cell cell) {
    Type value = cell.read(reader);
    return record.isException() ? value.unlikely() : value;
  }

  /** The objects that result from setting one of some keys, or any key if they are null. */
  Type set(Instruction set, Type container, @Nullable List<String> keys, Type value) {
    if (isVague(container)) {
      return ANY_OBJECT;
    }
    Type result = container.isOpaque() ? ANY_OBJECT : Type.NOTHING;
    if (container.isOpaque() && container.records().isEmpty()) {
      // What the program stores in an object from outside says what it is likely to read back.
      RecordType table = allocations.open(set, Shape.EMPTY);
      store(table, keys, value);
      return result.join(Type.of(table));
    }
    for (RecordType record : container.records()) {
      result = result.join(Type.of(set(set, record, keys, value)));
    }
    return result;
  }

  private RecordType set(
      Instruction set, RecordType record, @Nullable List<String> keys, Type value) {
    RecordType target = record;
    if (record.shape().className() != null && (keys == null || keys.contains(Shape.CLASS_KEY))) {
      target = copy(record, allocations.open(set, Shape.EMPTY), Shape.EMPTY);
    } else if (!record.isOpen() && (keys == null || !record.shape().keys().containsAll(keys))) {
      boolean derives = keys != null && keys.size() == 1 && !keys.contains(Shape.CLASS_KEY);
      target =
          grown(
              set,
              record,
              derives ? record.shape().with(Objects.requireNonNull(keys).get(0)) : null,
              Shape.EMPTY);
    }
    store(target, keys, value);
    return target;
  }

  /** A new record with the entries of a closed one but those replaced: of a shape, or else open. */
  private RecordType grown(
      Instruction update, RecordType record, @Nullable Shape shape, Shape replaced) {
    if (shape == null
        || shape.size() > record.origin().size() + Math.max(MOST_ADDED_KEYS, replaced.size())) {
      return copy(record, allocations.open(update, record.origin()), replaced);
    }
    program.require(shape);
    return copy(record, allocations.closed(update, shape, record.origin()), replaced);
  }

  /** Adds one record's entries to another, which has room for them, and returns that. */
  private RecordType copy(RecordType from, RecordType to, Shape except) {
    List<String> keys = from.shape().keys();
    for (int slot = 0; slot < keys.size(); slot++) {
      if (except.slot(keys.get(slot)) < 0) {
        cellFor(to, keys.get(slot)).add(from.slots().get(slot).read(reader));
      }
    }
    Extras extras = from.extras();
    if (extras != null) {
      for (String key : extras.keys(reader)) {
        cellFor(to, key).add(extras.at(key).read(reader));
      }
      store(to, null, extras.at(null).read(reader));
      Objects.requireNonNull(to.extras()).repeats().add(extras.repeats().read(reader));
    }
    return to;
  }

  private static void store(RecordType record, @Nullable List<String> keys, Type value) {
    if (keys != null) {
      keys.forEach(key -> cellFor(record, key).add(value));
      return;
    }
    record.slots().forEach(slot -> slot.add(value));
    Objects.requireNonNull(record.extras()).at(null).add(value);
  }

  private static Cell cellFor(RecordType record, String key) {
    int slot = record.shape().slot(key);
    return slot >= 0 ? record.slots().get(slot) : Objects.requireNonNull(record.extras()).at(key);
  }

  /** The objects among the results of {@code +} on two types. */
  Type merge(Instruction add, Type a, Type b) {
    if (!a.mayBe(Kinds.OBJECT) || !b.mayBe(Kinds.OBJECT)) {
      return Type.NOTHING;
    }
    if (isVague(a) || isVague(b) || a.records().size() * b.records().size() > MOST_MERGED_PAIRS) {
      return ANY_OBJECT;
    }
    // The records beside an opaque operand only say what is likely, so either side's will do.
    Type sum =
        a.isOpaque() || b.isOpaque()
            ? ANY_OBJECT.join(b.records().isEmpty() ? a.only(Kinds.OBJECT) : Type.NOTHING)
            : Type.NOTHING;
    for (RecordType left : a.records()) {
      for (RecordType right : b.records()) {
        sum = sum.join(Type.of(merge(add, left, right)));
      }
    }
    return sum;
  }

  private RecordType merge(Instruction add, RecordType left, RecordType right) {
    Shape merged = left.isOpen() || right.isOpen() ? null : left.shape().merge(right.shape());
    boolean mayChangeClass = right.shape().slot(Shape.CLASS_KEY) >= 0 || right.isOpen();
    RecordType result;
    if (merged != null && (!mayChangeClass || merged.className() != null)) {
      result =
          mayChangeClass
              ? reclassed(add, left, merged, right.shape())
              : grown(add, left, merged, right.shape());
    } else {
      Shape start =
          mayChangeClass && left.shape().className() != null ? Shape.EMPTY : left.origin();
      result = copy(left, allocations.open(add, start), right.shape());
    }
    return copy(right, result, Shape.EMPTY);
  }

  private RecordType reclassed(Instruction add, RecordType left, Shape merged, Shape replaced) {
    program.require(merged);
    return copy(left, allocations.closed(add, merged, left.origin()), replaced);
  }

  /** The objects that are left when a key is deleted. */
  Type without(Instruction delete, Type container) {
    RecordType table = allocations.open(delete, Shape.EMPTY);
    container.records().forEach(record -> copy(record, table, Shape.EMPTY));
    return Type.of(table).join(container.isOpaque() ? ANY_OBJECT : Type.NOTHING);
  }
}
