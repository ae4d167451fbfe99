package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Loan;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the fields in which a library's host may lend it an Array. The handler must only read the
 * Array's length and elements, and about once each, since the host's elements are far apart. It
 * must also have no effect: then nothing can change the Array meanwhile, and an element that turns
 * out to be malformed does no harm.
 *
 * <pre>
 * %1 = field particle%0, "values"   =>   %1 = field[lent] particle%0, "values"
 * %2 = call[Sum] %1                      %2 = call[Sum] %1
 * </pre>
 */
public final class LendArrays {
  private final Set<Function> withEffects = new HashSet<>();
  private final Map<Function, Reader> readers = new HashMap<>();
  private final ProgramContext program;
  private final CallGraph graph;

  /** A function's uses, and how deep in its loops each block is. */
  private record Reader(Uses uses, Map<Block, Integer> depths) {
    static Reader of(FunctionContext context) {
      var depths = new HashMap<Block, Integer>();
      for (Loop loop : context.loops()) {
        loop.blocks().forEach(block -> depths.merge(block, 1, Integer::sum));
      }
      return new Reader(context.uses(), depths);
    }

    int depth(Block block) {
      return depths.getOrDefault(block, 0);
    }
  }

  private LendArrays(ProgramContext program) {
    this.program = program;
    graph = program.callGraph();
    for (Function function : graph.calleesFirst()) {
      function.forEachInstruction(
          instruction -> {
            if (isEffect(instruction)) {
              withEffects.add(function);
            }
          });
    }
  }

  public static void run(ProgramContext context) {
    Program program = context.ir();
    for (Function entry : program.withRole(Function.Role.ENTRY)) {
      if (program.isLibrary() && entry.name().equals(Program.DISPATCH)) {
        var pass = new LendArrays(context);
        entry.forEachInstruction(call -> pass.lendArguments(call, program.loans()));
      }
    }
  }

  private static boolean isEffect(Instruction instruction) {
    return instruction.op() == Op.STORE
        || instruction.op() == Op.SERVICE
        || (instruction.attribute() instanceof Native particle && particle.link() >= 0);
  }

  private boolean isQuery(Function function, Set<Function> seen) {
    return !seen.add(function)
        || (!withEffects.contains(function)
            && graph.callees(function).stream().allMatch(callee -> isQuery(callee, seen)));
  }

  private void lendArguments(Instruction call, List<Loan> loans) {
    if (call.op() != Op.CALL) {
      return;
    }
    Function handler = call.attribute(Function.class);
    for (int i = 0; i < call.operands().size(); i++) {
      Instruction field = Instruction.behind(call.operand(i), Op.FIELD);
      if (field != null && isOnlyRead(handler, i) && isQuery(handler, new HashSet<>())) {
        var loan = new Loan(handler.name(), Objects.requireNonNull(field.text(1)));
        field.setAttribute(loan);
        loans.add(loan);
      }
    }
  }

  private boolean isOnlyRead(Function function, int parameter) {
    Reader reader = readers.computeIfAbsent(function, key -> Reader.of(program.of(key)));
    return !graph.isRecursive(function)
        && reader.uses().of(function.parameters().get(parameter)).stream()
            .allMatch(use -> onlyReads(use, reader.depth(use.block())));
  }

  private boolean onlyReads(Uses.Use use, int depth) {
    Instruction user = use.instruction();
    return use.edge() == null
        && switch (user.op()) {
          case LENGTH, IS_KIND, KEY_AT -> true;
          case EXPECT -> user.attribute() == Check.LOOP;
          case INDEX, VALUE_AT -> use.index() == 0 && depth <= 1;
          case EQUAL -> needsNoElements(user.operand(1 - use.index()));
          case CALL -> depth == 0 && isOnlyRead(user.attribute(Function.class), use.index());
          default -> false;
        };
  }

  /** Whether comparing an Array with this value looks at no element. */
  private static boolean needsNoElements(Value other) {
    Instruction literal = Instruction.behind(other, Op.MAKE_ARRAY);
    return literal == null ? !other.type().mayBe(Kinds.ARRAY) : literal.operands().isEmpty();
  }
}
