package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.choice;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Sharing;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Type;
import java.util.List;

/** Selects the operations that change a container, in place when it is not shared. */
final class Updates {
  private Updates() {}

  static void splice(Selection out) {
    boolean isArray = out.type(0).isOnly(Kinds.ARRAY);
    if (!out.isHottest() || !(isArray || out.type(0).isOnly(Kinds.STRING))) {
      out.resultOrFailure(out.callWithOperands("code_rt_splice_take"));
      return;
    }
    Expr length =
        isArray
            ? out.operand(0, Repr.ARRAY).arrow("length")
            : call("code_rt_string_length", out.boxed(0));
    spliceWithin(out, "code_rt_splice_between_take", out.boxed(0), length);
  }

  static void spliceElement(Selection out) {
    Expr array = out.operand(0, Repr.ARRAY);
    spliceWithin(
        out,
        out.isHottest() ? "code_rt_fast_splice_take" : "code_rt_splice_element_take",
        array,
        array.arrow("length"));
  }

  private static void spliceWithin(Selection out, String function, Expr whole, Expr length) {
    out.resultOrFailure(
        call(
            function,
            whole,
            out.bound(1, integer(0), length),
            out.bound(2, integer(0), length),
            out.boxed(3)));
  }

  static void unshare(Selection out) {
    Expr array = out.operand(0, Repr.ARRAY);
    Expr runs =
        out.whole(1).op(out.instruction().attribute(Boolean.class) ? "<=" : "<", out.whole(2));
    out.result(Repr.ARRAY, choice(runs, call("code_rt_own_array_take", array), array));
  }

  static void push(Selection out) {
    if (out.isHottest()
        && out.type(0).arrays().layout() instanceof Layout.Plain layout
        && layout.holds(out.type(1))) {
      Expr array = withRoom(out, layout);
      out.assign(
          Place.element(out, array, layout, nextIndex(array)), out.operand(1, Repr.of(layout)));
    } else {
      Expr array = out.operand(0, Repr.ARRAY);
      checkLength(out, array);
      out.result(
          Repr.ARRAY,
          call(
              out.isHottest() ? "code_rt_push_take" : "code_rt_array_push_take",
              array,
              out.boxed(1)));
    }
  }

  static Expr nextIndex(Expr array) {
    return new Expr.Postfix(array.arrow("length"), "++");
  }

  /** Makes the result the first operand with room for one more element, and returns it. */
  static Expr withRoom(Selection out, Layout layout) {
    Expr array = out.keptResult(Repr.ARRAY, out.operand(0, Repr.ARRAY));
    out.body()
        .when(
            call("CODE_RT_UNLIKELY", not(call("code_rt_has_room", array))),
            () -> {
              checkLength(out, array);
              out.result(
                  Repr.ARRAY,
                  call(
                      "code_rt_fast_make_room_take",
                      array,
                      out.unit().layout(layout),
                      call("sizeof", name(out.unit().elementType(layout)))));
            });
    return array;
  }

  private static void checkLength(Selection out, Expr array) {
    out.exitUnless(
        List.of(array.arrow("length").op("<", name("CODE_RT_MAX_ELEMENTS"))),
        call("code_rt_check_add", out.boxed(0), name("CODE_RT_NULL")));
  }

  static void checkSet(Selection out) {
    if (out.isHot() && Place.isElement(out)) {
      checkBounds(out);
    } else {
      out.exitUnless(out.callWithOperands("code_rt_check_set"));
    }
  }

  private static void checkBounds(Selection out) {
    out.exitUnless(
        List.of(Place.inBounds(out)), call("code_rt_check_set", out.boxed(0), out.boxed(1)));
  }

  static void set(Selection out) {
    int slot = Place.isPlainField(out) ? Place.fixedSlot(out) : -1;
    if (out.isHot() && Place.isElement(out)) {
      setElement(out);
    } else if (slot >= 0 && (out.isHottest() || (out.isHot() && isUnshared(out)))) {
      store(
          out,
          Place.slot(unsharedObject(out, slot), integer(slot)),
          Repr.BOXED,
          contents(out.type(0), slot));
    } else if (out.isHot() && slot >= 0) {
      out.result(
          Repr.OBJECT,
          call("code_rt_set_slot_take", out.operand(0, Repr.OBJECT), integer(slot), out.boxed(2)));
    } else if (out.isHottest() && Place.isPlainField(out)) {
      setFound(out, Place.find(out));
    } else {
      out.resultOrFailure(out.callWithOperands("code_rt_set_take"));
    }
  }

  static void setFound(Selection out, Expr position) {
    out.resultOrFailure(
        call(
            "code_rt_set_found_take",
            out.operand(0, Repr.OBJECT),
            out.boxed(1),
            out.boxed(2),
            position));
  }

  static void setRepeats(Selection out) {
    Expr object = out.keptResult(Repr.OBJECT, out.operand(0, Repr.OBJECT));
    Expr count = integer(out.instruction().operands().size() - 1);
    out.body()
        .when(
            call("CODE_RT_UNLIKELY", object.arrow("shape").arrow("may_repeat")),
            () ->
                out.result(
                    Repr.OBJECT,
                    call("code_rt_set_repeats_take", object, out.arrayFrom(1), count)));
  }

  private static void setElement(Selection out) {
    checkBounds(out);
    Layout.Plain layout = Place.layout(out);
    if (layout.holds(out.type(2))) {
      store(
          out,
          Place.element(out, unsharedArray(out), layout, out.whole(1)),
          Repr.of(layout),
          layout.narrow(out.type(0).arrays().element()));
    } else {
      out.result(
          Repr.ARRAY,
          call(
              out.isHottest() ? "code_rt_store_take" : "code_rt_array_set_take",
              out.operand(0, Repr.ARRAY),
              out.whole(1),
              out.boxed(2)));
    }
  }

  /** What a slot may hold. Joining the types of several would unify their cells. */
  private static Type contents(Type container, int slot) {
    List<Type> held =
        container.records().stream().map(record -> record.slots().get(slot).type()).toList();
    List<Type> counted = held.stream().filter(type -> type.mayBe(Kinds.COUNTED)).toList();
    if (counted.size() != 1) {
      return counted.isEmpty() ? Type.NOTHING : Type.ANY;
    }
    return held.stream().anyMatch(type -> type.mayBe(Kinds.NUMBER))
        ? counted.get(0).join(Type.NUMBER)
        : counted.get(0);
  }

  private static void store(Selection out, Expr place, Repr repr, Type old) {
    Expr replaced =
        old.mayBe(Kinds.COUNTED) && !out.instruction().closes()
            ? out.hold(Repr.BOXED, place)
            : null;
    out.assign(place, out.operand(2, repr));
    if (replaced != null) {
      out.release(old, Repr.BOXED, replaced);
    }
  }

  /** These two make the result the first operand, ready for a change to one part, and return it. */
  static Expr unsharedArray(Selection out) {
    Expr array = out.operand(0, Repr.ARRAY);
    boolean isFlat = out.isHottest() && !out.type(0).arrays().element().mayBe(Kinds.COUNTED);
    String function = isFlat ? "code_rt_own_flat_element_take" : "code_rt_own_element_take";
    return out.keptResult(
        Repr.ARRAY, isUnshared(out) ? array : call(function, array, out.whole(1)));
  }

  private static Expr unsharedObject(Selection out, int slot) {
    Expr object = out.operand(0, Repr.OBJECT);
    Type known = out.isHottest() ? out.type(0) : Type.ANY;
    return out.keptResult(
        Repr.OBJECT, isUnshared(out) ? object : out.unit().copiers().unshared(known, object, slot));
  }

  private static boolean isUnshared(Selection out) {
    return out.instruction().attribute() == Sharing.UNSHARED;
  }

  static void open(Selection out) {
    int slot = Place.isPlainField(out) ? Place.fixedSlot(out) : -1;
    if (out.isHot() && Place.isElement(out) && Place.layout(out) == Layout.BOXED) {
      moveOut(out, Place.element(out, unsharedArray(out), Layout.BOXED, out.whole(1)));
    } else if (out.isHot() && slot >= 0) {
      moveOut(out, Place.slot(unsharedObject(out, slot), integer(slot)));
    } else if (out.isHottest() && Place.isPlainField(out)) {
      openFound(out, Place.find(out));
    } else {
      Expr part = out.body().locals().scratch("CodeRtValue", "part");
      out.result(Repr.BOXED, call("code_rt_open_take", out.boxed(0), out.boxed(1), part.address()));
      out.result(1, Repr.BOXED, part);
    }
  }

  private static void moveOut(Selection out, Expr place) {
    out.result(1, Repr.BOXED, place);
    out.assign(place, name("CODE_RT_NULL"));
  }

  static void openFound(Selection out, Expr position) {
    Expr part = out.body().locals().scratch("CodeRtValue", "found");
    out.result(
        Repr.BOXED,
        call(
            "code_rt_open_found_take",
            out.operand(0, Repr.OBJECT),
            out.boxed(1),
            position,
            part.address()));
    out.result(1, Repr.BOXED, part);
  }

  static void forget(Selection out) {
    int slot = Place.isPlainField(out) ? Place.fixedSlot(out) : -1;
    if (out.isHottest() && slot >= 0) {
      Expr record = out.keptResult(Repr.OBJECT, out.operand(0, Repr.OBJECT));
      out.run(call("code_rt_forget_slot", record, integer(slot)));
    } else if (out.isHottest() && Place.isElement(out)) {
      out.run(
          call(
              "code_rt_forget_element",
              out.keptResult(Repr.ARRAY, out.operand(0, Repr.ARRAY)),
              out.position(1)));
    } else {
      out.result(Repr.BOXED, out.callWithOperands("code_rt_forget_take"));
    }
  }
}
