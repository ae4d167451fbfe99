package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Cloner;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies small handlers, and those with one caller, into hot code. One with more than a small loop
 * stays a call: the loop pays for it, and a wrong guess there then costs only that one invocation.
 * A small recursive handler is copied into itself. One that would otherwise copy a table at each
 * call is inlined whatever it has in it.
 *
 * <pre>
 * %1 = call[Twice] x%0    =>    %1 = multiply x%0, 2
 * </pre>
 */
public final class Inline {
  /** In instructions, as all these sizes are. A tiny handler is no larger than a call of it. */
  private static final int TINY = 12;

  private static final int SMALL = 40;
  private static final int LARGEST_WITH_ONE_CALLER = 600;
  private static final int LARGEST_CALLER = 1200;

  /**
   * Merging the handlers that an entry chooses between would save little, and cost the C compiler
   * much.
   */
  private static final int LARGEST_ENTRY = 200;

  private static final int LARGEST_LEAVES = 16;
  private static final int LARGEST_UNROLLED = 64;

  private final ProgramContext program;
  private final CallGraph graph;
  private final Set<Function> copying;

  /**
   * The emits that call each function. Copies of one count once, and the runtime's calls not at
   * all.
   */
  private final Map<Function, Set<Object>> emits = new HashMap<>();

  /** Each callee and caller for which being the only call has counted. */
  private final Set<List<Function>> copied = new HashSet<>();

  private final Map<Function, Integer> loops = new HashMap<>();

  private Inline(ProgramContext program) {
    this.program = program;
    graph = CallGraph.ofDirectCalls(program.ir());
    copying = KeptArguments.callees(program, graph);
    for (Function function : program.ir().functions()) {
      loops.put(function, Loop.count(program.of(function).cfg()));
      function.instructions(Op.CALL).forEach(call -> count(function, call));
    }
  }

  public static void run(ProgramContext program) {
    var pass = new Inline(program);
    pass.graph.calleesFirst().forEach(pass::inlineInto);
    program.signaturesChanged();
  }

  private void count(Function caller, Instruction call) {
    Set<Object> known =
        emits.computeIfAbsent(call.attribute(Function.class), key -> new HashSet<>());
    if (caller.role() != Function.Role.ENTRY && caller.tier() != Tier.COLD) {
      known.add(Objects.requireNonNullElse(call.site(), caller));
    }
  }

  private void inlineInto(Function caller) {
    if (caller.tier() != Tier.COLD) {
      inlineOthersInto(caller);
    }
    if (caller.tier() == Tier.SPECULATED
        && graph.isOnlySelfRecursive(caller)
        && loops.getOrDefault(caller, 0) == 0) {
      unroll(caller);
    }
  }

  /** Most calls of a recursive handler are at or near its leaves, and these are then not calls. */
  private void unroll(Function function) {
    Function whole = Cloner.copy(function, function.name());
    Function leaves = leavesOf(function);
    int size = function.size();
    while (!selfCalls(function).isEmpty()
        && function.size() + size * selfCalls(function).size() <= LARGEST_UNROLLED) {
      inlineSelfCalls(function, whole);
    }
    if (leaves != null) {
      inlineSelfCalls(function, leaves);
    }
  }

  /**
   * A function that answers where this one does so without any effect, and otherwise calls it; null
   * if it would never answer, or is too large.
   */
  private @Nullable Function leavesOf(Function function) {
    Function leaves = Cloner.copy(function, function.name());
    Block call = leaves.newBlock(false);
    for (Block block : leaves.blocks()) {
      if (block != call
          && !block.isCold()
          && block.instructions().stream().anyMatch(Inline::hasEffect)) {
        block.instructions().clear();
        block.add(Instruction.jump(new Edge(call)));
      }
    }

    new Builder(leaves, call).tailCall(function, leaves.parameters());
    tidy(leaves);
    // A cold path that came back could have had an effect already.
    boolean safe =
        leaves.blocks().stream()
            .filter(Block::isCold)
            .flatMap(block -> block.edges().stream())
            .allMatch(edge -> edge.target().isCold());
    long answers = leaves.blocks().stream().filter(block -> block.last().op() == Op.RETURN).count();
    return safe && answers > 1 && leaves.size() <= LARGEST_LEAVES ? leaves : null;
  }

  private static boolean hasEffect(Instruction instruction) {
    return instruction.op().hasEffect() && !instruction.op().isControl();
  }

  private static List<Block> selfCalls(Function function) {
    return function.blocks().stream()
        .filter(
            block ->
                !block.isCold()
                    && block.last().op() == Op.CALL
                    && block.last().attribute() == function)
        .toList();
  }

  private void inlineSelfCalls(Function function, Function body) {
    selfCalls(function)
        .forEach(block -> inline(function, block, block.instructions().size() - 1, body));
    tidy(function);
  }

  private void tidy(Function function) {
    FunctionContext context = program.of(function);
    context.edgesChanged();
    DeadCode.run(context);
  }

  private void inlineOthersInto(Function caller) {
    List<Block> hot = program.of(caller).hotBlocks();
    int before = hot.stream().mapToInt(block -> block.instructions().size()).sum();
    int size = before;
    for (Block block : hot) {
      // From the end, since inlining moves what follows the call to another block.
      for (int i = block.instructions().size() - 1; i >= 0; i--) {
        Instruction call = block.instructions().get(i);
        if (call.op() == Op.CALL
            && call.attribute() instanceof Function callee
            && isWorthIt(callee, caller, size)) {
          size += callee.size() + 1;
          loops.merge(
              caller, copying.contains(callee) ? loops.getOrDefault(callee, 0) : 0, Integer::sum);
          inline(caller, block, i, callee);
        }
      }
    }
    if (size > before) {
      tidy(caller);
    }
  }

  private boolean isWorthIt(Function callee, Function caller, int callerSize) {
    if (graph.isRecursive(callee) && callee.role() != Function.Role.DISPATCHER) {
      return false;
    }
    if (copying.contains(callee) && caller.role() != Function.Role.ENTRY) {
      return callerSize + callee.size() <= LARGEST_CALLER;
    }
    if (loops.getOrDefault(callee, 0) > (callee.size() <= SMALL ? 1 : 0)) {
      return false;
    }
    int size = callee.size();
    boolean isOnlyCall =
        emits.getOrDefault(callee, Set.of()).size() <= 1 && copied.add(List.of(callee, caller));
    int most =
        caller.tier() != Tier.SPECULATED ? TINY : isOnlyCall ? LARGEST_WITH_ONE_CALLER : SMALL;
    return size <= most
        && callerSize + size
            <= (caller.role() == Function.Role.ENTRY ? LARGEST_ENTRY : LARGEST_CALLER);
  }

  private void inline(Function caller, Block block, int index, Function callee) {
    Instruction call = block.instructions().get(index);
    Block returned = call.hasExit() ? call.next().target() : caller.split(block, index + 1);
    returned.parameters().addAll(call.results());
    Block escaped = call.hasExit() ? call.exit().target() : null;
    if (escaped != null) {
      escaped.parameters().add(escaped.instructions().remove(0).result());
    }
    var body = new Cloner(callee.blocks(), caller);
    for (Block copy : body.copies()) {

      Instruction last = copy.last();
      if (last.op() == Op.RETURN) {
        copy.replaceLast(Instruction.jump(new Edge(returned, last.operands())));
      } else if (last.op() == Op.ESCAPE) {
        copy.replaceLast(
            escaped == null
                ? Instruction.of(Op.UNREACHABLE, null)
                : Instruction.jump(new Edge(escaped, last.operands())));
      }
    }
    block.replaceLast(Instruction.jump(new Edge(body.copyOf(callee.entry()), call.operands())));
  }
}
