package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Records;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrite rules for Objects of compiled shapes. */
final class RecordRules {
  /** A merge with more fields than this stays one call. */
  private static final int MOST_MERGED_FIELDS = 16;

  private RecordRules() {}

  /** An index that is a constant String names a field. */
  static boolean indexToField(Instruction read) {
    if (read.hasExit() || !read.type(0).isOnly(Kinds.OBJECT) || read.text(1) == null) {
      return false;
    }
    read.setOp(Op.FIELD);
    return true;
  }

  /** Merging into an Object is setting one field after another. */
  static boolean mergeToSets(Cursor at, Instruction merge) {
    Type objects = merge.type(0).only(Kinds.OBJECT);
    if (objects.isNothing()
        || merge.type(0).mayBe(Kinds.ARRAY)
        || !(repeatsNoKey(objects) || at.function().tier() == Tier.SPECULATED)) {
      return false;
    }
    var steps = new ArrayList<Instruction>();
    Map<Value, Value> entries = mergedEntries(at, merge, steps);
    if (entries == null) {
      return false;
    }
    Value record = merge.operand(0);
    for (Map.Entry<Value, Value> entry : entries.entrySet()) {
      Register next = at.function().newRegister();
      steps.add(Instruction.defining(next, Op.SET, null, record, entry.getKey(), entry.getValue()));
      record = next;
    }
    var keys = new ArrayList<>(List.of(record));
    keys.addAll(entries.keySet());
    Register merged = merge.result();
    steps.add(
        repeatsNoKey(objects)
            ? Instruction.copy(merged, record)
            : new Instruction(Op.SET_REPEATS, null, keys, List.of(merged)));
    // Only the kind matters to the check, and the fields' own record may now never need making.
    return at.checkThen(at.insert(Op.MAKE_RECORD, Shape.EMPTY), steps);
  }

  /**
   * The keys and values that a merge brings, or null if they are not known. Whatever must be done
   * to read them is added to the steps.
   */
  private static @Nullable Map<Value, Value> mergedEntries(
      Cursor at, Instruction merge, List<Instruction> steps) {
    Instruction literal = Instruction.behind(merge.operand(1), Op.MAKE_OBJECT);
    if (literal != null && literal.operands().size() == 2) {
      return Map.of(literal.operand(0), literal.operand(1));
    }
    Shape fields = merge.type(1).onlyShape();
    if (fields == null || fields.className() != null || fields.size() > MOST_MERGED_FIELDS) {
      return null;
    }
    Set<Shape> compiled = at.context().program().ir().shapes();
    merge
        .type(0)
        .withRecords(start -> !start.isOpen())
        .records()
        .forEach(start -> compileEachStep(start.shape(), fields, compiled));
    var entries = new LinkedHashMap<Value, Value>();
    for (String name : fields.keys()) {
      Register value = at.function().newRegister();
      steps.add(Instruction.defining(value, Op.FIELD, null, merge.operand(1), Constant.of(name)));
      entries.put(Constant.of(name), value);
    }
    return entries;
  }

  static boolean repeatsNoKey(Type objects) {
    return objects.isOnly(Kinds.OBJECT)
        && !objects.isOpaque()
        && objects.records().stream().noneMatch(RecordType::mayRepeatKey);
  }

  /** An object that has once left the compiled shapes need not come back to them. */
  private static void compileEachStep(Shape start, Shape fields, Set<Shape> compiled) {
    Shape shape = start;
    for (String key : fields.keys()) {
      if (shape.slot(key) < 0) {
        shape = shape.with(key);
        compiled.add(shape);
      }
    }
  }

  /** A part that is likely a Number gains nothing from being moved out. */
  static boolean readInsteadOfOpening(Cursor at, Instruction open) {
    Register part = open.results().get(1);
    if (part.type().mayBe(Kinds.COUNTED) && part.type().likely() != Kinds.NUMBER) {
      return false;
    }
    Op read = open.text(1) != null ? Op.FIELD : Op.INDEX;
    open.results().remove(part);
    at.block().addBefore(open, new Instruction(read, null, open.operands(), List.of(part)));
    at.block().claim();
    return Cursor.replace(open, open.operand(0));
  }

  /** A record that gains a field needs a new block anyway, and its new shape is known. */
  static boolean addField(Cursor at, Instruction set) {
    Shape shape = set.type(0).onlyShape();
    String key = set.text(1);
    if (shape == null
        || key == null
        || set.hasExit()
        || shape.slot(key) >= 0
        || key.equals(Shape.CLASS_KEY)
        || shape.size() >= MOST_MERGED_FIELDS) {
      return false;
    }
    var fields =
        new ArrayList<Value>(
            Records.readFields(at.function(), at.block(), set, set.operand(0), shape));
    fields.add(set.operand(2));
    set.become(
        Op.MAKE_RECORD, shape.with(key), Records.make(set.result(), shape, fields).operands());
    return true;
  }

  /** Comparing {@code _class} with a constant is a test of the class. */
  static boolean compareClass(Instruction equal) {
    Instruction field = Instruction.behind(equal.operand(0), Op.FIELD);
    return field != null
        && Shape.CLASS_KEY.equals(field.text(1))
        && equal.text(1) != null
        && Cursor.replace(equal, Op.IS_CLASS, equal.text(1), field.operand(0));
  }

  /** Adding a field copies the record, so whatever else is read can come from the original. */
  static boolean lookPastAddedField(Instruction read) {
    Instruction set = Instruction.behind(read.operand(0), Op.SET);
    String added = set == null ? null : set.text(1);
    if (set == null
        || added == null
        || read.hasExit()
        || added.equals(Shape.CLASS_KEY)
        || !set.type(0).isOnlyRecords()
        || (read.op() == Op.FIELD && added.equals(read.text(1)))
        || set.type(0).records().stream().anyMatch(record -> record.shape().slot(added) >= 0)) {
      return false;
    }
    read.operands().set(0, set.operand(0));
    read.setOperandTypes(null);
    return true;
  }
}
