package codelang.codegen.infer;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Program;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Whole-program type inference. It starts from "nothing happens" and grows to a fixed point, then
 * leaves its findings in the IR: the type of each register, of each operand where it is used, of
 * each global and result, and which edges can be taken.
 *
 * <p>Within a function it is flow-sensitive. Parameters, results, globals and the parts of
 * containers each have one {@link Cell} for the whole program.
 *
 * <p>No pass changes which values pass between functions, so after rewriting a few it is enough to
 * infer those again, against the cells as they stand.
 */
public final class Inference {
  private final Program program;
  private final Map<Function, FunctionInference> functions = new HashMap<>();
  private final Map<Global, Cell> globals = new HashMap<>();
  private final Set<FunctionInference> pending = new LinkedHashSet<>();
  private final Type exception;
  private final Graphs graphs;

  /** Gives the current control-flow graph of a function. */
  public interface Graphs {
    Cfg of(Function function);
  }

  /** Starts from the roots' being called. The first {@link #infer} must be of every function. */
  public Inference(Program program, Graphs graphs) {
    this.program = program;
    this.graphs = graphs;
    RecordType record = RecordType.closed(Shape.EXCEPTION, Shape.EXCEPTION);
    for (int slot = 0; slot < Shape.EXCEPTION.size(); slot++) {
      record.slots().get(slot).add(slot == Shape.EXCEPTION.size() - 1 ? Type.NULL : Type.STRING);
    }
    exception = Type.of(record).unlikely();
    for (Global global : program.globals()) {
      globals.put(
          global,
          new Cell(global.mayBeReadEarly() ? Type.of(Kinds.ABSENT).unlikely() : Type.NOTHING));
    }
    program.shapes().clear();
    for (Function function : program.functions()) {
      if (function.role().isRoot()) {
        of(function).admit(function.entryTypes());
      }
    }
  }

  /** Infers some functions. They must include every one whose results have been changed. */
  public void infer(List<Function> changed) {
    changed.forEach(function -> of(function).restart(graphs.of(function)));
    while (!pending.isEmpty()) {
      settle(pending.iterator().next());
    }
    program.globals().forEach(global -> global.setType(of(global).type()));
    changed.forEach(function -> of(function).finish());
  }

  /** Types one instruction of a function that has been inferred, by its operands' own types. */
  public void retype(Function function, Instruction instruction) {
    of(function).retype(instruction);
  }

  /** Runs a function now if it is due, which spares its caller going round again for the answer. */
  void settle(FunctionInference function) {
    if (!function.isRunning() && pending.remove(function)) {
      function.run();
    }
  }

  FunctionInference of(Function function) {
    return functions.computeIfAbsent(function, key -> new FunctionInference(this, key));
  }

  Cell of(Global global) {
    return Objects.requireNonNull(globals.get(global));
  }

  void schedule(FunctionInference function) {
    pending.add(function);
  }

  /** Notes what a module is given to push. Anything may still come, but this is likely to. */
  void expectPush(Type particle) {
    for (Function entry : program.withRole(Function.Role.ENTRY)) {
      if (entry.name().equals(Program.DISPATCH)) {
        of(entry).admit(List.of(particle));
      }
    }
  }

  /** The Exceptions that the runtime makes. */
  Type exception() {
    return exception;
  }

  /**
   * Has a shape compiled, so that the runtime gives it to the objects that come to have its keys.
   */
  void require(Shape shape) {
    program.shapes().add(shape);
  }
}
