package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the calls that would copy a table each time: the callee changes an entry of an argument,
 * which the caller keeps until it has seen the answer. Inlined, the change can wait for that, as
 * {@link SinkUpdates} has it.
 */
final class KeptArguments {
  private final ProgramContext program;

  /** The functions that change an entry in a parameter, themselves or by a call. */
  private final Set<Function> changing = new HashSet<>();

  /** Those of them that are given something which is still needed. */
  private final Set<Function> copying = new HashSet<>();

  private KeptArguments(ProgramContext program) {
    this.program = program;
  }

  /** The functions that such calls go to. */
  static Set<Function> callees(ProgramContext program, CallGraph graph) {
    var search = new KeptArguments(program);
    List<Function> order =
        graph.calleesFirst().stream().filter(each -> each.tier() != Tier.COLD).toList();
    order.forEach(search::findChanges);
    for (int i = order.size() - 1; i >= 0 && !search.changing.isEmpty(); i--) {
      search.findCopies(order.get(i));
    }
    return search.copying;
  }

  private void findChanges(Function function) {
    var holders = new Holders(program.of(function));
    function.forEachInstruction(
        instruction -> {
          if (changedBy(instruction).anyMatch(value -> isFromParameter(value, function, holders))) {
            changing.add(function);
          }
        });
  }

  /** Appending and cutting are left out, since a long Array that is shared lends its storage. */
  private Stream<Value> changedBy(Instruction instruction) {
    boolean changesEntry =
        switch (instruction.op()) {
          case DELETE -> true;
          case SET -> !(instruction.operand(1) instanceof Constant);
          case ADD -> Instruction.behind(instruction.operand(1), Op.MAKE_OBJECT) != null;
          default -> false;
        };
    if (changesEntry) {
      return Stream.of(instruction.operand(0));
    }
    return instruction.op() == Op.CALL && changing.contains(instruction.attribute(Function.class))
        ? instruction.operands().stream().filter(value -> value.type().mayBe(Kinds.CONTAINER))
        : Stream.empty();
  }

  private static boolean isFromParameter(Value value, Function function, Holders holders) {
    return holders.rootOf(value, 0) instanceof Register root
        && root.block() == function.entry()
        && root.definition() == null;
  }

  private void findCopies(Function caller) {
    FunctionContext context = program.of(caller);
    var holders = new Holders(context);
    for (Block block : context.hotBlocks()) {
      for (Instruction call : block.instructions()) {
        if (call.op() == Op.CALL
            && changedBy(call)
                .anyMatch(
                    argument ->
                        (copying.contains(caller) && isFromParameter(argument, caller, holders))
                            || (mayBeReplaced(argument, caller, holders)
                                && !holders.letGo((Register) argument, block, call, true)))) {
          copying.add(call.attribute(Function.class));
        }
      }
    }
  }

  /**
   * Whether the variable that an argument is from may be assigned. One in a loop has a parameter.
   */
  private static boolean mayBeReplaced(Value argument, Function caller, Holders holders) {
    return argument instanceof Register register
        && (holders.rootOf(argument, 0) instanceof Global global
            ? caller.instructions(Op.STORE).stream().anyMatch(store -> store.attribute() == global)
            : register.definition() == null && register.block() != caller.entry());
  }
}
