package codelang.codegen.emit;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Sharing;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.List;

/** The C for operations that make a container, or change one in place when it is not shared. */
final class Updates {
  private final Body out;
  private final Instruction instruction;

  Updates(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  private String layoutAttribute() {
    return out.unit().layout(instruction.attribute(Layout.class));
  }

  void makeArray() {
    List<String> items = out.boxedFrom(0);
    out.result(
        Repr.ARRAY,
        C.call("code_rt_array_of_take", C.values(items), "" + items.size(), layoutAttribute()));
  }

  void makeObject() {
    List<String> pairs = out.boxedFrom(0);
    out.result(
        Repr.OBJECT, C.call("code_rt_object_of_take", C.values(pairs), "" + pairs.size() / 2));
  }

  void makeRecord() {
    String shape = out.unit().shape(instruction.attribute(Shape.class));
    List<String> values = out.boxedFrom(0);
    if (!out.isHot()) {
      out.result(Repr.OBJECT, C.call("code_rt_record_of_take", C.values(values), shape));
      return;
    }
    String record = out.hold(Repr.OBJECT, C.call("code_rt_record_new", shape, "" + values.size()));
    for (int slot = 0; slot < values.size(); slot++) {
      out.assign(Place.slotOf(record, slot), values.get(slot));
    }
    out.result(Repr.OBJECT, record);
  }

  void countTo() {
    out.exitUnless(Arithmetic.isWhole(out, instruction, 0, Op.COUNT_TO.countDomain()));
    out.result(
        Repr.ARRAY, C.call("code_rt_count_to", out.operand(0, Repr.INTEGER), layoutAttribute()));
  }

  void fill() {
    out.exitUnless(Arithmetic.isWhole(out, instruction, 1, Op.FILL.countDomain()));
    String count = "(size_t)" + out.operand(1, Repr.INTEGER);
    out.result(Repr.ARRAY, C.call("code_rt_array_fill", out.boxed(0), count, layoutAttribute()));
  }

  void widen() {
    String function =
        instruction.attribute() instanceof Packing
            ? "code_rt_array_pack_take"
            : "code_rt_array_widen_take";
    out.result(Repr.ARRAY, C.call(function, out.operand(0, Repr.ARRAY), layoutAttribute()));
  }

  void splice() {
    String length = C.call("code_rt_size", out.boxed(0));
    out.resultOrFailure(
        C.call(
            "code_rt_splice_take",
            out.boxed(0),
            out.bound(1, "0", length),
            out.bound(2, "0", length),
            out.boxed(3)));
  }

  void unshare() {
    String array = out.operand(0, Repr.ARRAY);
    String runs =
        C.binary(
            out.operand(1, Repr.INTEGER),
            instruction.attribute(Boolean.class) ? "<=" : "<",
            out.operand(2, Repr.INTEGER));
    out.result(Repr.ARRAY, C.choice(runs, C.call("code_rt_own_array_take", array), array));
  }

  void push() {
    if (out.isHot()
        && instruction.type(0).arrays().layout() instanceof Layout.Plain layout
        && layout.holds(instruction.type(1))) {
      String array = withRoom();
      out.assign(
          Place.element(array, layout, array + "->length++"), out.operand(1, Repr.of(layout)));
      out.result(Repr.ARRAY, array);
    } else {
      String array = out.operand(0, Repr.ARRAY);
      checkLength(array);
      String function = out.isHot() ? "code_rt_push_take" : "code_rt_array_push_take";
      out.result(Repr.ARRAY, C.call(function, array, out.boxed(1)));
    }
  }

  /** The first operand, unshared and with room for one more element. */
  String withRoom() {
    String array = out.hold(Repr.ARRAY, out.operand(0, Repr.ARRAY));
    out.nest(
        "when",
        C.call("CODE_RT_UNLIKELY", "!" + C.call("code_rt_has_room", array)),
        () -> {
          checkLength(array);
          out.assign(array, C.call("code_rt_array_make_room_take", array));
        });
    return array;
  }

  private void checkLength(String array) {
    out.exitUnless(
        List.of(array + "->length < CODE_RT_MAX_ELEMENTS"),
        C.call("code_rt_check_add", out.boxed(0), "CODE_RT_NULL"));
  }

  void checkSet() {
    if (out.isHot() && Place.isElement(instruction)) {
      checkBounds();
    } else {
      out.exitUnless(out.callWithOperands("code_rt_check_set"));
    }
  }

  private void checkBounds() {
    out.exitUnless(
        List.of(Place.inBounds(out)), C.call("code_rt_check_set", out.boxed(0), out.boxed(1)));
  }

  /** Whether the operands name a field other than the class, of nothing but objects. */
  private boolean isPlainField() {
    String key = instruction.text(1);
    return instruction.type(0).isOnly(Kinds.OBJECT) && key != null && !key.equals(Shape.CLASS_KEY);
  }

  void set() {
    int slot = isPlainField() ? Place.slot(instruction) : -1;
    if (instruction.operands().size() > 3) {
      String object = out.operand(0, Repr.OBJECT);
      out.resultOrFailure(
          C.call(
              "code_rt_set_found_take",
              object,
              out.boxed(1),
              out.boxed(2),
              out.operand(3, Repr.INTEGER)));
    } else if (out.isHot() && Place.isElement(instruction)) {
      setElement();
    } else if (out.isHot() && slot >= 0) {

      String record = unshared(Repr.OBJECT);
      store(Place.slotOf(record, slot), Repr.BOXED, contents(slot));
      out.result(Repr.OBJECT, record);
    } else if (out.isHot() && isPlainField()) {
      String object = out.operand(0, Repr.OBJECT);
      out.resultOrFailure(
          C.call(
              "code_rt_cached_set_take",
              object,
              out.boxed(1),
              out.boxed(2),
              out.unit().fieldCache()));
    } else {
      out.resultOrFailure(out.callWithOperands("code_rt_set_take"));
    }
  }

  private void setElement() {
    checkBounds();
    Type type = instruction.type(0);
    Layout.Plain layout = Place.layout(out, type);
    if (layout.holds(instruction.type(2))) {
      String array = unshared(Repr.ARRAY);
      store(
          Place.element(array, layout, index()),
          Repr.of(layout),
          layout.narrow(type.arrays().elements().type()));
      out.result(Repr.ARRAY, array);
    } else {
      out.result(
          Repr.ARRAY,
          C.call("code_rt_store_take", out.operand(0, Repr.ARRAY), index(), out.boxed(2)));
    }
  }

  private String index() {
    return out.operand(1, Repr.INTEGER);
  }

  /** What a slot may hold. Joining the types of several would unify their cells. */
  private Type contents(int slot) {
    List<Type> counted =
        instruction.type(0).records().stream()
            .map(record -> record.slots().get(slot).type())
            .filter(type -> type.mayBe(Kinds.COUNTED))
            .toList();
    return counted.isEmpty() ? Type.NOTHING : counted.size() == 1 ? counted.get(0) : Type.ANY;
  }

  private void store(String place, Repr repr, Type old) {
    boolean replaces = old.mayBe(Kinds.COUNTED) && !instruction.closes();
    String held = replaces ? out.hold(Repr.BOXED, place) : "";
    out.assign(place, out.operand(2, repr));
    if (replaces) {
      Releases.release(out, old, Repr.BOXED, held);
    }
  }

  private String unshared(Repr repr) {
    String container = out.operand(0, repr);
    String function = repr == Repr.ARRAY ? "code_rt_own_array_take" : "code_rt_own_object_take";
    return out.hold(
        repr,
        instruction.attribute() == Sharing.UNSHARED ? container : C.call(function, container));
  }

  void open() {
    int slot = isPlainField() ? Place.slot(instruction) : -1;
    boolean isElement =
        Place.isElement(instruction) && Place.layout(out, instruction.type(0)) == Layout.BOXED;
    if (out.isHot() && (isElement || slot >= 0)) {
      Repr repr = isElement ? Repr.ARRAY : Repr.OBJECT;
      String container = unshared(repr);
      String place =
          isElement
              ? Place.element(container, Layout.Plain.BOXED, index())
              : Place.slotOf(container, slot);
      out.result(1, Repr.BOXED, C.call("code_rt_move_out", "&" + place));
      out.result(repr, container);
    } else {
      String part = out.scratch("CodeRtValue", "part");
      out.result(
          Repr.BOXED,
          instruction.operands().size() > 2
              ? C.call(
                  "code_rt_open_found_take",
                  out.operand(0, Repr.OBJECT),
                  out.boxed(1),
                  out.operand(2, Repr.INTEGER),
                  "&" + part)
              : C.call("code_rt_open_take", out.boxed(0), out.boxed(1), "&" + part));
      out.result(1, Repr.BOXED, part);
    }
  }

  void forget() {
    int slot = isPlainField() ? Place.slot(instruction) : -1;
    if (out.isHot() && slot >= 0) {
      String record = out.operand(0, Repr.OBJECT);
      String forget = C.call("code_rt_replace", "&" + Place.slotOf(record, slot), "CODE_RT_NULL");
      out.nest("when", record + "->count == 1", () -> out.run(forget));
      out.result(Repr.OBJECT, record);
    } else if (out.isHot() && Place.isElement(instruction)) {
      out.run(C.call("code_rt_forget_element", out.operand(0, Repr.ARRAY), out.position(1)));
      out.result(Repr.ARRAY, out.operand(0, Repr.ARRAY));
    } else {
      out.result(Repr.BOXED, out.callWithOperands("code_rt_forget_take"));
    }
  }
}
