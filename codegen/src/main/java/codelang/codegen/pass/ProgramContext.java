package codelang.codegen.pass;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.infer.Inference;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Tier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A program, the analyses that span its functions, and each function's own context. */
public final class ProgramContext {
  private final Program program;
  private final Map<Function, FunctionContext> contexts = new HashMap<>();
  private @Nullable CallGraph callGraph;
  private @Nullable Inference inference;

  /** The only functions that passes are to see, if the program has been separated. */
  private @Nullable List<Function> part;

  public ProgramContext(Program program) {
    this.program = program;
  }

  /**
   * Fixes all that one function may know of another: how it is called, and the call graph as it is
   * now. Passes over a {@link #part} then give the same result whatever is done with the rest.
   */
  public void separate() {
    functions(Tier.COLD); // A context drops the blocks that cannot be reached.
    callsChanged();
    program.functions().forEach(Function::separate);
    part = program.functions();
  }

  /** A context for some functions of a separated program, which another thread may use. */
  public ProgramContext part(List<Function> functions) {
    var context = new ProgramContext(program);
    context.callGraph = callGraph;
    context.part = functions;
    return context;
  }

  public Program ir() {
    return program;
  }

  public FunctionContext of(Function function) {
    return contexts.computeIfAbsent(function, key -> new FunctionContext(this, key));
  }

  /** The functions from some tier up, in the program's order. */
  public List<FunctionContext> functions(Tier least) {
    var found = new ArrayList<FunctionContext>();
    for (Function function : part == null ? program.functions() : part) {
      if (function.tier().isAtLeast(least)) {
        found.add(of(function));
      }
    }
    return found;
  }

  /** A pass over one function can only remove calls and uses of globals, which keeps this safe. */
  public CallGraph callGraph() {
    if (callGraph == null) {
      callGraph = new CallGraph(program);
    }
    return callGraph;
  }

  /** Says that calls were added, moved or removed. Functions that can no longer run are dropped. */
  public void callsChanged() {
    if (part != null) {
      return;
    }
    callGraph = null;
    var reachable = new HashSet<>(callGraph().calleesFirst());
    program.functions().retainAll(reachable);
    contexts.keySet().retainAll(reachable);
  }

  /** Says that other values now pass between functions, so that inference must start afresh. */
  public void signaturesChanged() {
    inference = null;
    callsChanged();
  }

  /**
   * Infers types, and gives the functions that it covered.
   *
   * @param afresh whether to start from nothing, which may find narrower types. Otherwise only the
   *     functions that have changed are inferred, against what is known of the others.
   */
  public List<FunctionContext> inferTypes(boolean afresh) {
    List<FunctionContext> inferred = functions(Tier.COLD);
    if (afresh || inference == null) {
      inference = new Inference(program, function -> of(function).cfg());
    } else {
      inferred.removeIf(function -> !function.hasStaleTypes());
    }
    return infer(inferred);
  }

  /** Infers one function again, against what is known of the others. */
  public List<FunctionContext> inferTypes(FunctionContext function) {
    return inference == null ? inferTypes(true) : infer(List.of(function));
  }

  void retype(Function function, Instruction instruction) {
    Objects.requireNonNull(inference).retype(function, instruction);
  }

  private List<FunctionContext> infer(List<FunctionContext> functions) {
    Objects.requireNonNull(inference)
        .infer(functions.stream().map(FunctionContext::function).toList());
    functions.forEach(FunctionContext::typesInferred);
    return functions;
  }
}
