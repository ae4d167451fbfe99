package codelang.codegen.emit;

import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The C for operations that read a part of a container or a String. */
final class Reads {
  /** Testing more shapes than this in turn is slower than a cached lookup. */
  private static final int MOST_SHAPE_TESTS = 4;

  private final Body out;
  private final Instruction instruction;
  private final Type container;

  Reads(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
    container = instruction.type(0);
  }

  void field() {
    int slot = Place.slot(instruction);
    String generic = out.callWithOperands("code_rt_field_borrow");
    if (slot < 0 && !out.isHot()) {
      out.resultOrFailure(generic);
      return;
    }
    out.exitUnless(out.conditionsFor(0, Kinds.OBJECT), generic);
    String object = out.operand(0, Repr.OBJECT);
    if (slot >= 0) {
      out.result(Repr.BOXED, Place.slotOf(object, slot));
    } else {
      out.result(Repr.BOXED, searchedField(object));
    }
  }

  private String searchedField(String object) {
    String key = Objects.requireNonNull(instruction.text(1));
    List<Shape> holders =
        container.records().stream().map(RecordType::shape).filter(s -> s.slot(key) >= 0).toList();
    if (container.entries() != null || holders.size() > MOST_SHAPE_TESTS) {
      return C.call("code_rt_cached_field_borrow", object, out.boxed(1), out.unit().fieldCache());
    }
    var choice = new StringBuilder("(");
    for (Shape shape : holders) {
      choice.append(object).append("->shape == ").append(out.unit().shape(shape));
      choice.append(" ? ").append(Place.slotOf(object, shape.slot(key))).append(" : ");
    }
    return choice.append("CODE_RT_NULL)").toString();
  }

  void index() {
    out.resultOrFailure(
        unlessSpecial("code_rt_lent_index_borrow", "code_rt_packed_index_borrow", indexed()));
  }

  private String indexed() {
    if (out.isHot() && instruction.type(1).isOnly(Kinds.NUMBER)) {
      if (container.isOnly(Kinds.ARRAY)) {
        Layout.Plain layout = Place.layout(out, container);
        String array = out.operand(0, Repr.ARRAY);
        return layout == Layout.NONE
            ? C.call("code_rt_index_array_borrow", array, out.position(1))
            : C.choice(
                Place.inBounds(out),
                Repr.of(layout).convert(Place.element(array, layout, out.position(1)), Repr.BOXED),
                "CODE_RT_NULL");
      }
      return container.isOnly(Kinds.STRING)
          ? character("code_rt_index_string", out.position(1))
          : C.call("code_rt_fast_index_borrow", out.boxed(0), out.position(1));
    }
    if (instruction.operands().size() == 3 && container.isOnly(Kinds.OBJECT)) {
      return C.call(
          "code_rt_slot_or_null", out.operand(0, Repr.OBJECT), out.operand(2, Repr.INTEGER));
    }
    return C.call("code_rt_index_borrow", out.boxed(0), out.boxed(1));
  }

  private String elementUnlessSpecial(String usual) {
    return unlessSpecial("code_rt_lent_element_borrow", "code_rt_unpack_borrow", usual);
  }

  /** The inline reads know only plain layouts. This adds the others that a read may meet. */
  private String unlessSpecial(String ofLent, String ofPacked, String usual) {
    String read = usual;
    if (out.isHot() && out.unit().symbols().packings().mayInclude(container)) {
      read = unless("code_rt_is_packed", ofPacked, read);
    }
    return container.mayBe(Kinds.ARRAY) && container.arrays().lent()
        ? unless("code_rt_is_lent", ofLent, read)
        : read;
  }

  private String unless(String test, String function, String usual) {
    String array = out.operand(0, Repr.ARRAY);
    var conditions = new ArrayList<>(out.conditionsFor(0, Kinds.ARRAY));
    conditions.add(C.call(test, array));
    return C.choice(
        String.join(" && ", conditions), C.call(function, array, out.position(1)), usual);
  }

  void reach() {
    String generic = C.call("code_rt_reach_borrow", out.boxed(0), out.boxed(1));
    if (out.isHot() && Place.isElement(instruction)) {
      out.exitUnless(List.of(Place.inBounds(out)), generic);
      element(out.position(1));
    } else if (instruction.operands().size() > 2) {
      String position = out.operand(2, Repr.INTEGER);
      out.exitUnless(List.of(position + " >= 0"), generic);
      out.result(Repr.BOXED, Place.slotOf(out.operand(0, Repr.OBJECT), position));
    } else {
      out.resultOrFailure(generic);
    }
  }

  void length() {
    if (container.isOnly(Kinds.ARRAY)) {
      out.result(Repr.INTEGER, "(int64_t)" + out.operand(0, Repr.ARRAY) + "->length");
    } else if (container.isOnly(Kinds.STRING)) {
      out.result(Repr.INTEGER, C.call("code_rt_string_length", out.boxed(0)));
    } else if (out.isHot() && !instruction.hasExit()) {
      out.result(Repr.INTEGER, C.call("code_rt_size", out.boxed(0)));
    } else {
      out.resultOrFailure(out.callWithOperands("code_rt_length"));
    }
  }

  void keyAt() {
    String position = out.operand(1, Repr.INTEGER);
    if (container.isOnly(Kinds.OBJECT)) {
      out.result(Repr.BOXED, out.operand(0, Repr.OBJECT) + "->shape->keys[" + position + "]");
    } else {
      out.result(Repr.BOXED, C.call("code_rt_key_at_borrow", out.boxed(0), position));
    }
  }

  void valueAt() {
    String position = out.operand(1, Repr.INTEGER);
    if (container.isOnly(Kinds.STRING)) {
      out.result(
          Repr.BOXED, character(out.isHot() ? "code_rt_char_at" : "code_rt_string_at", position));
    } else if (container.isOnly(Kinds.OBJECT)) {
      out.result(Repr.BOXED, Place.slotOf(out.operand(0, Repr.OBJECT), position));
    } else if (container.isOnly(Kinds.ARRAY) && out.isHot()) {
      element(position);
    } else {
      String function = out.isHot() ? "code_rt_fast_value_at_borrow" : "code_rt_value_at_borrow";
      out.result(Repr.BOXED, elementUnlessSpecial(C.call(function, out.boxed(0), position)));
    }
  }

  private String character(String function, String position) {
    return instruction.operands().size() > 2
        ? C.call(
            "code_rt_index_direct", out.boxed(0), position, String.join(", ", out.integersFrom(2)))
        : C.call(function, out.boxed(0), position);
  }

  private void element(String position) {
    String array = out.operand(0, Repr.ARRAY);
    Layout.Plain layout = Place.layout(out, container);
    if (layout == Layout.NONE) {
      out.result(
          Repr.BOXED,
          elementUnlessSpecial(C.call("code_rt_plain_element_borrow", array, position)));
    } else {
      out.result(
          Repr.of(layout),
          Place.itemsRead(out, instruction, C.elementType(layout)) + "[" + position + "]");
    }
  }

  void slice(String suffix) {
    boolean isArray = container.isOnly(Kinds.ARRAY);
    if (!out.isHot() || !(isArray || container.isOnly(Kinds.STRING))) {
      out.resultOrFailure(out.callWithOperands("code_rt_range" + suffix));
      return;
    }
    Repr repr = isArray ? Repr.ARRAY : Repr.BOXED;
    String whole = out.operand(0, repr);
    String length = isArray ? whole + "->length" : C.call("code_rt_string_length", whole);
    String start = out.hold(Repr.INTEGER, out.bound(1, "0", length));
    String end = out.bound(2, start, length);
    String function = isArray ? "code_rt_array_slice" : "code_rt_string_slice";
    out.result(repr, C.call(function + suffix, whole, start, end));
  }
}
