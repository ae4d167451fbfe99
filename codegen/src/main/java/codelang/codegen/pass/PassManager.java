package codelang.codegen.pass;

import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Tier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** Runs a pipeline, and does what goes between passes: checking, printing and timing. */
public final class PassManager {
  /**
   * What to do besides running the passes.
   *
   * @param verify whether to check the IR after each, which changes nothing
   * @param skipped the names of optional passes to leave out
   * @param printed the names of passes after which the IR goes to {@code printer}
   * @param timer is told of each pass's name and nanoseconds
   */
  public record Options(
      boolean verify,
      Set<String> skipped,
      Set<String> printed,
      Consumer<String> printer,
      ObjLongConsumer<String> timer) {
    public static Options plain(boolean verify) {
      return new Options(verify, Set.of(), Set.of(), text -> {}, (name, nanoseconds) -> {});
    }
  }

  private final ProgramContext program;
  private final Options options;

  public PassManager(ProgramContext program, Options options) {
    this.program = program;
    this.options = options;
  }

  /** Runs passes on a program that is at a stage. It throws if one comes at the wrong stage. */
  public void run(List<Pass> pipeline, Stage start) {
    Stage stage = start;
    for (Pass pass : pipeline) {
      if (!pass.accepted().contains(stage)) {
        throw new IllegalStateException(pass.name() + " cannot run at the stage " + stage);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      stage = Objects.requireNonNullElse(pass.next(), stage);
      if (pass.isRequired() || !options.skipped().contains(pass.name())) {
        run(pass, stage);
      }
    }
  }

  private void run(Pass pass, Stage after) {
    long start = System.nanoTime();
    pass.body().accept(program);
    List<FunctionContext> functions = program.functions(Tier.COLD);
    functions.forEach(FunctionContext::compactIfSparse);
    options.timer().accept(pass.name(), System.nanoTime() - start);
    if (options.printed().contains(pass.name())) {
      options
          .printer()
          .accept("| after " + pass.name() + "\n" + Printer.print(program.ir()) + "\n");
    }
    if (options.verify() && after != Stage.LOWERED) {
      functions.forEach(function -> Verifier.check(function, after, pass.name()));
    }
  }
}
