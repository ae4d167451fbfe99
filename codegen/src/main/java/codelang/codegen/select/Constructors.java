package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Value;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** Selects the operations that make a container. */
final class Constructors {
  private Constructors() {}

  private static Expr layout(Selection out) {
    return out.unit().layout(out.instruction().attribute(Layout.class));
  }

  static void array(Selection out) {
    int count = out.instruction().operands().size();
    Layout layout = out.instruction().attribute(Layout.class);
    if (!out.isHottest() || !holdsOperands(out, layout)) {
      out.result(
          Repr.ARRAY, call("code_rt_array_of_take", out.arrayFrom(0), integer(count), layout(out)));
      return;
    }
    Expr size = call("sizeof", name(out.unit().elementType(layout)));
    Expr array =
        out.keptResult(
            Repr.ARRAY, call("code_rt_array_literal", layout(out), size, integer(count)));
    for (int i = 0; i < count; i++) {
      out.assign(
          Place.element(out, array, layout, integer(i)),
          out.operand(i, Repr.of((Layout.Plain) layout)));
    }
  }

  private static boolean holdsOperands(Selection out, Layout layout) {
    for (int i = 0; i < out.instruction().operands().size(); i++) {
      if (!layout.holds(out.type(i))) {
        return false;
      }
    }
    return !out.instruction().operands().isEmpty();
  }

  /** A particle of a computed class has known keys, though no shape that says which class it is. */
  static void object(Selection out) {
    List<Value> operands = out.instruction().operands();
    var keys = new LinkedHashSet<String>();
    var values = new ArrayList<Expr>();
    for (int i = 0; i < operands.size() && operands.get(i) instanceof Constant.Text key; i += 2) {
      keys.add(key.value());
      values.add(out.boxed(i + 1));
    }
    if (out.isHot() && !keys.isEmpty() && 2 * keys.size() == operands.size()) {
      record(out, new Shape(null, List.copyOf(keys)), values);
      return;
    }

    out.result(
        Repr.OBJECT,
        call(
            "code_rt_object_of_take",
            out.arrayFrom(0),
            integer(out.instruction().operands().size() / 2)));
  }

  static void record(Selection out) {
    record(out, out.instruction().attribute(Shape.class), out.operandsFrom(0, Repr.BOXED));
  }

  private static void record(Selection out, Shape shape, List<Expr> slots) {
    if (!out.isHottest()) {
      out.result(
          Repr.OBJECT,
          call("code_rt_record_of_take", Selection.arrayOf(slots), out.unit().shape(shape)));
      return;
    }
    Expr record =
        out.keptResult(
            Repr.OBJECT,
            call("code_rt_record_new", out.unit().shape(shape), integer(shape.size())));
    for (int slot = 0; slot < shape.size(); slot++) {
      out.assign(Place.slot(record, integer(slot)), slots.get(slot));
    }
  }

  /** The runtime makes these as narrow as it can. */
  static void ofIntegers(Selection out, Expr array) {
    Layout layout = out.instruction().attribute(Layout.class);
    out.result(
        Repr.ARRAY,
        layout == Layout.NONE ? array : call("code_rt_widened_take", array, layout(out)));
  }

  static void fill(Selection out) {
    out.exitUnless(out.isWhole(1, Numbers.ANY_COUNT));
    out.result(
        Repr.ARRAY,
        call("code_rt_array_fill", out.boxed(0), out.whole(1).as("size_t"), layout(out)));
  }

  static void widen(Selection out) {
    String function =
        out.instruction().attribute() instanceof Packing
            ? "code_rt_array_pack_take"
            : "code_rt_widened_take";
    out.result(Repr.ARRAY, call(function, out.operand(0, Repr.ARRAY), layout(out)));
  }
}
