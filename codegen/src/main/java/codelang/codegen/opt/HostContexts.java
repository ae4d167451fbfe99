package codelang.codegen.opt;

import codelang.codegen.ir.Cloner;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.pass.ProgramContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gives what arrives from outside its own copies of the handlers. It may be anything, which would
 * otherwise leave nothing proved of the values that the program passes among its own handlers.
 */
final class HostContexts {
  /** In instructions. If the copies would pass this there are none, and types are only likely. */
  private static final int BUDGET = 10_000;

  private final Program program;
  private final Foreignness foreignness;
  private final Map<Foreignness.Version, Function> copies = new HashMap<>();

  /** What each call is to call, which changes only once all the copies have been made. */
  private final Map<Instruction, Function> targets = new LinkedHashMap<>();

  private HostContexts(Program program, List<Function> entries) {
    this.program = program;
    foreignness = new Foreignness(entries);
  }

  static void separate(ProgramContext context) {
    Program program = context.ir();
    List<Function> entries = program.withRole(Function.Role.ENTRY);
    var pass = new HostContexts(program, entries);
    if (pass.foreignness.sizeOfCopies() > BUDGET) {
      return;
    }
    entries.forEach(entry -> pass.route(Foreignness.allForeign(entry), entry));
    pass.targets.forEach(Instruction::redirectCall);
    if (!pass.copies.isEmpty()) {
      context.signaturesChanged();
    }
  }

  /** Notes where the calls go in a function that is, or is a copy of, a version's. */
  private void route(Foreignness.Version version, Function function) {
    List<Instruction> originals = version.function().instructions(Op.CALL);
    List<Instruction> calls = function.instructions(Op.CALL);
    for (int i = 0; i < calls.size(); i++) {
      Foreignness.Version callee =
          Objects.requireNonNull(foreignness.callees(version).get(originals.get(i)));
      targets.put(calls.get(i), functionFor(callee));
    }
  }

  private Function functionFor(Foreignness.Version version) {
    Function original = version.function();
    Function copy = copies.get(version);
    if (copy == null && !version.isOriginal()) {
      copy = Cloner.copy(original, original.name() + " for a host " + version.depths());
      copies.put(version, copy);
      program.functions().add(program.functions().indexOf(original) + 1, copy);
      route(version, copy);
    }
    return copy == null ? original : copy;
  }
}
