package codelang.codegen.analysis;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Program;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.HashMap;
import java.util.LinkedHashSet;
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
 */
public final class Inference {
  private final Map<Function, FunctionInference> functions = new HashMap<>();
  private final Map<Global, Cell> globals = new HashMap<>();
  private final Set<FunctionInference> pending = new LinkedHashSet<>();
  private final Set<Shape> derivedShapes;
  private final Type exception;

  private Inference(Program program) {
    derivedShapes = program.shapes();
    derivedShapes.clear();
    RecordType record = RecordType.empty(Shape.EXCEPTION);
    for (int slot = 0; slot < Shape.EXCEPTION.size(); slot++) {
      record.slots().get(slot).add(slot == Shape.EXCEPTION.size() - 1 ? Type.NULL : Type.STRING);
    }
    exception = Type.of(record).unlikely();
    for (Global global : program.globals()) {
      globals.put(
          global,
          new Cell(global.mayBeReadEarly() ? Type.of(Kinds.ABSENT).unlikely() : Type.NOTHING));
    }
    for (Function function : program.functions()) {
      functions.put(function, new FunctionInference(this, function));
    }
  }

  public static void run(Program program) {
    var inference = new Inference(program);
    for (Function function : program.functions()) {
      if (function.role().isRoot()) {
        inference.of(function).enter(function.entryTypes());
      }
    }
    while (!inference.pending.isEmpty()) {
      FunctionInference next = inference.pending.iterator().next();
      inference.pending.remove(next);
      next.run();
    }
    program.globals().forEach(global -> global.setType(inference.of(global).type()));
    program.functions().forEach(function -> inference.of(function).publish());
  }

  FunctionInference of(Function function) {
    return Objects.requireNonNull(functions.get(function));
  }

  Cell of(Global global) {
    return Objects.requireNonNull(globals.get(global));
  }

  void schedule(FunctionInference function) {
    pending.add(function);
  }

  /** The Exceptions that the runtime makes. */
  Type exception() {
    return exception;
  }

  /**
   * Has a shape compiled, so that the runtime gives it to the objects that come to have its keys.
   */
  void require(Shape shape) {
    derivedShapes.add(shape);
  }
}
