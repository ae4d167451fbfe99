package codelang.codegen.own;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Kinds;

/** Which operands an instruction takes a reference to. It only borrows the others. */
final class Consumption {
  private Consumption() {}

  static boolean consumes(Instruction instruction, int operand) {
    boolean taken =
        instruction.op() == Op.CALL
            ? instruction.attribute(Function.class).ownedParameters().get(operand)
            : instruction.op().form().consumes(operand);
    return taken && instruction.type(operand).mayBe(Kinds.COUNTED);
  }

  /**
   * Whether an operand may be changed in place, here or in a callee, and so had best be unshared.
   */
  static boolean updates(Instruction instruction, int operand) {
    Op op = instruction.op();
    return (op == Op.CALL || (op.isUpdate() && operand == 0)) && consumes(instruction, operand);
  }

  /** Whether it takes nothing when it exits. A callee cannot give its arguments back. */
  static boolean sparesOnExit(Instruction instruction) {
    return instruction.hasExit() && instruction.op() != Op.CALL;
  }
}
