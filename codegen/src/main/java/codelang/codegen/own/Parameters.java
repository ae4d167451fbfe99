package codelang.codegen.own;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which parameters a function owns. Borrowing saves a retain and a release, so it owns only
 * those that it stores, or that it may update in place, whole or in part.
 */
final class Parameters {
  private Parameters() {}

  static void infer(ProgramContext program) {
    List<Function> functions =
        program.callGraph().calleesFirst().stream().filter(each -> !each.isSeparate()).toList();
    for (Function function : functions) {
      if (function.role() == Function.Role.ENTRY) {
        function.ownedParameters().set(0, function.parameters().size());
      }
    }

    for (boolean changed = true; changed; ) {
      changed = false;
      for (Function function : functions) {
        BitSet owned = function.ownedParameters();
        for (int i = owned.nextClearBit(0);
            i < function.parameters().size();
            i = owned.nextClearBit(i + 1)) {
          Register parameter = function.parameters().get(i);
          if (isNeeded(parameter, true, program.of(function).uses(), new HashSet<>())) {
            owned.set(i);
            changed = true;
          }
        }
      }
    }
  }

  private static boolean isNeeded(Register value, boolean isWhole, Uses uses, Set<Register> seen) {
    if (!value.type().mayBe(Kinds.COUNTED) || !seen.add(value)) {
      return false;
    }
    for (Uses.Use use : uses.of(value)) {
      Instruction user = use.instruction();
      Register parameter = use.parameter();
      boolean needed;
      if (parameter != null) {
        needed = isNeeded(parameter, false, uses, seen);
      } else if (use.index() == 0 && (user.op() == Op.GUARD || user.op().isProjection())) {
        needed = isNeeded(user.result(), isWhole && user.op() == Op.GUARD, uses, seen);
      } else if (isWhole && !use.isCold()) {
        needed = Consumption.consumes(user, use.index());
      } else {
        needed = Consumption.updates(user, use.index());
      }
      if (needed) {
        return true;
      }
    }
    return false;
  }
}
