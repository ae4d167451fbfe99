package codelang.codegen.pass;

import codelang.codegen.ir.Tier;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a pipeline. Its body tells the contexts what it changed, and every analysis that
 * rests on nothing of that is kept.
 *
 * @param accepted the stages that it can work on
 * @param next the stage that it leaves the program in, or null for the same
 * @param isRequired whether the result would be wrong, and not only slow, without it
 */
public record Pass(
    String name,
    Set<Stage> accepted,
    @Nullable Stage next,
    boolean isRequired,
    Consumer<ProgramContext> body) {

  /** An optimisation that sees the whole program. */
  public static Pass ofProgram(String name, Consumer<ProgramContext> body) {
    return new Pass(name, EnumSet.range(Stage.SSA, Stage.SETTLED), null, false, body);
  }

  /**
   * An optimisation of each function from some tier up. It is not run again on a function that has
   * stayed the same since it last found nothing to do there.
   */
  public static Pass ofFunctions(String name, Tier least, Consumer<FunctionContext> body) {
    return ofProgram(
        name,
        program -> {
          for (FunctionContext function : program.functions(least)) {
            function.runUnlessSettled(name, body);
          }
        });
  }

  /**
   * The same, on all cores. It may read the call graph and types, but must change nothing outside
   * its function. A join of two containers' types is such a change.
   */
  public static Pass inParallel(String name, Tier least, Consumer<FunctionContext> body) {
    return ofProgram(
        name,
        program -> {
          List<FunctionContext> functions = program.functions(least);
          program.callGraph(); // It could not be built while functions are changing.
          Workers.forEach(functions, function -> function.runUnlessSettled(name, body));
        });
  }

  public Pass at(Stage first, Stage... others) {
    return new Pass(name, EnumSet.of(first, others), next, isRequired, body);
  }

  /** The same, as the step from one stage to a later one. */
  public Pass leadingTo(Stage stage) {
    return new Pass(name, accepted, stage, isRequired, body);
  }

  public Pass required() {
    return new Pass(name, accepted, next, true, body);
  }
}
