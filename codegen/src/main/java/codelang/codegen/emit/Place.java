package codelang.codegen.emit;

import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Type;

/** Finds where in a container a part is kept, when the types of the first two operands say. */
final class Place {
  private Place() {}

  /** The slot that every object of the first operand has the constant key in, or -1. */
  static int slot(Instruction instruction) {
    Type type = instruction.type(0);
    String key = instruction.text(1);
    if (key == null || type.entries() != null || type.records().isEmpty()) {
      return -1;
    }
    int slot = type.records().get(0).shape().slot(key);
    for (RecordType record : type.records()) {
      if (record.shape().slot(key) != slot) {
        return -1;
      }
    }
    return slot;
  }

  static String slotOf(String object, Object slot) {
    return C.call("code_rt_slots", object) + "[" + slot + "]";
  }

  /** The plain layout of those arrays of a type that have any element, or else {@code NONE}. */
  static Layout.Plain layout(Body out, Type type) {
    if (type.arrays().layout() instanceof Layout.Plain known
        && known != Layout.NONE
        && known != Layout.UNPACKED) {
      return known;
    }
    return out.unit().symbols().packings().areSurelyBoxed(type)
        ? Layout.Plain.BOXED
        : Layout.Plain.NONE;
  }

  static String element(String array, Layout.Plain layout, String index) {
    return C.call("CODE_RT_ITEMS", C.elementType(layout), array) + "[" + index + "]";
  }

  /** The elements that a read looks among, by way of their address if it was given that. */
  static String itemsRead(Body out, Instruction read, String type) {
    return read.operands().size() == 3
        ? "((" + type + " *)" + out.operand(2, Repr.INTEGER) + ")"
        : C.call("CODE_RT_ITEMS", type, out.operand(0, Repr.ARRAY));
  }

  static boolean isElement(Instruction instruction) {
    return instruction.type(0).isOnly(Kinds.ARRAY) && instruction.type(1).isOnly(Kinds.NUMBER);
  }

  static String inBounds(Body out) {
    return C.call("code_rt_in_bounds", out.position(1), out.operand(0, Repr.ARRAY) + "->length");
  }
}
