package codelang.codegen.emit;

import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The C that gives up a reference. Where a type says what a dying container holds, hot code frees
 * it with a function written for that type, and not with the runtime's loop over unknown parts.
 */
final class Releases {
  /** Deeper parts are left to the runtime, which also ends a recursive type. */
  private static final int DEEPEST = 3;

  private static final int MOST_SLOTS = 16;
  private static final String DYING = "dying";

  private Releases() {}

  /** Releases a value that is held as {@code repr}. */
  static void release(Body out, Type type, Repr repr, String value) {
    if (out.isHot()) {
      release(out, type, repr, value, 0);
    } else {
      out.run(C.call("code_rt_drop", repr.convert(value, Repr.BOXED)));
    }
  }

  private static void release(Body out, Type type, Repr repr, String value, int depth) {
    Type counted = type.only(Kinds.COUNTED);
    if (counted.isNothing()) {
      return;
    }
    Repr block = Repr.of(counted);
    if (block == Repr.BOXED) {
      out.run(C.call("code_rt_release", repr.convert(value, Repr.BOXED)));
      return;
    }
    String pointer = repr.convert(value, block);
    String dies = "--" + pointer + "->count == 0";
    String destructor = destructor(out.unit(), counted, depth);
    out.nest(
        "when",
        repr == block ? dies : C.call("code_rt_is_counted", value) + " && " + dies,
        () -> out.run(destructor == null ? generic(block, pointer) : C.call(destructor, pointer)));
  }

  private static String generic(Repr block, String pointer) {
    return C.call("code_rt_destroy", block.convert(pointer, Repr.BOXED));
  }

  /** The function that frees the arrays, or the objects, of a type; null for the runtime's. */
  private static @Nullable String destructor(Unit unit, Type type, int depth) {
    if (type.isOnly(Kinds.ARRAY)) {
      Type element = type.arrays().elements().type();
      if (!element.mayBe(Kinds.COUNTED)) {
        return "code_rt_free_array";
      }
      return depth < DEEPEST && element.only(Kinds.COUNTED).isOnlyRecords()
          ? ofArray(unit, element, depth)
          : null;
    }
    if (type.isOnlyRecords() && type.records().stream().allMatch(Releases::isFlat)) {
      return "code_rt_free_record";
    }
    Shape shape = type.likelyShape();
    return shape != null && shape.size() <= MOST_SLOTS && depth < DEEPEST
        ? ofRecord(unit, type, shape, depth)
        : null;
  }

  private static boolean isFlat(RecordType record) {
    return record.slots().stream().noneMatch(slot -> slot.type().mayBe(Kinds.COUNTED));
  }

  /** A part is tested for being counted whatever its type, since it may have been moved out. */
  private static String ofArray(Unit unit, Type element, int depth) {
    var out = new Body(unit);
    String loop = "for (uint32_t i = code_rt_boxed_length(" + DYING + "); i--;) ";
    String part = Place.element(DYING, Layout.Plain.BOXED, "i");
    out.nest("scope", loop, () -> release(out, element, Repr.BOXED, part, depth + 1));
    out.run(C.call("code_rt_free_array", DYING));
    return unit.helper("destroy", Repr.ARRAY.declare(DYING), out);
  }

  private static String ofRecord(Unit unit, Type type, Shape shape, int depth) {
    var out = new Body(unit);
    if (type.onlyShape() == null) {
      out.nest(
          "when",
          C.binary(DYING + "->shape", "!=", unit.shape(shape)),
          () -> {
            out.run(generic(Repr.OBJECT, DYING));
            out.run("return");
          });
    }
    List<Cell> slots = Objects.requireNonNull(type.record(shape)).slots();
    for (int slot = slots.size() - 1; slot >= shape.firstField(); slot--) {
      release(out, slots.get(slot).type(), Repr.BOXED, Place.slotOf(DYING, slot), depth + 1);
      out.endLine(null);
    }
    out.run(C.call("code_rt_free_record", DYING));
    return unit.helper("destroy", Repr.OBJECT.declare(DYING), out);
  }
}
