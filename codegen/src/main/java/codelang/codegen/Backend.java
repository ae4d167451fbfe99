package codelang.codegen;

import codelang.codegen.analysis.Forgetting;
import codelang.codegen.emit.Emitter;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Program;
import codelang.codegen.opt.Cleanup;
import codelang.codegen.opt.DepthCounting;
import codelang.codegen.opt.HoldGlobals;
import codelang.codegen.opt.PoolConstants;
import codelang.codegen.opt.Ssa;
import codelang.codegen.own.Counting;
import codelang.codegen.own.Uniqueness;
import java.util.List;

/** Takes a lowered program through the passes, and on to C. It uses the program up. */
public final class Backend {
  /**
   * How to compile.
   *
   * @param optimise if not, every value stays dynamic and every operation generic
   * @param verify whether to check the IR after each pass
   * @param forget whether to print the optimised IR without its types, which tests the emitter
   */
  public record Options(boolean optimise, boolean verify, boolean forget) {}

  private Backend() {}

  public static List<CUnit> toC(Program program, Options options) {
    run(program, options);
    return Emitter.emit(program, options.optimise());
  }

  /** The IR that the C would be printed from. */
  public static String toIr(Program program, Options options) {
    run(program, options);
    return Printer.print(program);
  }

  private static void run(Program program, Options options) {
    var passes = new Passes(program, options.verify());
    List<Function> all = program.functions();
    passes.run("ssa", all, Ssa::run);
    passes.run("cleanup", all, Cleanup::run);
    if (options.optimise()) {
      new Optimiser(program, passes).run();
    } else {
      passes.run("depth counting", whole -> DepthCounting.complete(whole, false));
      passes.run("hold globals", whole -> HoldGlobals.run(whole, all));
    }
    if (options.forget()) {
      passes.run("forgetting", Forgetting::run);
    }
    passes.run("pool constants", all, PoolConstants::run);
    passes.run("counting", Counting::run);
    if (options.optimise()) {
      passes.run("uniqueness", all, Uniqueness::run);
    }
  }
}
