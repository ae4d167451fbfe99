package codelang.codegen.emit;

import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Packing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The C for arrays that hold their records inline. */
final class InlineRecords {
  private final Body out;
  private final Instruction instruction;

  InlineRecords(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  /** The members of an element's struct, the widest first so that there are no gaps. */
  static List<String> members(Packing packing) {
    var fields = new ArrayList<>(packing.eachField());
    fields.sort(Comparator.comparing(Packing.Field::layout).reversed());
    return fields.stream()
        .map(field -> C.elementType(field.layout()) + " " + member(field))
        .toList();
  }

  static String member(Packing.Field field) {
    return "f" + field.index();
  }

  private String place(String array, String index, Packing.Field field) {
    return C.call("CODE_RT_ITEMS", out.unit().elementType(field.packing()), array)
        + "["
        + index
        + "]."
        + member(field);
  }

  void read() {
    Packing.Field field = instruction.attribute(Packing.Field.class);
    String items = Place.itemsRead(out, instruction, out.unit().elementType(field.packing()));
    out.result(
        Repr.of(field.layout()), items + "[" + out.operand(1, Repr.INTEGER) + "]." + member(field));
  }

  void set() {
    String array =
        out.hold(Repr.ARRAY, C.call("code_rt_own_array_take", out.operand(0, Repr.ARRAY)));
    for (Packing.Field field : instruction.attribute(Packing.class).eachField()) {
      if (!isUnchanged(field)) {
        out.assign(
            place(array, out.operand(1, Repr.INTEGER), field),
            out.operand(2 + field.index(), Repr.of(field.layout())));
      }
    }
    out.result(Repr.ARRAY, array);
  }

  private boolean isUnchanged(Packing.Field field) {
    Instruction read = Instruction.behind(instruction.operand(2 + field.index()), Op.FIELD_AT);
    return read != null
        && read.attribute(Packing.Field.class).index() == field.index()
        && Aliases.unguarded(read.operand(0)) == Aliases.unguarded(instruction.operand(0))
        && Aliases.isSameIndex(read.operand(1), instruction.operand(1));
  }

  void push() {
    String array = new Updates(out, instruction).withRoom();
    String index = out.hold(Repr.INTEGER, array + "->length++");
    for (Packing.Field field : instruction.attribute(Packing.class).eachField()) {
      out.assign(
          place(array, index, field), out.operand(1 + field.index(), Repr.of(field.layout())));
    }
    out.result(Repr.ARRAY, array);
  }
}
