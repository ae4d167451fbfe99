package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.choice;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Op;
import codelang.codegen.low.Expr;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Selects the operations that read a part of a container or a String. */
final class Reads {
  private Reads() {}

  static void field(Selection out) {
    int slot = Place.fixedSlot(out);
    if (slot < 0 && !out.isHot()) {
      out.resultOrFailure(out.callWithOperands("code_rt_field_borrow"));
      return;
    }
    if (out.instruction().hasExit()) {
      out.exitUnless(
          out.conditionsFor(0, Kinds.OBJECT), out.callWithOperands("code_rt_field_borrow"));
    }
    Expr object = out.operand(0, Repr.OBJECT);
    if (slot >= 0) {
      out.result(Repr.BOXED, Place.slot(object, integer(slot)));
    } else if (out.isHottest() || out.type(0).isClosed()) {
      out.result(Repr.BOXED, call("code_rt_slot_or_null", object, Place.find(out)));
    } else {
      out.result(
          Repr.BOXED,
          call(
              "code_rt_cached_field_borrow",
              object,
              out.boxed(1),
              out.unit().cache("CodeRtFieldCache")));
    }
  }

  static void index(Selection out) {
    out.resultOrFailure(
        unlessSpecial(
            out, "code_rt_lent_index_borrow", "code_rt_packed_index_borrow", indexed(out)));
  }

  private static Expr indexed(Selection out) {
    Type container = out.type(0);
    // An index of another kind is a NaN, which names no position in an Array or a String.
    boolean isByNumber =
        out.type(1).isOnly(Kinds.NUMBER)
            || (out.type(1).mayBe(Kinds.NUMBER) && !container.mayBe(Kinds.OBJECT));
    if (out.isHot()
        && isByNumber
        && container.isOnly(Kinds.ARRAY)
        && Place.layout(out) != Layout.NONE) {
      Layout.Plain layout = Place.layout(out);
      Expr element =
          Repr.of(layout).convert(Place.elementRead(out, layout, out.position(1)), Repr.BOXED);
      return choice(Place.inBounds(out), element, name("CODE_RT_NULL"));
    }
    if (out.isHottest() && container.only(Kinds.CONTAINER | Kinds.STRING).isOnly(Kinds.OBJECT)) {
      return out.callWithOperands("code_rt_fast_entry_borrow");
    }
    if (!out.isHottest() || !isByNumber) {
      return out.callWithOperands("code_rt_index_borrow");
    }
    if (container.isOnly(Kinds.ARRAY)) {
      return call("code_rt_index_array_borrow", out.operand(0, Repr.ARRAY), out.position(1));
    }
    return call(
        container.isOnly(Kinds.STRING) ? "code_rt_index_string" : "code_rt_fast_index_borrow",
        out.boxed(0),
        out.position(1));
  }

  private static Expr elementUnlessSpecial(Selection out, Expr usual) {
    return unlessSpecial(out, "code_rt_lent_element_borrow", "code_rt_unpack_borrow", usual);
  }

  /** The inline reads know only plain layouts. This adds the others that a read may meet. */
  private static Expr unlessSpecial(Selection out, String ofLent, String ofPacked, Expr usual) {
    Type container = out.type(0);
    Expr read = usual;
    if (out.isHottest() && out.unit().symbols().packings().mayInclude(container)) {
      read = unless(out, "code_rt_is_packed", ofPacked, read);
    }
    return container.mayBe(Kinds.ARRAY) && container.arrays().origin() == ArrayType.Origin.LENT
        ? unless(out, "code_rt_is_lent", ofLent, read)
        : read;
  }

  private static Expr unless(Selection out, String test, String function, Expr usual) {
    Expr array = out.operand(0, Repr.ARRAY);
    var conditions = new ArrayList<>(out.conditionsFor(0, Kinds.ARRAY));
    conditions.add(call(test, array));
    return choice(
        Expr.chain("&&", conditions, Expr.TRUE), call(function, array, out.position(1)), usual);
  }

  static void reach(Selection out) {
    if (out.isHot() && Place.isElement(out)) {
      out.exitUnless(List.of(Place.inBounds(out)), genericReach(out));
      element(out, out.position(1));
    } else if (out.isHot() && Place.isPlainField(out)) {
      reachFound(out, out.hold(Repr.INTEGER, Place.find(out)));
    } else {
      out.resultOrFailure(genericReach(out));
    }
  }

  static void reachFound(Selection out, Expr position) {
    out.exitUnless(List.of(position.op(">=", integer(0))), genericReach(out));
    out.result(Repr.BOXED, Place.slot(out.operand(0, Repr.OBJECT), position));
  }

  private static Expr genericReach(Selection out) {
    return call("code_rt_reach_borrow", out.boxed(0), out.boxed(1));
  }

  static void length(Selection out) {
    Type container = out.type(0);
    if (container.isOnly(Kinds.ARRAY)) {
      out.result(Repr.INTEGER, out.operand(0, Repr.ARRAY).arrow("length").as("int64_t"));
    } else if (container.isOnly(Kinds.STRING)) {
      out.result(Repr.INTEGER, call("code_rt_string_length", out.boxed(0)));
    } else if (out.isHottest() && !out.instruction().hasExit()) {
      out.result(Repr.INTEGER, call("code_rt_size", out.boxed(0)));
    } else {
      out.resultOrFailure(out.callWithOperands("code_rt_length"));
    }
  }

  static void keyAt(Selection out) {
    out.result(
        Repr.BOXED,
        out.type(0).isOnly(Kinds.OBJECT)
            ? out.operand(0, Repr.OBJECT).arrow("shape").arrow("keys").at(out.whole(1))
            : call("code_rt_key_at_borrow", out.boxed(0), out.whole(1)));
  }

  static void valueAt(Selection out) {
    Type container = out.type(0);
    if (container.isOnly(Kinds.STRING)) {
      out.result(
          Repr.BOXED,
          call(
              out.isHottest() ? "code_rt_char_at" : "code_rt_string_at",
              out.boxed(0),
              out.whole(1)));
    } else if (container.isOnly(Kinds.OBJECT)) {
      out.result(Repr.BOXED, Place.slot(out.operand(0, Repr.OBJECT), out.whole(1)));
    } else if (container.isOnly(Kinds.ARRAY)) {
      element(out, out.whole(1));
    } else {
      anyValue(out, out.whole(1));
    }
  }

  private static void anyValue(Selection out, Expr position) {
    String function = out.isHottest() ? "code_rt_fast_value_at_borrow" : "code_rt_value_at_borrow";
    out.result(Repr.BOXED, elementUnlessSpecial(out, call(function, out.boxed(0), position)));
  }

  private static void element(Selection out, Expr position) {
    Layout.Plain layout = Place.layout(out);
    if (layout != Layout.NONE) {
      out.result(Repr.of(layout), Place.elementRead(out, layout, position));
    } else if (out.isHottest()) {
      out.result(
          Repr.BOXED,
          elementUnlessSpecial(
              out, call("code_rt_plain_element_borrow", out.operand(0, Repr.ARRAY), position)));
    } else {
      anyValue(out, position);
    }
  }

  static void slice(Selection out, String suffix) {
    boolean isArray = out.type(0).isOnly(Kinds.ARRAY);
    if (!out.isHottest() || !(isArray || out.type(0).isOnly(Kinds.STRING))) {
      out.resultOrFailure(out.callWithOperands("code_rt_range" + suffix));
      return;
    }
    Repr repr = isArray ? Repr.ARRAY : Repr.BOXED;
    Expr whole = out.operand(0, repr);
    Expr length = isArray ? whole.arrow("length") : call("code_rt_string_length", whole);
    Expr start = out.hold(Repr.INTEGER, out.bound(1, integer(0), length));
    Expr end = out.bound(2, start, length);
    Layout layout =
        out.type(0).arrays().layout() instanceof Packing packing ? packing : Place.layout(out);
    if (isArray && out.instruction().op() == Op.CUT && layout != Layout.NONE) {
      Expr size = call("sizeof", name(out.unit().elementType(layout)));
      out.result(
          repr, call("code_rt_cut_take", whole, start, end, out.unit().layout(layout), size));
    } else {
      out.result(
          repr,
          call(
              (isArray ? "code_rt_array_slice" : "code_rt_string_slice") + suffix,
              whole,
              start,
              end));
    }
  }
}
