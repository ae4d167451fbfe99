package codelang.codegen.infer;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One function's cells. While it is being inferred, it runs again when a cell that it read grows.
 */
final class FunctionInference implements Cell.Reader {
  private final Inference program;
  private final Function function;
  private final Transfer transfer;
  private final List<Cell> parameters = new ArrayList<>();
  private final List<Cell> results = new ArrayList<>();
  private Cell escapes = new Cell();
  private boolean isCalled;
  private boolean isRunning;

  /** Null unless the function is being inferred. */
  private @Nullable Propagation propagation;

  FunctionInference(Inference program, Function function) {
    this.program = program;
    this.function = function;
    transfer = new Transfer(program, this);
    function.parameters().forEach(parameter -> parameters.add(new Cell()));
  }

  void restart(Cfg cfg) {
    results.clear();
    function.resultTypes().forEach(result -> results.add(new Cell()));
    escapes = new Cell();
    propagation = new Propagation(cfg, transfer, results, escapes);
    invalidate();
  }

  /** Notes a call with these arguments. */
  void admit(List<Type> arguments) {
    if (!isCalled) {
      isCalled = true;
      invalidate();
    }
    for (int i = 0; i < arguments.size(); i++) {
      parameters.get(i).add(arguments.get(i));
    }
  }

  List<Cell> results() {
    return results;
  }

  Cell escapes() {
    return escapes;
  }

  boolean isRunning() {
    return isRunning;
  }

  @Override
  public void invalidate() {
    if (isCalled && propagation != null) {
      program.schedule(this);
    }
  }

  void run() {
    for (int i = 0; i < parameters.size(); i++) {
      function.parameters().get(i).setType(parameters.get(i).read(this));
    }
    isRunning = true;
    Objects.requireNonNull(propagation).run();
    isRunning = false;
  }

  void retype(Instruction instruction) {
    instruction.setOperandTypes(null);
    transfer.apply(instruction);
  }

  void finish() {
    var types = new ArrayList<Type>();
    results.forEach(result -> types.add(result.type()));
    function.setResultTypes(types);
    propagation = null;
  }
}
