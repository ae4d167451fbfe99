package codelang.codegen.guess;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.type.Kinds;
import java.util.List;

/** Has every array made in the layout that the guesses about it will expect. */
public final class Layouts {
  private Layouts() {}

  public static void run(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction instruction : List.copyOf(block.instructions())) {
        switch (instruction.op()) {
          case MAKE_ARRAY, FILL, COUNT_TO ->
              instruction.setAttribute(instruction.result().type().expectedLayout());
          case NATIVE -> widenAnswers(function, instruction);
          default -> {}
        }
      }
    }
  }

  /** A module packs a new array as tightly as it can. */
  private static void widenAnswers(Function function, Instruction call) {
    List<Native.Promise> promises = call.attribute(Native.class).answer();
    for (int i = 0; i < promises.size() && call.hasExit(); i++) {
      Register array = call.results().get(i);
      if (promises.get(i) instanceof Native.ArrayOf && array.type().isOnly(Kinds.ARRAY)) {
        Register packed = function.newRegister();
        packed.setType(array.type());
        call.results().set(i, packed);
        call.next()
            .target()
            .instructions()
            .add(0, Instruction.defining(array, Op.WIDEN, array.type().expectedLayout(), packed));
      }
    }
  }
}
