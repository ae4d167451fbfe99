package codelang.codegen.opt;

import codelang.codegen.infer.Foreignness;
import codelang.codegen.ir.Cloner;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.pass.ProgramContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gives a host copies of the handlers. A host may send any handler anything, which would otherwise
 * leave nothing known of the values that the program passes among its own handlers.
 */
public final class HostCopies {
  /** In instructions. Past this, a host shares the originals. */
  private static final int BUDGET = 8000;

  private final Program program;
  private final Foreignness foreignness;
  private final Map<Foreignness.Version, Function> copies = new HashMap<>();

  /** What each call is to call, which changes only once all the copies have been made. */
  private final Map<Instruction, Function> targets = new LinkedHashMap<>();

  private int spent;

  private HostCopies(Program program, List<Function> entries) {
    this.program = program;
    foreignness = new Foreignness(entries);
  }

  public static void run(ProgramContext context) {
    Program program = context.ir();
    List<Function> entries = program.withRole(Function.Role.ENTRY);
    var pass = new HostCopies(program, entries);
    entries.forEach(entry -> pass.route(Foreignness.allForeign(entry), entry));
    pass.targets.forEach(HostCopies::redirect);
    if (!pass.copies.isEmpty()) {
      context.signaturesChanged();
    }
  }

  /** Notes where the calls go in a function that is, or is a copy of, a version's. */
  private void route(Foreignness.Version version, Function function) {
    List<Instruction> originals = calls(version.function());
    List<Instruction> calls = calls(function);
    for (int i = 0; i < calls.size(); i++) {
      Foreignness.Version callee =
          Objects.requireNonNull(foreignness.callees(version).get(originals.get(i)));
      targets.put(calls.get(i), functionFor(callee));
    }
  }

  private static List<Instruction> calls(Function function) {
    var calls = new ArrayList<Instruction>();
    function.forEachInstruction(
        instruction -> {
          if (instruction.op() == Op.CALL) {
            calls.add(instruction);
          }
        });
    return calls;
  }

  private Function functionFor(Foreignness.Version version) {
    Function original = version.function();
    Function copy = copies.get(version);
    if (copy == null && !version.isOriginal() && spent <= BUDGET) {
      spent += original.size();
      copy = Cloner.copy(original, original.name() + " for a host " + version.depths());
      copies.put(version, copy);
      program.functions().add(program.functions().indexOf(original) + 1, copy);
      route(version, copy);
    }
    return copy == null ? original : copy;
  }

  /** The exit of a call starts by catching that callee's answer. */
  private static void redirect(Instruction call, Function callee) {
    call.setAttribute(callee);
    if (call.hasExit()) {
      call.exit().target().instructions().get(0).setAttribute(callee);
    }
  }
}
