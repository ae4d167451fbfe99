package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Computes nothing twice on one path, and forwards what was stored to what reads it. A record that
 * is only taken apart is then never made.
 *
 * <pre>
 * %2 = make_record[{x}] a%0
 * %3 = field %2, "x"
 * %4 = multiply %3, b%1      =>    %4 = multiply a%0, b%1
 * %5 = multiply a%0, b%1           return %4
 * return %5
 * </pre>
 */
public final class ValueNumbering implements Cfg.Visitor {
  private static final UnaryOperator<Value> UNCOPIED = ValueNumbering::uncopied;

  private final FunctionContext context;
  private final Cfg cfg;

  /** The computations that dominate the current block, and the order in which they were met. */
  private final Map<Computation, Instruction> available = new HashMap<>();

  private final Deque<Computation> met = new ArrayDeque<>();
  private final Deque<Integer> scopes = new ArrayDeque<>();
  private boolean changed;
  private boolean droppedExit;

  /** What an instruction computes, whichever register it puts that in. */
  private record Computation(Op op, @Nullable Object attribute, List<Value> operands) {
    // Written out because the generated forms cost a cold JVM tens of milliseconds.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Computation that
          && op == that.op
          && operands.equals(that.operands)
          && Objects.equals(attribute, that.attribute);
    }

    @Override
    public int hashCode() {
      return (operands.isEmpty() ? Objects.hashCode(attribute) : operands.hashCode()) * 127
          + op.name().hashCode();
    }
  }

  private ValueNumbering(FunctionContext context) {
    this.context = context;
    cfg = context.cfg();
  }

  public static void run(FunctionContext context) {
    var pass = new ValueNumbering(context);
    pass.cfg.walk(pass);
    if (pass.droppedExit) {
      context.edgesChanged();
    } else if (pass.changed) {
      context.instructionsChanged();
    }
    if (pass.changed) {
      DeadCode.run(context);
    }
  }

  @Override
  public void enter(Block block) {
    scopes.push(met.size());
    Cfg.Arrival arrival = cfg.onlyArrival(block);
    if (arrival != null
        && arrival.from().last().hasExit()
        && arrival.edge() == arrival.from().last().next()) {
      remember(computation(arrival.from().last()), arrival.from().last());
    }
    for (int i = 0; i < block.instructions().size(); i++) {
      Instruction instruction = block.instructions().get(i);
      instruction.replaceUses(UNCOPIED);
      if (Forwarding.forward(block, instruction) || reuse(instruction)) {
        changed = true;
        if (instruction.hasExit()) {
          block.dropExit();
          droppedExit = true;
        }
      }
    }
  }

  @Override
  public void leave(Block block) {
    for (int start = scopes.pop(); met.size() > start; ) {
      available.remove(met.pop());
    }
  }

  private static Value uncopied(Value value) {
    Instruction copy = Instruction.behind(value, Op.COPY);
    return copy == null ? value : copy.operand(0);
  }

  /** Says whether an earlier instruction has done the work. If not, later ones may use this one. */
  private boolean reuse(Instruction instruction) {
    Computation computation = computation(instruction);
    Instruction earlier = computation == null ? null : available.get(computation);
    if (earlier == null && !instruction.hasExit()) {
      remember(computation, instruction);
    } else if (earlier != null && !instruction.results().isEmpty()) {
      instruction.becomeCopyOf(earlier.result());
    }
    return earlier != null;
  }

  private void remember(@Nullable Computation computation, Instruction instruction) {
    if (computation != null && available.putIfAbsent(computation, instruction) == null) {
      met.push(computation);
    }
  }

  /** Null for an instruction that may not be reused, or is not worth it. */
  private @Nullable Computation computation(Instruction instruction) {
    Op op = instruction.op();
    if (op == Op.LOAD
        ? !isSteady(instruction.attribute(Global.class))
        : !isWorthReusing(instruction)) {
      return null;
    }
    List<Value> operands = instruction.operands();
    if (op == Op.LENGTH && instruction.type(0).isOnly(Kinds.ARRAY)) {
      operands = List.of(Aliases.ofSameLength(operands.get(0)));
    } else if (op == Op.FIELD && instruction.isScalar()) {
      operands =
          List.of(Aliases.beforeOtherKeys(operands.get(0), operands.get(1)), operands.get(1));
    }
    return new Computation(op, instruction.attribute(), operands);
  }

  /** Whether a global cannot change between two reads in this function. */
  private boolean isSteady(Global global) {
    CallGraph graph = context.program().callGraph();
    return graph.isAssignedOnce(global) || !graph.mayWrite(context.function(), global);
  }

  /** Making a container twice is often cheaper than sharing it, which rules out update in place. */
  private static boolean isWorthReusing(Instruction instruction) {
    Op op = instruction.op();
    return op.isPure()
        && op != Op.COPY
        && (op.isProjection()
            || op == Op.GUARD
            || op == Op.FIND
            || op == Op.JOIN
            || instruction.results().isEmpty()
            || instruction.isScalar());
  }
}
