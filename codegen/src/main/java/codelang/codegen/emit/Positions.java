package codelang.codegen.emit;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The C for computing and checking positions in a container. */
final class Positions {
  private static final int ASCII = 128;

  private final Body out;
  private final Instruction instruction;

  Positions(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  void inBounds() {
    out.exitUnless(C.call("code_rt_in_bounds", String.join(", ", out.integersFrom(0))));
    out.result(Repr.INTEGER, out.operand(0, Repr.INTEGER));
  }

  void spans() {
    List<String> operands = out.integersFrom(0);
    String end =
        "(int64_t)" + operands.get(1) + (instruction.attribute(Boolean.class) ? " + 1" : "");
    var offset = new StringJoiner(" + ").add("(int64_t)0");
    operands.subList(3, operands.size()).forEach(offset::add);
    out.exitUnless(
        C.call("code_rt_spans", operands.get(0), end, operands.get(2), offset.toString()));
  }

  void compute() {
    String function = instruction.op() == Op.CLAMP ? "code_rt_clamp" : "code_rt_offset";
    out.result(Repr.INTEGER, C.call(function, String.join(", ", out.integersFrom(0))));
  }

  void find() {
    String found = C.call("code_rt_find", out.operand(0, Repr.OBJECT) + "->shape", out.boxed(1));
    Shape shape = instruction.type(0).onlyShape();
    if (shape != null
        && shape.size() <= Short.MAX_VALUE
        && instruction.type(1).isOnly(Kinds.CHAR)) {
      String character = C.binary(out.boxed(1), "-", "CODE_RT_TAG_CHAR");
      found = C.choice(character + " < " + ASCII, asciiSlots(shape) + "[" + character + "]", found);
    }
    out.result(Repr.INTEGER, found);
  }

  /** A table of the slot, or -1, that a shape has for each ASCII character. */
  private String asciiSlots(Shape shape) {
    var slots = new ArrayList<String>();
    for (char c = 0; c < ASCII; c++) {
      slots.add("" + shape.slot(String.valueOf(c)));
    }
    return out.unit().data().table("const int16_t", slots);
  }
}
