package codelang.codegen;

import codelang.codegen.analysis.Heat;
import codelang.codegen.analysis.Inference;
import codelang.codegen.analysis.Verifier;
import codelang.codegen.emit.Emitter;
import codelang.codegen.guess.Guessing;
import codelang.codegen.guess.Hoisting;
import codelang.codegen.guess.Layouts;
import codelang.codegen.guess.Settling;
import codelang.codegen.guess.Versioning;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Program;
import codelang.codegen.opt.Cleanup;
import codelang.codegen.opt.DepthCounting;
import codelang.codegen.opt.EarlyReads;
import codelang.codegen.opt.FlattenAnswers;
import codelang.codegen.opt.Folding;
import codelang.codegen.opt.ForgetParts;
import codelang.codegen.opt.HoldGlobals;
import codelang.codegen.opt.Inlining;
import codelang.codegen.opt.Lookups;
import codelang.codegen.opt.PoolConstants;
import codelang.codegen.opt.Pruning;
import codelang.codegen.opt.Reopening;
import codelang.codegen.opt.Sinking;
import codelang.codegen.opt.Specialising;
import codelang.codegen.opt.Splicing;
import codelang.codegen.opt.SplitRecords;
import codelang.codegen.opt.Ssa;
import codelang.codegen.opt.ViewSlices;
import codelang.codegen.own.Counting;
import codelang.codegen.own.Uniqueness;
import java.util.List;
import java.util.function.Consumer;

/** Takes a lowered program through the passes, and on to C. */
public final class Backend {
  /**
   * How to compile.
   *
   * @param optimise if not, every value stays dynamic and every operation generic
   * @param verify whether to check the IR after each pass
   */
  public record Options(boolean optimise, boolean verify) {}

  private final Program program;
  private final Options options;

  private Backend(Program program, Options options) {
    this.program = program;
    this.options = options;
  }

  /** Uses up the program. */
  public static List<CUnit> toC(Program program, Options options) {
    new Backend(program, options).run();
    return Emitter.emit(program, options.optimise());
  }

  /** Uses up the program, and gives the IR that its C would be printed from. */
  public static String toIr(Program program, Options options) {
    new Backend(program, options).run();
    return Printer.print(program);
  }

  private void run() {
    eachFunction("ssa", Ssa::run);
    eachFunction("cleanup", Cleanup::run);
    if (options.optimise()) {
      optimise();
    } else {
      whole("depth counting", all -> DepthCounting.complete(all, false));
      whole("hold globals", HoldGlobals::run);
    }
    eachFunction("pool constants", PoolConstants::run);
    whole("counting", Counting::run);
    if (options.optimise()) {
      eachFunction("uniqueness", Uniqueness::run);
    }
  }

  private void optimise() {
    whole("depth pruning", DepthCounting::prune);
    whole("early reads", EarlyReads::run);
    simplify();
    whole("depth counting", all -> DepthCounting.complete(all, true));
    whole("heat", Heat::mark);
    whole("inlining", Inlining::run);
    whole("hold globals", HoldGlobals::run);
    eachFunction("folding", Folding::run);
    simplify();
    whole("flatten answers", FlattenAnswers::run);
    eachFunction("splicing", Splicing::run);
    eachFunction("forget parts", ForgetParts::run);
    eachFunction("versioning", Versioning::run);
    eachFunction("folding", Folding::run);
    simplify();
    eachFunction("guess shapes", Guessing::shapes);
    simplify();
    eachFunction("split records", SplitRecords::run);
    eachFunction("folding", Folding::run);
    simplify();
    eachFunction("layouts", Layouts::run);
    eachFunction("guessing", Guessing::everything);
    simplify();
    whole("hoisting", Hoisting::run);
    eachFunction("drop anchors", Settling::dropAnchors);
    eachFunction("folding", Folding::run);
    simplify();
    eachFunction("view slices", ViewSlices::run);
    eachFunction("reopening", Reopening::run);
    eachFunction("lookups", Lookups::run);
    eachFunction("folding", Folding::run);
    eachFunction("sinking", Sinking::run);
    settleTypes();
    eachFunction("drop needless checks", Settling::dropNeedlessChecks);
  }

  /** Infers types, and takes all the shortcuts that they allow. */
  private void simplify() {
    settleTypes();
    eachFunction("specialising", Specialising::run);
    eachFunction("folding", Folding::run);
  }

  private void settleTypes() {
    Inference.run(program);
    whole("pruning", Pruning::run);
  }

  private void eachFunction(String name, Consumer<Function> pass) {
    whole(name, all -> all.functions().forEach(pass));
  }

  private void whole(String name, Consumer<Program> pass) {
    pass.accept(program);
    if (options.verify()) {
      Verifier.check(program, name);
    }
  }
}
