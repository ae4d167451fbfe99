package codelang.codegen.emit;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import java.util.List;
import java.util.StringJoiner;

/** The C for computing and checking positions in a container. */
final class Positions {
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
    out.result(
        Repr.INTEGER,
        C.call("code_rt_find", out.operand(0, Repr.OBJECT) + "->shape", out.boxed(1)));
  }
}
